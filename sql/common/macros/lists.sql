-- Words and features pass between routines as a list: JSON strings with commas between them,
--   "free","money","free"
-- so that two lists are joined with a comma. Blank items do not count; the empty list is "".
CREATE MACRO $items(list) AS
  JSON_TABLE(CONCAT('[', :list, ']'), '$[*]' COLUMNS (place FOR ORDINALITY, item $text PATH '$'));

-- How an item is spelled in `words`. One too long for the key ends in a digest of the whole.
CREATE MACRO $spelling(item) AS
  CAST(IF(LENGTH(TRIM(:item)) <= 160,
          TRIM(:item),
          CONCAT(LEFT(TRIM(:item), 20), 'SHA', SHA2(TRIM(:item), 256))) AS BINARY);

-- The words of a list, repeats included: a table (place, word).
CREATE MACRO $each_word(list) AS
  (SELECT place, LEFT($spelling(item), 160) AS word FROM $items(:list) AS items WHERE item <> '');

-- The same, each once: a table (word).
CREATE MACRO $distinct_words(list) AS
  (SELECT DISTINCT word FROM $each_word(:list) AS each_word);

-- The same, with how often it occurs: a table (word, repeats).
CREATE MACRO $counted_words(list) AS
  (SELECT word, COUNT(*) AS repeats FROM $each_word(:list) AS each_word GROUP BY word);

-- Plain words are lower case, which leaves the capitals to mark each kind of derived feature.
-- As two ranges, it lets a scan of the key leap over them.
CREATE MACRO $is_plain(word) AS (:word < _binary 'A' OR :word >= _binary '[');
