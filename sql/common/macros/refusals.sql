-- The error numbers that callers see. Some drivers read one above 32767 as negative.
CREATE MACRO $null_argument AS 30001;
CREATE MACRO $bad_argument  AS 30002;
CREATE MACRO $past_limit    AS 30003;
CREATE MACRO $unknown_label AS 30004;
CREATE MACRO $conflict      AS 30005;
CREATE MACRO $unknown_user  AS 30006;

CREATE MACRO $refuse_if(condition, error, message) AS
  IF :condition THEN CALL spamsql_refuse(:error, :message); END IF;

CREATE MACRO $require(value, name) AS
  $refuse_if(:value IS NULL, $null_argument, CONCAT(:name, ' must not be NULL'));

CREATE MACRO $limit_bytes(value, name, most) AS
  $refuse_if(LENGTH(:value) > :most, $past_limit,
             CONCAT(:name, ' is ', LENGTH(:value), ' bytes long; the limit is ', :most));

CREATE MACRO $require_json(value, name, type) AS
  $refuse_if(IF(JSON_VALID(:value), JSON_TYPE(:value) <> :type, TRUE), $bad_argument,
             CONCAT(:name, ' must be a JSON ', LOWER(:type)));

-- Counts arrive as DOUBLE, because the server would round 0.5 into an integer without a word.
CREATE MACRO $require_count(value, name) AS
  $require(:value, :name);
  $refuse_if(:value NOT BETWEEN 0 AND 1e9 OR :value <> FLOOR(:value), $bad_argument,
             CONCAT(:name, ' must be a whole number from 0 to 1000000000, not ', :value));

CREATE MACRO $refuse_sorter(categories) AS
  $refuse_if(:categories > 0, $conflict,
             'this user sorts into categories and is no spam filter; use learn and classify (LearnText, ClassifyText)');
