CREATE PROCEDURE ExplainMessage(in_uid $text, in_text $text, in_fields $text, in_limit DOUBLE)
  COMMENT 'ExplainText with named fields and a limit, or NULL for all. CALL ExplainMessage(1, ''Nice!'', ''{"author": "deals4u"}'', 5)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_categories, v_category INT;
  DECLARE v_spam_threshold, v_ham_threshold, v_probability, v_score, v_scale DOUBLE;
  DECLARE v_shared_scale, v_baseline DOUBLE DEFAULT 0;
  DECLARE v_verdict, v_features $text;

  IF in_limit IS NOT NULL THEN
    $require_count(in_limit, 'limit');
  END IF;
  CALL spamsql_open_user(in_uid, v_uid, v_shared_uid, v_categories, v_spam_threshold, v_ham_threshold);

  IF v_categories > 0 THEN
    CALL spamsql_category_features(in_text, in_fields, v_features, v_scale);
    SELECT category, name, probability, score INTO v_category, v_verdict, v_probability, v_score
    FROM $ranked_categories(v_uid, v_features, v_scale) AS ranked
    ORDER BY probability DESC, category LIMIT 1;
  ELSE
    CALL spamsql_check(v_uid, v_shared_uid, v_spam_threshold, v_ham_threshold, in_text, in_fields,
                       v_verdict, v_probability, v_score, v_features);
    CALL spamsql_take_apart(v_uid, v_shared_uid, v_features, v_score, v_scale, v_shared_scale, v_baseline);
  END IF;

  WITH parts AS (
    SELECT features.word, $spam_evidence(w, d) * v_scale AS part
    FROM $looked_up(v_uid, v_features) WHERE v_categories = 0
    UNION ALL
    SELECT features.word, $spam_evidence(w, d) * v_shared_scale
    FROM $looked_up(v_shared_uid, v_features) WHERE v_categories = 0
    UNION ALL
    SELECT features.word, $category_evidence * v_scale
    FROM $looked_up_in_categories(v_uid, v_features) WHERE w.category = v_category
  ),
  ranked AS (
    -- Rounded, so that equal parts come in the same order on every server.
    SELECT word, SUM(part) AS part, ROW_NUMBER() OVER (ORDER BY ROUND(ABS(SUM(part)), 10) DESC, word) AS place
    FROM parts WHERE part <> 0 GROUP BY word
  ),
  explanation AS (
    SELECT 1 AS section, place, $feature_kind(word) AS kind, $short($feature_text(word)) AS text, part
    FROM ranked WHERE in_limit IS NULL OR place <= in_limit
    UNION ALL
    SELECT 2, 0, 'rest', $short(CONCAT(COUNT(*), ' weaker features')), SUM(part)
    FROM ranked WHERE place > in_limit HAVING COUNT(*) > 0
    UNION ALL
    SELECT 3, 0, 'baseline', $short('unknown words, and the filter''s caution'), v_baseline
  )
  SELECT kind, text, part AS contribution,
         $short(v_verdict) AS verdict, v_probability AS probability, v_score AS score
  FROM explanation ORDER BY section, place;
END;
