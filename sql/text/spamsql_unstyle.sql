CREATE PROCEDURE spamsql_unstyle(INOUT io_text $text)
  COMMENT 'Internal. Turns full-width, mathematical, enclosed and small capital letters into plain ones.'
  SQL SECURITY INVOKER
BEGIN
  -- Letters that Unicode scatters over several blocks, each above its plain form.
  DECLARE v_scattered $text DEFAULT 'ℂℊℋℌℍℎℐℑℒℓℕℙℚℛℜℝℤℨℬℭℯℰℱℳℴⅅⅆⅇⅈⅉᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ⓪';
  DECLARE v_plain     $text DEFAULT 'cghhhhiillnpqrrrzzbceefmoddeijabcdefghijklmnopqrstuvwyz0';
  DECLARE v_pattern   $text DEFAULT CONCAT('[', v_scattered,
    '\\x{FF01}-\\x{FF5E}\\x{1D400}-\\x{1D6A3}\\x{1D7CE}-\\x{1D7FF}\\x{2460}-\\x{2468}\\x{249C}-\\x{24E9}'
    '\\x{1F130}-\\x{1F149}\\x{1F150}-\\x{1F169}\\x{1F170}-\\x{1F189}]');
  DECLARE v_styled $text DEFAULT REGEXP_SUBSTR(io_text, v_pattern);
  DECLARE v_code INT;

  -- One turn for each different styled character. The others run in alphabets or in tens.
  WHILE v_styled <> '' DO
    SET v_code = ORD(CONVERT(v_styled USING utf32)),
        v_code = CASE
          WHEN v_code >= 127280 THEN ORD('a') + (v_code - 127280) % 32   -- 🄰 🅐 🅰
          WHEN v_code >= 120782 THEN ORD('0') + (v_code - 120782) % 10   -- 𝟎 𝟘
          WHEN v_code >= 119808 THEN ORD('a') + (v_code - 119808) % 26   -- 𝐀 𝐚 𝓪
          WHEN v_code >= 65281  THEN ORD('!') + (v_code - 65281)         -- ！ Ａ
          WHEN v_code BETWEEN 9372 AND 9449 THEN ORD('a') + (v_code - 9372) % 26   -- ⒜ Ⓐ ⓐ
          WHEN v_code BETWEEN 9312 AND 9320 THEN ORD('1') + (v_code - 9312)        -- ①
          ELSE ORD(SUBSTRING(v_plain, LOCATE(v_styled, v_scattered), 1))
        END,
        io_text = REPLACE(io_text, v_styled, $byte(v_code)),
        v_styled = REGEXP_SUBSTR(io_text, v_pattern);
  END WHILE;
END;
