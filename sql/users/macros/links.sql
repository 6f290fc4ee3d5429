-- Always one row: a user's own link and the default one, where they exist.
CREATE MACRO $links(uid) AS
  (SELECT 1) AS always
  LEFT JOIN spamsql_links AS own_link ON own_link.uid = :uid
  LEFT JOIN spamsql_links AS default_link ON default_link.uid = $everyone;

-- From that row, the shared model that the user builds on, or NULL. No model builds on itself.
CREATE MACRO $shared_uid(uid) AS
  NULLIF(IF(own_link.uid IS NULL, default_link.shared_uid, own_link.shared_uid), :uid);

CREATE MACRO $find_shared_model(uid, shared_uid) AS
  SELECT $shared_uid(:uid) INTO :shared_uid FROM $links(:uid);
