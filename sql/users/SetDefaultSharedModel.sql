CREATE PROCEDURE SetDefaultSharedModel(in_shared_uid $text)
  COMMENT 'The shared model of every user with no link of their own; NULL for none. CALL SetDefaultSharedModel(''site'')'
  SQL SECURITY INVOKER
BEGIN
  $atomically(CALL spamsql_link($everyone, in_shared_uid));
END;
