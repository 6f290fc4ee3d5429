CREATE PROCEDURE spamsql_read_smoothing(in_options $text, OUT out_smoothing DOUBLE)
  COMMENT 'Internal. The option smoothing, which is 1 unless it is given.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_given $text DEFAULT IFNULL($option(in_options, 'smoothing'), '1');

  -- The pattern keeps out what is no number, or too large for a DOUBLE.
  SET out_smoothing = IF(v_given REGEXP '\\A-?[0-9]{1,20}(\\.[0-9]+)?([eE](-[0-9]+|\\+?[0-9]{1,2}))?\\z', v_given, -1);
  $refuse_if(out_smoothing NOT BETWEEN 0 AND 1e9, $bad_argument,
             CONCAT('smoothing must be a number from 0 to 1000000000, not ', v_given));
END;
