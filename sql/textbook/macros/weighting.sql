-- $word_counts as frequencies: the share of the class's documents that hold the word. Over all
-- classes, `sightings` sums the word's presences, and `frequencies` its frequencies.
CREATE MACRO $word_frequencies(uid, list) AS
  (SELECT class, name, documents, total, repeats, frequency,
          SUM(presences) OVER word AS sightings, SUM(frequency) OVER word AS frequencies
   FROM (SELECT class, name, documents, total, place, repeats, presences,
                presences / GREATEST(documents, 1) AS frequency
         FROM $word_counts(:uid, :list) AS counts) AS with_frequency
   WINDOW word AS (PARTITION BY place));

-- Over a class's rows of $word_frequencies, ln of the product of the weighted probabilities.
-- Each starts from an assumed 0.5, which weighs as much as one sighting, so none is 0 or 1.
CREATE MACRO $log_weighted_product(probability) AS
  SUM(IF(repeats > 0, LN((0.5e0 + sightings * :probability) / (1 + sightings)), 0));
