-- Runs `work` whole or not at all: inside the caller's transaction if there is one, else in its
-- own. Only its own can be tried again after a deadlock, which rolls back everything.
CREATE MACRO $atomically(work) AS
  attempts: BEGIN
    DECLARE v_joined BOOLEAN;
    DECLARE v_error, v_failures INT DEFAULT 0;
    LOOP
      BEGIN
        DECLARE EXIT HANDLER FOR SQLEXCEPTION
        BEGIN
          GET DIAGNOSTICS CONDITION 1 v_error = MYSQL_ERRNO;
          SET v_failures = v_failures + 1;
          IF v_joined THEN
            BEGIN
              -- A deadlock takes the savepoint with it. That must not hide the deadlock.
              DECLARE CONTINUE HANDLER FOR 1305 BEGIN END;
              ROLLBACK TO SAVEPOINT spamsql;
            END;
            RESIGNAL;
          END IF;
          ROLLBACK AND NO CHAIN NO RELEASE;
          IF v_error NOT IN (1213, 1020) OR v_failures = 10 THEN RESIGNAL; END IF;
        END;

        $begin(v_joined);
        :work;
        IF v_joined THEN RELEASE SAVEPOINT spamsql; ELSE COMMIT AND NO CHAIN NO RELEASE; END IF;
        LEAVE attempts;
      END;
    END LOOP;
  END attempts;

-- MySQL has no @@in_transaction, but a savepoint outlives its statement only inside one.
-- READ COMMITTED takes no gap locks, so neighbouring users never wait for each other.
CREATE MACRO $begin(joined) AS
  BEGIN
    DECLARE EXIT HANDLER FOR 1305
    BEGIN
      SET :joined = FALSE;
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
      START TRANSACTION;
    END;
    SET :joined = TRUE;
    SAVEPOINT spamsql;
    RELEASE SAVEPOINT spamsql;
    SAVEPOINT spamsql;
  END;
