-- A word, escaped so that spamsql_split reads it as exactly one.
CREATE MACRO $escaped(word) AS REPLACE(REPLACE(:word, '\\', '\\\\'), ',', '\\,');

CREATE MACRO $check_word(word) AS
  $require(:word, 'word');
  $limit_bytes(:word, 'word', 65535);
  $refuse_if(:word NOT REGEXP '[^ \\t\\r\\n\\x01\\x02]', $bad_argument, 'word must not be blank');
