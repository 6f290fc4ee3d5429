CREATE PROCEDURE IncrementWordStats(in_uid $text, in_word $text, in_spam DOUBLE, in_ham DOUBLE)
  COMMENT 'Adds to how often one word has occurred in spam and in ham. CALL IncrementWordStats(1, ''pills'', 3, 0)'
  SQL SECURITY INVOKER
this: BEGIN
  DECLARE v_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_list $text;
  DECLARE v_word VARBINARY(255);
  DECLARE v_is_new BOOLEAN;

  $check_word(in_word);
  $require_count(in_spam, 'spam');
  $require_count(in_ham, 'ham');

  CALL spamsql_split($escaped(LOWER(in_word)), v_list);
  SELECT word INTO v_word FROM $each_word(v_list) AS the_word;

  -- A word that never occurred is no part of the vocabulary.
  IF in_spam + in_ham = 0 THEN
    CALL spamsql_find_user(in_uid, v_uid);
    LEAVE this;
  END IF;

  $atomically(BEGIN
    DECLARE EXIT HANDLER FOR 1264
      CALL spamsql_refuse($past_limit, 'the count of this word would pass the limit of 4294967295');

    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
    $refuse_sorter(v_categories);

    -- Nobody knows in how many documents it occurred. Each occurrence is stored as one, and
    -- the textbook models cap that at the documents of the class.
    INSERT INTO words (uid, word, spam, ham, spam_documents, ham_documents, generation)
    VALUES (v_uid, v_word, in_spam, in_ham, in_spam, in_ham, v_generation)
    ON DUPLICATE KEY UPDATE
      spam = spam + in_spam, spam_documents = spam_documents + in_spam,
      ham = ham + in_ham, ham_documents = ham_documents + in_ham;
    SET v_is_new = ROW_COUNT() = 1;

    UPDATE documents
    SET vocabulary = vocabulary + v_is_new, has_estimates = TRUE,
        spam_occurrences = spam_occurrences + in_spam, spam_presences = spam_presences + in_spam,
        ham_occurrences = ham_occurrences + in_ham, ham_presences = ham_presences + in_ham
    WHERE uid = v_uid;
  END);
END this;
