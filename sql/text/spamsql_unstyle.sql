CREATE PROCEDURE spamsql_unstyle(INOUT io_text $text)
  COMMENT 'Internal. Turns accented, full-width, mathematical, enclosed and small capital letters into plain ones.'
  SQL SECURITY INVOKER
BEGIN
  -- Letters that Unicode scatters over several blocks, each above its plain form.
  DECLARE v_scattered $text DEFAULT 'ℂℊℋℌℍℎℐℑℒℓℕℙℚℛℜℝℤℨℬℭℯℰℱℳℴⅅⅆⅇⅈⅉᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ⓪';
  DECLARE v_plain     $text DEFAULT 'cghhhhiillnpqrrrzzbceefmoddeijabcdefghijklmnopqrstuvwyz0';
  DECLARE v_left $text DEFAULT REGEXP_REPLACE(io_text, CONCAT('[^' $accented $styled, v_scattered, ']+'), '');
  DECLARE v_styled, v_letter $text;
  DECLARE v_code INT;

  -- One turn for each different character. Most styles run in alphabets, or in tens.
  WHILE v_left <> '' DO
    SET v_styled = LEFT(v_left, 1),
        v_code = ORD(CONVERT(v_styled USING utf32)),
        v_letter = CASE
          WHEN LOCATE(v_styled, v_scattered) THEN MID(v_plain, LOCATE(v_styled, v_scattered), 1)
          WHEN v_code >= 127280 THEN $byte(ORD('a') + (v_code - 127280) % 32)   -- 🄰 🅐 🅰
          WHEN v_code >= 120782 THEN $byte(ORD('0') + (v_code - 120782) % 10)   -- 𝟎 𝟘
          WHEN v_code >= 119808 THEN $byte(ORD('a') + (v_code - 119808) % 26)   -- 𝐀 𝐚 𝓪
          WHEN v_code >= 65281  THEN $byte(ORD('!') + (v_code - 65281))         -- ！ Ａ
          WHEN v_code >= 9372   THEN $byte(ORD('a') + (v_code - 9372) % 26)     -- ⒜ Ⓐ ⓐ
          WHEN v_code >= 9312   THEN $byte(ORD('1') + (v_code - 9312))          -- ①
          ELSE $without_accent(v_styled)
        END,
        io_text = REPLACE(io_text, v_styled, v_letter),
        v_left = REPLACE(v_left, v_styled, '');
  END WHILE;
END;
