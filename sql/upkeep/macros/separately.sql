-- Runs `work` in a transaction of its own, whatever the session's autocommit. Upkeep never joins
-- the caller's: that would hold a user's lock to the very end, and could count from an old snapshot.
CREATE MACRO $separately(work) AS
  BEGIN
    -- The server refuses to set the level once a transaction has begun.
    DECLARE EXIT HANDLER FOR 1568
      CALL spamsql_refuse($conflict, 'this call commits as it goes, so end your transaction first');
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    BEGIN
      DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN ROLLBACK AND NO CHAIN NO RELEASE; RESIGNAL; END;
      START TRANSACTION;
      :work;
      COMMIT AND NO CHAIN NO RELEASE;
    END;
  END;

-- The same, under a user's lock. A user who does not exist, or no longer does, is not created.
CREATE MACRO $separately_locking(user, uid, work) AS
  $separately(BEGIN
    DECLARE v_generation, v_categories INT UNSIGNED;
    DECLARE v_is_new BOOLEAN;

    CALL spamsql_lock_user(:user, :uid, v_generation, v_categories);
    SELECT writes = 1 INTO v_is_new FROM documents WHERE uid = :uid;
    IF v_is_new THEN DELETE FROM documents WHERE uid = :uid; ELSE :work; END IF;
  END);
