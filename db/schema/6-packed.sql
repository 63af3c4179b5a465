-- Ends the change to format 6, once every process and candidate is in a block.

-- An index that was up to date still is.
DELETE FROM step WHERE cases = 0;
INSERT INTO bookmark
SELECT key, column1, (SELECT coalesce(max(last), 0) FROM era), 0, 0, 0, 0, 0
FROM step, (VALUES (0), (1))
WHERE addition = (SELECT max(number) FROM addition);

DROP TABLE process;
DROP TABLE candidate;
DROP TABLE listing;
DROP TABLE batch;
DROP TABLE shape;
DROP TABLE shelf;
DROP TABLE shelf_part;
DROP TABLE addition;
DROP TABLE piece;
ALTER TABLE step DROP COLUMN addition;
ALTER TABLE level DROP COLUMN candidates;
