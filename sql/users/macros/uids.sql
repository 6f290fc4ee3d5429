-- An integer id below 2^63 is its own uid. Any other id is a name, hashed to a uid above that.
CREATE MACRO $first_named_uid AS 9223372036854775808;

-- No id maps to this uid. Its link is the default for every user who has none.
CREATE MACRO $everyone AS 18446744073709551615;

-- The id by which callers know the user in a row of `documents`.
CREATE MACRO $user_id(user) AS
  IFNULL(CONVERT(:user.name USING utf8mb4), CAST(:user.uid AS CHAR CHARACTER SET utf8mb4));

-- The odds are one in 2^62 a pair, but two users must never share a model by accident.
CREATE MACRO $refuse_other_name(stored, name) AS
  $refuse_if(:stored <> :name, $conflict,
             'this name has the same hash as another user''s; change it slightly');
