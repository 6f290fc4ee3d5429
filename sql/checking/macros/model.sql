-- The default model. docs/model.md explains it, and what each constant was chosen for.

-- The share of one side's documents that hold a feature. The small prior, equal on both sides,
-- keeps a single sighting from looking like proof.
CREATE MACRO $rate(count, documents, other_documents) AS
  ((:count + 0.025e0) / (:documents + 1) + 0.025e0 / (:other_documents + 1));

-- How many times likelier a feature is in `spam` documents, s of which hold it, than in `ham`.
CREATE MACRO $odds(s, h, spam, ham) AS ($rate(:s, :spam, :ham) / $rate(:h, :ham, :spam));

-- How much a feature is listened to: more if it is one-sided, less if it is common.
CREATE MACRO $trust(s, h, spam, ham) AS
  ((1 + ABS(LN($odds(:s, :h, :spam, :ham)))) / 2 / SQRT(SQRT(1 + :s + :h)));

-- Which way the counts lean, from -1 to 1. With one side unlearned they say nothing.
CREATE MACRO $lean(s, h, spam, ham) AS
  IF(:spam > 0 AND :ham > 0, 1 - 2 / (1 + $odds(:s, :h, :spam, :ham)), 0);

-- What a feature says: its lean, corrected by the weight that mistakes have taught.
CREATE MACRO $belief(weight, s, h, spam, ham) AS (:weight + 0.2e0 * $lean(:s, :h, :spam, :ham));

-- For a row of `words` and its user's row of `documents`. NULL for an unknown feature.
CREATE MACRO $spam_trust(w, d) AS
  $trust(:w.spam_documents, :w.ham_documents, :d.spam, (:d.total - :d.spam));
CREATE MACRO $spam_evidence(w, d) AS
  ($spam_trust(:w, :d) * $belief(:w.weight, :w.spam_documents, :w.ham_documents, :d.spam, (:d.total - :d.spam)));

-- Each feature of a list, once, with one user's row `w` for it and totals `d`, where they exist.
CREATE MACRO $looked_up(uid, list) AS
  $distinct_words(:list) AS features
  LEFT JOIN documents AS d ON d.uid = :uid
  LEFT JOIN words AS w ON w.uid = :uid AND w.word = features.word AND w.category = 0;

-- From 0 to 1, as the rarer class grows; half way at 100 documents.
CREATE MACRO $maturity(spam, ham) AS (LEAST(:spam, :ham) / (LEAST(:spam, :ham) + 100e0));

-- Spam keeps changing its words. To a mature filter, a high share of unknown ones is evidence.
CREATE MACRO $novelty(unknown_share, spam, ham) AS (0.5e0 * $maturity(:spam, :ham) * :unknown_share);

-- Taken off every score, so that a filter fed mostly spam does not suspect everything.
CREATE MACRO $offset(spam, ham) AS (0.4e0 * GREATEST(0, LN(0.4e0 * (:spam + :ham + 2) / (:ham + 1))));

-- A long message is also scored by its ending alone, which must be this much worse to count.
CREATE MACRO $ending_handicap AS 0.25e0;

-- The log odds of spam are the score times this. A young filter's scores are trusted less.
CREATE MACRO $slope(spam, ham) AS (2.25e0 + 3.35e0 * $maturity(:spam, :ham));
