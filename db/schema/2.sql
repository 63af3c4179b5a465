-- Library format 2 adds sheets: named algorithms, spelt as their owner wrote them.

CREATE TABLE algorithm (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  sheet TEXT NOT NULL,
  name TEXT NOT NULL,
  spelling TEXT NOT NULL,
  position INTEGER NOT NULL,  -- its place in the sheet
  effect INTEGER NOT NULL,    -- hash of the effect, with any net rotation undone
  seal INTEGER NOT NULL,      -- hash of the puzzle and the three texts
  PRIMARY KEY (puzzle, sheet, name, spelling)
) WITHOUT ROWID;

CREATE INDEX algorithm_by_effect ON algorithm (puzzle, effect);
