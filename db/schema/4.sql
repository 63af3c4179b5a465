-- Library format 4 seals what proofs rest on. seal() is twistbook's own hash of its arguments.
-- An older file's claims are sealed as they stand, once its ledger adds up and its shelves are whole.

ALTER TABLE search ADD COLUMN seal INTEGER;
ALTER TABLE level ADD COLUMN seal INTEGER;
ALTER TABLE level ADD COLUMN candidates INTEGER NOT NULL DEFAULT 0;  -- a sum over their keys
ALTER TABLE unit ADD COLUMN seal INTEGER;
ALTER TABLE growth ADD COLUMN seal INTEGER;
ALTER TABLE bound ADD COLUMN witness INTEGER;  -- a second hash of the class; NULL from an older format
ALTER TABLE bound ADD COLUMN seal INTEGER;

-- The program fills this when it migrates.
CREATE TABLE shelf_part (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  length INTEGER NOT NULL,
  part INTEGER NOT NULL,  -- the first 12 bits of an effect's key
  seal INTEGER NOT NULL,  -- a sum over the processes there
  PRIMARY KEY (puzzle, length, part)
) WITHOUT ROWID;

UPDATE search
SET seal = seal((SELECT fingerprint FROM puzzle WHERE id = puzzle), filter, moves, metric, per_effect, scheme);

UPDATE level
SET seal = seal((SELECT seal FROM search WHERE id = search), length, units, strings, effects)
WHERE strings IS NULL OR units = (SELECT count(*) FROM unit WHERE (search, length) = (level.search, level.length));

UPDATE level
SET candidates = (SELECT coalesce(sum(effect % 2147483647 + class % 2147483647), 0) FROM candidate
                  WHERE (search, length) = (level.search, level.length));

UPDATE unit SET seal = seal((SELECT seal FROM search WHERE id = search), length, number, strings, effects);

UPDATE growth SET seal = seal((SELECT fingerprint FROM puzzle WHERE id = puzzle), stage, depth, complete);

UPDATE bound
SET seal = seal((SELECT fingerprint FROM puzzle WHERE id = puzzle), moves, metric, class, length, witness);
