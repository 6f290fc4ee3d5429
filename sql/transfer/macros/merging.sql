-- What one side's weights are multiplied by. Each side has learned to decide alone, so their plain
-- sum would overshoot, and their average would be timid about what only one side knows.
CREATE MACRO $share(documents, other_documents) AS
  IFNULL(SQRT(1e0 * :documents / NULLIF(:documents + :other_documents, 0)), 1);

-- The new numbers of categories 0, 1, 2... stand side by side in one string, four digits each.
CREATE MACRO $numbered(category) AS LPAD(:category, 4, '0');
CREATE MACRO $renumbered(category, numbers) AS CAST(SUBSTRING(:numbers, 1 + 4 * :category, 4) AS UNSIGNED);
