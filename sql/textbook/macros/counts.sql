-- The textbook models see every user alike: as classes, each with counts for the plain words.
-- Counts are doubles from here on, so that no division depends on the caller's session.

-- A user's classes: their categories or else, even for an unknown user, ham and spam.
-- `category` and `is_spam` say in which rows and columns of `words` a class keeps its counts.
-- The LIMIT cuts nothing. It makes the server build this table once, not once for each word.
CREATE MACRO $classes(uid) AS
  (SELECT IFNULL(c.category, is_spam) AS class, IFNULL(c.name, IF(is_spam, 'spam', 'ham')) AS name,
          IFNULL(c.category, 0) AS category, is_spam, d.has_estimates,
          1e0 * d.total AS total, 1e0 * d.vocabulary AS vocabulary,
          1e0 * COALESCE(c.documents, IF(is_spam, d.spam, d.total - d.spam), 0) AS documents,
          1e0 * IFNULL(c.occurrences, IF(is_spam, d.spam_occurrences, d.ham_occurrences)) AS all_occurrences,
          1e0 * IFNULL(c.presences, IF(is_spam, d.spam_presences, d.ham_presences)) AS all_presences
   FROM (SELECT FALSE AS is_spam UNION ALL SELECT TRUE) AS sides
   LEFT JOIN documents AS d ON d.uid = :uid
   LEFT JOIN spamsql_categories AS c ON c.uid = :uid
   WHERE c.category IS NULL OR NOT is_spam
   LIMIT $max_categories);

-- How many documents of the class `c` hold the word of the row `w`. An estimate can exceed them all.
CREATE MACRO $presences AS LEAST(IFNULL(IF(c.is_spam, w.spam_documents, w.ham_documents), 0), c.documents);

-- Each class with each distinct word of a list, which `place` tells apart. For an empty list,
-- each class has one row, with 0 repeats.
CREATE MACRO $word_counts(uid, list) AS
  (SELECT c.*, given.place, IFNULL(given.repeats, 0) AS repeats,
          IFNULL(all_w.spam + all_w.ham, 0) > 0 AS is_known,
          1e0 * IFNULL(IF(c.is_spam, w.spam, w.ham), 0) AS occurrences, $presences AS presences
   FROM $classes(:uid) AS c
   LEFT JOIN (SELECT word, MIN(place) AS place, COUNT(*) AS repeats
              FROM $each_word(:list) AS each_word GROUP BY word) AS given ON TRUE
   LEFT JOIN words AS all_w ON all_w.uid = :uid AND all_w.word = given.word AND all_w.category = 0
   LEFT JOIN words AS w ON w.uid = :uid AND w.word = given.word AND w.category = c.category);

-- Each class with how many `words` have each number of presences. This reads the whole vocabulary,
-- once, and only if `is_needed`, which may look at the user's row `d`.
CREATE MACRO $vocabulary_counts(uid, is_needed) AS
  (SELECT c.*, $presences AS presences, w.words
   FROM (SELECT w.category, w.spam_documents, w.ham_documents, COUNT(*) AS words
         FROM documents AS d
         STRAIGHT_JOIN words AS w ON w.uid = :uid AND $is_plain(w.word)
         WHERE d.uid = :uid AND :is_needed
         GROUP BY w.category, w.spam_documents, w.ham_documents) AS w
   JOIN $classes(:uid) AS c ON c.category = w.category);

-- Joined to a row of a tally, takes its words out of one place and puts them in another.
CREATE MACRO $out_and_in AS (SELECT -1e0 AS move UNION ALL SELECT 1e0) AS moves;
