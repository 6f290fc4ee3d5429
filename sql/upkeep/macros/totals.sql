-- What some rows `w` of `words` add up to, for each user and category. Totals cover plain words.
CREATE MACRO $sums_of(rows) AS
  (SELECT w.uid, w.category,
          SUM($is_plain(w.word))                    AS vocabulary,
          SUM($is_plain(w.word) * w.spam)           AS spam_occurrences,
          SUM($is_plain(w.word) * w.ham)            AS ham_occurrences,
          SUM($is_plain(w.word) * w.spam_documents) AS spam_presences,
          SUM($is_plain(w.word) * w.ham_documents)  AS ham_presences,
          MAX(w.spam_documents)                     AS least_spam,
          MAX(w.ham_documents)                      AS least_ham
   FROM :rows GROUP BY w.uid, w.category);

-- A document without an id leaves no record, so the rows tell only how many there were at least,
-- and estimated rows not even that.
CREATE MACRO $least(d, documents) AS IF(:d.has_estimates, 0, IFNULL(:documents, 0));

-- The totals as they should be, for the users that a condition on `uid` picks.
CREATE MACRO $true_category_totals(users) AS
  (SELECT uid, category,
          GREATEST(c.documents, $least(d, least_ham)) AS documents,
          IFNULL(sums.ham_occurrences, 0) AS occurrences,
          IFNULL(sums.ham_presences, 0)   AS presences
   FROM spamsql_categories AS c
   JOIN documents AS d USING (uid)
   LEFT JOIN $sums_of(words AS w WHERE :users AND category > 0) AS sums USING (uid, category)
   WHERE :users);

CREATE MACRO $true_user_totals(users) AS
  (SELECT uid,
          IFNULL(sorted.documents,
                 GREATEST(d.total, GREATEST(d.spam, $least(d, least_spam)) + $least(d, least_ham))) AS total,
          GREATEST(d.spam, $least(d, least_spam)) AS spam,
          IFNULL(sums.vocabulary, 0)       AS vocabulary,
          IFNULL(sums.spam_occurrences, 0) AS spam_occurrences,
          IFNULL(sums.ham_occurrences, 0)  AS ham_occurrences,
          IFNULL(sums.spam_presences, 0)   AS spam_presences,
          IFNULL(sums.ham_presences, 0)    AS ham_presences,
          IFNULL(sorted.categories, 0)     AS categories
   FROM documents AS d
   LEFT JOIN $sums_of(words AS w WHERE :users AND category = 0) AS sums USING (uid)
   LEFT JOIN (SELECT uid, MAX(category) AS categories, SUM(documents) AS documents
              FROM spamsql_categories WHERE :users GROUP BY uid) AS sorted USING (uid)
   WHERE :users);

-- The stored rows, `c` or `d`, that differ from the true ones, `t`.
-- The key is forced: an update that scans a small table waits for every user who is locked.
CREATE MACRO $wrong_category_totals(users) AS
  $true_category_totals(:users) AS t
  STRAIGHT_JOIN spamsql_categories AS c FORCE INDEX (PRIMARY)
    ON c.uid = t.uid AND c.category = t.category
   AND (c.documents, c.occurrences, c.presences) <> (t.documents, t.occurrences, t.presences);

CREATE MACRO $wrong_user_totals(users) AS
  $true_user_totals(:users) AS t
  STRAIGHT_JOIN documents AS d FORCE INDEX (PRIMARY)
    ON d.uid = t.uid
   AND (d.total, d.spam, d.vocabulary, d.categories,
        d.spam_occurrences, d.ham_occurrences, d.spam_presences, d.ham_presences)
    <> (t.total, t.spam, t.vocabulary, t.categories,
        t.spam_occurrences, t.ham_occurrences, t.spam_presences, t.ham_presences);
