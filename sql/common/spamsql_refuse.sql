CREATE PROCEDURE spamsql_refuse(in_error INT, in_reason $text)
  COMMENT 'Internal. Raises an error with one of our numbers.'
  SQL SECURITY INVOKER
BEGIN
  -- An error's text holds 128 characters, and no emoji.
  DECLARE v_message VARCHAR(128) CHARACTER SET utf8mb3
    DEFAULT REGEXP_REPLACE(LEFT(in_reason, 128), '[^ -\\x{FFFF}]', '?');

  SIGNAL SQLSTATE '45000' SET MYSQL_ERRNO = in_error, MESSAGE_TEXT = v_message;
END;
