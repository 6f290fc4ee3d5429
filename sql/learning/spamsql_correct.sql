CREATE PROCEDURE spamsql_correct(
  in_uid $uid, in_shared_uid $uid, in_doc_id VARBINARY(255), in_is_spam BOOLEAN, in_category INT,
  in_features $text, in_ending $text)
  COMMENT 'Internal. After a mistake or a new label: moves the weights until the document gets its own label.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_score, v_scale, v_trust, v_step, v_unused DOUBLE;
  -- A linked user's caution follows the evidence some way, so one step can fall short.
  DECLARE v_steps_left INT DEFAULT IF(in_shared_uid IS NULL OR in_category > 0, 1, 4);

  WHILE v_steps_left > 0 DO
    IF in_category > 0 THEN
      -- A lead of 0.25 is odds of 12 to 1.
      CALL spamsql_category_lead(in_uid, in_features, in_category, v_score, v_scale, v_trust);
      SET v_step = GREATEST(0, 0.25e0 - v_score) / (v_scale * v_trust);
    ELSE
      -- Adding d * scale to every weight moves the evidence by exactly d. Move the score to 1, or to -1.
      CALL spamsql_score(in_uid, in_shared_uid, in_features, v_score, v_unused, v_scale, v_unused);
      IF in_is_spam THEN
        SET v_step = GREATEST(0, 1 - v_score) * v_scale;
      ELSE
        -- To be ham, its ending must be so too.
        SET v_step = LEAST(0, -1 - v_score) * v_scale;
        CALL spamsql_score_ending(in_uid, in_shared_uid, in_ending, v_score, v_scale);
        SET v_step = LEAST(v_step, IFNULL((-1 - v_score) * v_scale, 0));
      END IF;
    END IF;

    IF v_step <> 0 THEN
      CALL spamsql_add_weight(in_uid, 0, in_features, v_step);
      IF in_category > 0 THEN
        CALL spamsql_add_weight(in_uid, in_category, in_features, v_step);
      END IF;
      UPDATE spamsql_learned SET step = step + v_step WHERE uid = in_uid AND doc_id = in_doc_id;
    END IF;
    SET v_steps_left = IF(v_step <> 0, v_steps_left - 1, 0);
  END WHILE;
END;
