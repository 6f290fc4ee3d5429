-- How much of a message is read, in characters. Every feature costs a lookup, and what lies
-- further in adds next to nothing. The tail is there because spam can follow innocent padding.
CREATE MACRO $head_length AS 1000;
CREATE MACRO $tail_length AS 400;

-- Both ends of a text that is longer than they are.
CREATE MACRO $ends(text, head, tail) AS
  IF(CHAR_LENGTH(:text) > :head + :tail, CONCAT(LEFT(:text, :head), ' ', RIGHT(:text, :tail)), :text);

-- A text's tokens, with single spaces between them. Scripts without spaces give a token a
-- character, as do symbols and emoji; pairs then stand in for their words.
CREATE MACRO $tokens(text, blank, letter, character) AS
  RTRIM($rewrite(:text,
    :blank '*+('
      '(?<=@|http:)[a-z0-9][a-z0-9.-]{0,58}[a-z0-9]'   -- the host of a link or an address
      '|' :letter '{1,30}+'                            -- a word or a number
      '|' :character
      '|\\z)',
    '$1 '));

-- Tokens with single spaces between them, as a list, each after `prefix`.
CREATE MACRO $listed(tokens, prefix) AS
  IF(:tokens = '', '""', CONCAT('"', :prefix, REPLACE(:tokens, ' ', CONCAT('","', :prefix)), '"'));

CREATE MACRO $first_tokens(tokens) AS SUBSTRING_INDEX(:tokens, ' ', 40);
CREATE MACRO $last_tokens(tokens)  AS SUBSTRING_INDEX(:tokens, ' ', -15);

-- With fewer tokens, an innocent start can hardly outweigh what follows it.
CREATE MACRO $may_be_padded(tokens) AS (SUBSTRING_INDEX(:tokens, ' ', 80) <> :tokens);

-- With every digit a 0, one price or phone number speaks for all of its shape.
CREATE MACRO $zeroed(text) AS
  REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(:text,
    '1', '0'), '2', '0'), '3', '0'), '4', '0'), '5', '0'), '6', '0'), '7', '0'), '8', '0'), '9', '0');

-- A list of the stems of long tokens and the pairs of neighbours. What matched nothing is blanked.
CREATE MACRO $context(tokens) AS
  CONCAT(REPLACE(REPLACE(
    $rewrite(:tokens,
      '(?=(\\S{4})\\S|)'                      -- 1: the first four characters, if there are more
      '(?:(\\S++) (?=(\\S++))|\\S++)',        -- 2 and 3: the token and the next, if there is one
      '"S:$1","P:$2 $3",'),
    '"S:",', '     '), '"P: ",', '      '), '""');

-- A list of one feature: the prefix, and floor(log2(number)) in exact arithmetic.
CREATE MACRO $bucket(prefix, number) AS CONCAT('"', :prefix, LENGTH(BIN(:number)) - 1, '"');
