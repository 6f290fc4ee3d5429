-- What a row of category 0 is worth: how often its word turns up, times how much it then says.
-- A plain word of real messages counts fourfold: once unknown, it would be evidence of spam.
-- benchmarks/pruning.py compares this with other measures.
CREATE MACRO $usefulness(w, d) AS
  ((:w.spam_documents + :w.ham_documents) * (ABS($spam_evidence(:w, :d)) + 0.001e0)
   * IF($is_plain(:w.word) AND :w.ham_documents > 0, 4, 1));

-- Words go in this order, lowest first. The hash breaks ties, so that a budget is met exactly and
-- no alphabet goes before another. The bias counts the texts learned, and never goes.
CREATE MACRO $bias_rank AS 1e300;
CREATE MACRO $rank(w, d) AS
  IF(:w.word = _binary 'B:', $bias_rank, $usefulness(:w, :d) * (1 + CRC32(:w.word) / 1e13));

-- The totals that ranks are measured against. They stay as they were when the cutoff was found.
CREATE MACRO $fixed_totals(total, spam) AS (SELECT :total AS total, :spam AS spam);

-- How many rows one batch looks at while it holds the user's lock. A record is the larger.
CREATE MACRO $rows_a_batch    AS 1000;
CREATE MACRO $records_a_batch AS 200;

-- Of the next `count` words, the rows `w` of those at or below the cutoff, in every category.
-- The count must be exact: reading on could mean waiting for a row that the next user has locked.
CREATE MACRO $rows_to_drop(uid, after, count, cutoff, total, spam) AS
  (SELECT word, spam_documents, ham_documents, weight FROM words FORCE INDEX (PRIMARY)
   WHERE uid = :uid AND word > :after AND category = 0 ORDER BY word LIMIT :count) AS next_words
  STRAIGHT_JOIN $fixed_totals(:total, :spam) AS d ON $rank(next_words, d) <= :cutoff
  STRAIGHT_JOIN words AS w FORCE INDEX (PRIMARY) ON w.uid = :uid AND w.word = next_words.word;

CREATE MACRO $check_pruning(max_rows, retention_days) AS
  $refuse_if(:max_rows IS NULL AND :retention_days IS NULL, $null_argument,
             'give max_rows, retention_days or both');
  IF :max_rows IS NOT NULL THEN $require_count(:max_rows, 'max_rows'); END IF;
  IF :retention_days IS NOT NULL THEN $require_count(:retention_days, 'retention_days'); END IF;

-- The next users in order: a table (uid, user_id).
CREATE MACRO $users_from(first_uid, count) AS
  (SELECT uid, $short($user_id(d)) AS user_id FROM documents AS d
   WHERE uid >= :first_uid ORDER BY uid LIMIT :count);

CREATE MACRO $is_expired(retention_days) AS
  (TIMESTAMPDIFF(DAY, learned_at, UTC_TIMESTAMP()) >= :retention_days);
