CREATE PROCEDURE spamsql_identify(in_user $text, OUT out_uid $uid, OUT out_name VARBINARY(255))
  COMMENT 'Internal. Maps a user id to its uid, without reading a table. Integers have no name.'
  SQL SECURITY INVOKER
BEGIN
  $require(in_user, 'uid');
  $limit_bytes(in_user, 'uid', $max_id_bytes);

  -- A BIGINT has at most 19 digits. With a leading zero it is a name, so '042' is not 42.
  IF in_user REGEXP '\\A(?:0|[1-9][0-9]{0,18})\\z' THEN
    SET out_uid = CAST(in_user AS UNSIGNED);
  END IF;

  IF out_uid IS NULL OR out_uid >= $first_named_uid THEN
    $refuse_if(in_user = '', $bad_argument, 'uid must not be blank');
    $refuse_if(in_user REGEXP '\\A-[0-9]+\\z', $bad_argument,
               CONCAT('uid must not be negative; a name such as ''id', in_user, ''' would do'));
    SET out_name = in_user,
        out_uid = $first_named_uid | (CAST(CONV(LEFT(SHA2(in_user, 256), 16), 16, 10) AS UNSIGNED) >> 2);
  END IF;
END;
