-- The default model. docs/model.md explains it, and what each constant was chosen for.

-- How many times likelier a feature is in the `spam` documents, s of which hold it, than in the
-- `ham`. The small prior, equal on both sides, keeps a single sighting from looking like proof.
CREATE MACRO $odds(s, h, spam, ham) AS
  ((:s * (:ham + 1e0) + $prior(:spam, :ham)) / (:h * (:spam + 1e0) + $prior(:spam, :ham)));
CREATE MACRO $prior(spam, ham) AS 0.025e0 * (:spam + :ham + 2e0);

-- How much a feature is listened to: more if it is one-sided, less if it is common.
CREATE MACRO $trust(s, h, spam, ham) AS
  ((1e0 + ABS(LN($odds(:s, :h, :spam, :ham)))) / SQRT(SQRT(1e0 + :s + :h)) / 2e0);

-- Which way the counts lean, from -1 to 1. With one side unlearned they say nothing.
CREATE MACRO $lean(s, h, spam, ham) AS
  IF(:spam > 0 AND :ham > 0, 1e0 - 2e0 / (1e0 + $odds(:s, :h, :spam, :ham)), 0);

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

-- Spam keeps changing its words, so to a mature filter some unknown ones are evidence. When nearly
-- all are unknown, it is rather another language, and that must not be flagged.
CREATE MACRO $novelty(unknown_share, spam, ham) AS
  (0.5e0 * $maturity(:spam, :ham) * LEAST(:unknown_share, 0.8e0 - :unknown_share));

-- Taken off every score, so that a filter fed much spam does not suspect everything. A young one
-- has seen too little of what ham can be, and starts sooner.
CREATE MACRO $caution(spam, ham) AS
  (3 * GREATEST(0, :spam / (:spam + :ham + 10e0) - 0.28e0 - 0.45e0 * $maturity(:spam, :ham)));

-- A shared model has seen ham for its users, who often report nothing but spam. At full strength,
-- their own caution would cancel it. So it is halved, and takes back no more than their reports
-- have added, in all or to this message: reporting spam never lets more spam through.
CREATE MACRO $linked_caution(caution, sum_of_steps, evidence) AS
  GREATEST(0, LEAST(:caution / 2, :sum_of_steps, :evidence));

-- A long message is also scored by its ending alone, which must be this much worse to count.
CREATE MACRO $ending_handicap AS 0.35e0;

-- The log odds of spam are the score times this. A young filter's scores are trusted less.
CREATE MACRO $slope(spam, ham) AS (2.25e0 + 3.35e0 * $maturity(:spam, :ham));
