-- Library format 1. docs/library.md explains each table.

CREATE TABLE puzzle (
  id INTEGER PRIMARY KEY,
  fingerprint INTEGER NOT NULL UNIQUE,
  name TEXT NOT NULL,
  definition TEXT NOT NULL
);

CREATE TABLE piece (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (puzzle, number)
) WITHOUT ROWID;

CREATE TABLE process (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  length INTEGER NOT NULL,    -- in htm
  effect INTEGER NOT NULL,    -- hash of the least image of the effect
  id INTEGER NOT NULL,        -- hash of the string: the same in every library
  moves TEXT NOT NULL,        -- the least image of the string
  qtm INTEGER NOT NULL,
  stm INTEGER NOT NULL,
  layers INTEGER NOT NULL,    -- bit n: uses the definition's move n
  rotation TEXT NOT NULL,     -- net rotation of the whole puzzle
  moved BLOB NOT NULL,        -- bit n, from the left: changes piece n
  PRIMARY KEY (puzzle, length, effect, id, moves)
) WITHOUT ROWID;

CREATE VIEW readable_process AS
SELECT process.id, puzzle.name AS puzzle, moves, length, qtm, stm, rotation,
       (SELECT coalesce(group_concat(name, ' '), '') FROM piece
        WHERE piece.puzzle = process.puzzle
          AND (instr('123456789ABCDEF', substr(hex(moved), number / 4 + 1, 1)) >> (3 - number % 4)) & 1) AS pieces
FROM process JOIN puzzle ON puzzle.id = process.puzzle;

CREATE TABLE shelf (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  length INTEGER NOT NULL,
  processes INTEGER NOT NULL,
  PRIMARY KEY (puzzle, length)
) WITHOUT ROWID;

CREATE TABLE addition (
  number INTEGER PRIMARY KEY,
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  length INTEGER NOT NULL,
  first_effect INTEGER NOT NULL,
  last_effect INTEGER NOT NULL
);

CREATE TABLE search (
  id INTEGER PRIMARY KEY,
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  filter TEXT NOT NULL,
  moves TEXT NOT NULL,
  metric TEXT NOT NULL,
  per_effect INTEGER NOT NULL,  -- 0: all; -1: only counted
  scheme INTEGER NOT NULL,      -- how lengths are cut into units
  depth INTEGER NOT NULL,       -- the deepest length asked for
  UNIQUE (puzzle, filter, moves, metric, per_effect, scheme)
);

CREATE TABLE level (
  search INTEGER NOT NULL REFERENCES search,
  length INTEGER NOT NULL,
  units INTEGER NOT NULL,
  strings INTEGER,  -- NULL until the level is finished
  effects INTEGER,
  PRIMARY KEY (search, length)
) WITHOUT ROWID;

CREATE TABLE unit (
  search INTEGER NOT NULL REFERENCES search,
  length INTEGER NOT NULL,
  number INTEGER NOT NULL,
  strings INTEGER NOT NULL,
  effects INTEGER NOT NULL,
  PRIMARY KEY (search, length, number)
) WITHOUT ROWID;

CREATE TABLE candidate (
  search INTEGER NOT NULL REFERENCES search,
  length INTEGER NOT NULL,  -- in the search's metric
  effect INTEGER NOT NULL,  -- as in process
  class INTEGER NOT NULL,   -- the same under the search's own symmetries
  moves TEXT NOT NULL,
  PRIMARY KEY (search, length, effect, class, moves)
) WITHOUT ROWID;

CREATE TABLE bound (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  moves TEXT NOT NULL,
  metric TEXT NOT NULL,
  class INTEGER NOT NULL,
  length INTEGER NOT NULL,  -- no string for these effects is shorter
  PRIMARY KEY (puzzle, moves, metric, class)
) WITHOUT ROWID;

CREATE TABLE growth (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  stage INTEGER NOT NULL,  -- hash of the stage's goals and moves
  name TEXT NOT NULL,
  depth INTEGER NOT NULL,
  complete INTEGER NOT NULL,
  PRIMARY KEY (puzzle, stage)
) WITHOUT ROWID;

-- The last two tables are a cache. Emptying both loses nothing.
CREATE TABLE step (
  key INTEGER PRIMARY KEY,  -- hash of the puzzle, the moves, and the goals before and after
  cases REAL NOT NULL,
  filled INTEGER NOT NULL,
  longest INTEGER NOT NULL,
  addition INTEGER NOT NULL  -- the last one that it has taken in
);

CREATE TABLE step_case (
  step INTEGER NOT NULL REFERENCES step,
  key INTEGER NOT NULL,
  strings TEXT NOT NULL,  -- separated by commas
  PRIMARY KEY (step, key)
) WITHOUT ROWID;
