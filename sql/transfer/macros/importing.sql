-- Where an import puts the rows that it will merge: above every name's uid, and never committed.
CREATE MACRO $staging_uid AS ($everyone - 1 - CONNECTION_ID());

-- Bare counts come without weights. A share of their lean stands in for what training would teach.
CREATE MACRO $estimated_weight(s, h, spam, ham) AS (0.35e0 * $lean(:s, :h, :spam, :ham));
