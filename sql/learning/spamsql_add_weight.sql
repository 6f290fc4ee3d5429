CREATE PROCEDURE spamsql_add_weight(in_uid $uid, in_category INT, in_list $text, in_step DOUBLE)
  COMMENT 'Internal. Moves the weight of each feature of a list, whose rows exist.'
  SQL SECURITY INVOKER
BEGIN
  UPDATE $distinct_words(in_list) AS features
  STRAIGHT_JOIN words AS w FORCE INDEX (PRIMARY)
    ON w.uid = in_uid AND w.word = features.word AND w.category = in_category
  SET weight = weight + in_step;
END;
