CREATE PROCEDURE WordEvidence(in_uid $text, in_word $text, in_options $text)
  COMMENT 'P(category | word) by the multinomial model, with its options. Rows as from ScoreWords. CALL WordEvidence(1, ''pills'', NULL)'
  SQL SECURITY INVOKER
BEGIN
  $require(in_word, 'word');
  $limit_bytes(in_word, 'word', 65535);
  $refuse_if(in_word NOT REGEXP '[^ \\t\\r\\n\\x01\\x02]', $bad_argument, 'word must not be blank');

  -- By Bayes' rule, it is the probability of a document that holds this word alone.
  CALL ScoreWords(in_uid, REPLACE(REPLACE(in_word, '\\', '\\\\'), ',', '\\,'), 'multinomial', in_options);
END;
