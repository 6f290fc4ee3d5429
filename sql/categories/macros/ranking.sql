-- A category is scored as spam is, against all the others. Its rows `w` hold its own counts, and
-- the rows `all_w` of category 0 those of every category together.
-- Pairs count half: in a topic, they mostly repeat what their words have said.
CREATE MACRO $category_trust AS
  (IF(ASCII(w.word) = ASCII('P'), 0.5e0, 1)
   * $trust(w.ham_documents, (all_w.ham_documents - w.ham_documents), c.documents, (d.total - c.documents)));

CREATE MACRO $category_evidence AS
  ($category_trust
   * $belief(w.weight, w.ham_documents, (all_w.ham_documents - w.ham_documents), c.documents, (d.total - c.documents)));

-- Each feature of a list, with its row in each category `c` that has one.
CREATE MACRO $looked_up_in_categories(uid, list) AS
  $distinct_words(:list) AS features
  STRAIGHT_JOIN words AS all_w ON all_w.uid = :uid AND all_w.word = features.word AND all_w.category = 0
  STRAIGHT_JOIN words AS w ON w.uid = :uid AND w.word = features.word AND w.category > 0
  STRAIGHT_JOIN spamsql_categories AS c ON c.uid = :uid AND c.category = w.category
  STRAIGHT_JOIN documents AS d ON d.uid = :uid;

-- Every category of a user: a table (category, name, documents, score, trust).
CREATE MACRO $category_scores(uid, list, scale) AS
  (SELECT known.category, known.name, known.documents, IFNULL(sums.evidence, 0) * :scale AS score, sums.trust
   FROM spamsql_categories AS known
   LEFT JOIN (SELECT w.category, SUM($category_evidence) AS evidence, SUM($category_trust) AS trust
              FROM $looked_up_in_categories(:uid, :list)
              GROUP BY w.category) AS sums ON sums.category = known.category
   WHERE known.uid = :uid);

-- Turns a table (category, name, score, log_odds) into (category, name, score, probability).
-- NULL log odds are impossible; if all are, all are equally likely. Measuring from the best one
-- keeps EXP in range. Each window stands alone: inside an IF, MySQL 8.0 can return NULL for it.
CREATE MACRO $with_probabilities(scored) AS
  (SELECT category, name, score, odds / SUM(odds) OVER () AS probability
   FROM (SELECT category, name, score, IFNULL(EXP(log_odds - best), best IS NULL) AS odds
         FROM (SELECT category, name, score, log_odds, MAX(log_odds) OVER () AS best
               FROM :scored AS scored) AS with_best) AS with_odds);

-- A category that has learned no document is impossible.
CREATE MACRO $ranked_categories(uid, list, scale) AS
  $with_probabilities((SELECT category, name, score, IF(documents > 0, 10 * score, NULL) AS log_odds
                       FROM $category_scores(:uid, :list, :scale) AS scores));

-- The root of the number of features keeps long and short messages on one scale.
CREATE MACRO $find_category_scale(list, scale) AS
  SELECT 1 / SQRT(COUNT(*)) INTO :scale FROM $distinct_words(:list) AS features;
