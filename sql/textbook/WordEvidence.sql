CREATE PROCEDURE WordEvidence(in_uid $text, in_word $text, in_options $text)
  COMMENT 'P(category | word) by the multinomial model, with its options. Rows as from ScoreWords. CALL WordEvidence(1, ''pills'', NULL)'
  SQL SECURITY INVOKER
BEGIN
  $check_word(in_word);

  -- By Bayes' rule, it is the probability of a document that holds this word alone.
  CALL ScoreWords(in_uid, $escaped(in_word), 'multinomial', in_options);
END;
