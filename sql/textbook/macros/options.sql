-- Options arrive as a JSON object. One that is absent or null has its default.
CREATE MACRO $option(options, name) AS
  NULLIF(CONVERT(JSON_EXTRACT(:options, CONCAT('$.', :name)) USING utf8mb4) COLLATE utf8mb4_bin, 'null');

-- An option with two values, given as JSON: whether it has the second, which is not its default.
CREATE MACRO $read_switch(options, name, usual, other, is_other) AS
  $refuse_if($option(:options, :name) NOT IN (:usual, :other), $bad_argument,
             CONCAT(:name, ' must be ', :usual, ' or ', :other, ', not ', $option(:options, :name)));
  SET :is_other = $option(:options, :name) <=> :other;
