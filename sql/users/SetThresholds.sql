CREATE PROCEDURE SetThresholds(in_uid $text, in_spam DOUBLE, in_ham DOUBLE)
  COMMENT 'The probabilities above which a verdict is spam and below which it is ham; NULL for the default. CALL SetThresholds(1, 0.99, NULL)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;

  $refuse_if(in_spam NOT BETWEEN 0 AND 1, $bad_argument, 'spam must be a probability, from 0 to 1');
  $refuse_if(in_ham NOT BETWEEN 0 AND 1, $bad_argument, 'ham must be a probability, from 0 to 1');
  $refuse_if($ham_threshold(in_ham) > $spam_threshold(in_spam), $bad_argument,
             CONCAT('ham (', $ham_threshold(in_ham), ') must not be above spam (', $spam_threshold(in_spam), ')'));

  $atomically(BEGIN
    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
    UPDATE documents SET spam_threshold = in_spam, ham_threshold = in_ham WHERE uid = v_uid;
  END);
END;
