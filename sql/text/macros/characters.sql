-- Sets of characters, for patterns. They are spelled as ranges because \p{...} and \w differ
-- between MySQL and MariaDB, and because MySQL spends 30 microseconds compiling each \p{...}.
-- Each is a string literal: literals that follow each other are one.

-- Letters, digits and marks of the scripts that put spaces between words: Latin, Greek, Cyrillic,
-- Armenian, Hebrew, Arabic, those of India and Sri Lanka, Georgian and Ethiopic.
CREATE MACRO $letters AS
  '0-9a-z\\x{C0}-\\x{D6}\\x{D8}-\\x{F6}\\x{F8}-\\x{588}\\x{5D0}-\\x{5F2}\\x{620}-\\x{669}'
  '\\x{66E}-\\x{6D3}\\x{6D5}-\\x{963}\\x{966}-\\x{DFF}\\x{10A0}-\\x{1360}\\x{1E00}-\\x{1FFF}';

-- The vowels and tones that Thai, Lao, Myanmar and Khmer write on a consonant.
CREATE MACRO $vowel_signs AS
  '\\x{E31}\\x{E34}-\\x{E3A}\\x{E47}-\\x{E4E}\\x{EB1}\\x{EB4}-\\x{EBC}\\x{EC8}-\\x{ECD}'
  '\\x{102B}-\\x{103E}\\x{17B6}-\\x{17D3}';

CREATE MACRO $blanks AS
  '\\x{0}-\\x{20}\\x{7F}-\\x{A0}\\x{1680}\\x{2000}-\\x{200A}\\x{2028}\\x{2029}\\x{202F}\\x{205F}\\x{2800}\\x{3000}';

-- What takes no room, and so can be slipped into a word: zero-width and direction characters,
-- fillers, combining marks, optional Arabic and Hebrew vowels, variation selectors and tags.
CREATE MACRO $invisibles AS
  '\\x{AD}\\x{300}-\\x{36F}\\x{483}-\\x{489}\\x{591}-\\x{5BD}\\x{61C}\\x{640}\\x{64B}-\\x{65F}\\x{115F}\\x{1160}'
  '\\x{17B4}\\x{17B5}\\x{180B}-\\x{180F}\\x{1AB0}-\\x{1AFF}\\x{1DC0}-\\x{1DFF}\\x{200B}-\\x{200F}\\x{202A}-\\x{202E}'
  '\\x{2060}-\\x{206F}\\x{20D0}-\\x{20FF}\\x{3164}\\x{FE00}-\\x{FE0F}\\x{FE20}-\\x{FE2F}\\x{FEFF}\\x{FFA0}'
  '\\x{FFF9}-\\x{FFFB}\\x{1D173}-\\x{1D17A}\\x{E0000}-\\x{E0FFF}';

CREATE MACRO $breve     AS _utf8mb4 X'CC86';
CREATE MACRO $diaeresis AS _utf8mb4 X'CC88';

-- Latin and Greek letters that may carry an accent. An é must be what e and a combining ´ become.
CREATE MACRO $accented AS
  '\\x{C0}-\\x{DD}\\x{E0}-\\x{17E}\\x{1A0}-\\x{233}\\x{386}\\x{388}-\\x{390}\\x{3AA}-\\x{3B0}\\x{3CA}-\\x{3CE}\\x{1E00}-\\x{1E99}\\x{1EA0}-\\x{1EF9}';

-- In this collation, a letter sorts as the code of its bare capital.
CREATE MACRO $without_accent(letter) AS
  CONVERT(CONVERT(WEIGHT_STRING(:letter COLLATE utf8mb4_general_ci) USING ucs2) USING utf8mb4) COLLATE utf8mb4_bin;

-- Full-width, mathematical and enclosed letters and digits.
CREATE MACRO $styled AS
  '\\x{FF01}-\\x{FF5E}\\x{1D400}-\\x{1D6A3}\\x{1D7CE}-\\x{1D7FF}\\x{2460}-\\x{2468}\\x{249C}-\\x{24E9}'
  '\\x{1F130}-\\x{1F149}\\x{1F150}-\\x{1F169}\\x{1F170}-\\x{1F189}';

CREATE MACRO $is_ascii(text) AS (LENGTH(:text) = CHAR_LENGTH(:text));

-- REGEXP_REPLACE with groups in the template: $1 on MySQL is \1 on MariaDB.
CREATE MACRO $rewrite(text, pattern, template) AS
  REGEXP_REPLACE(:text, :pattern, IF(LOCATE('MariaDB', VERSION()), REPLACE(:template, '$', '\\'), :template));
