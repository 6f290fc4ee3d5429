CREATE PROCEDURE spamsql_check_model(in_model $text, in_options $text)
  COMMENT 'Internal. Refuses a model that does not exist, or an option that it does not have.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_stranger $text;
  DECLARE v_offered $text DEFAULT
    CASE CAST(in_model AS BINARY)
      WHEN 'multinomial' THEN '["smoothing", "skip_unknown", "counting"]'
      WHEN 'bernoulli'   THEN '["smoothing", "priors"]'
      WHEN 'weighted'    THEN '[]'
      WHEN 'fisher'      THEN '[]'
    END;

  $require(in_model, 'model');
  $refuse_if(v_offered IS NULL, $bad_argument,
             CONCAT('model must be multinomial, bernoulli, weighted or fisher, not: ', LEFT(in_model, 60)));

  IF in_options <> 'null' THEN
    $limit_bytes(in_options, 'options', 1000);
    $require_json(in_options, 'options', 'OBJECT');
    SELECT MIN(name) INTO v_stranger
    FROM JSON_TABLE(JSON_KEYS(in_options), '$[*]' COLUMNS (name $text PATH '$')) AS given
    WHERE NOT JSON_CONTAINS(v_offered, JSON_QUOTE(name));
    $refuse_if(v_stranger IS NOT NULL, $bad_argument,
               CONCAT(in_model, ' has no option "', LEFT(v_stranger, 40), '"; it has ',
                      IF(v_offered = '[]', 'none', v_offered)));
  END IF;
END;
