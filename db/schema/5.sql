-- Library format 5 can be browsed, and keeps a history. The program lists an older file's processes
-- when it migrates.

-- A job that added processes.
CREATE TABLE run (
  id INTEGER PRIMARY KEY,
  started TEXT NOT NULL,  -- in UTC
  job TEXT NOT NULL,
  seconds REAL NOT NULL,
  added INTEGER NOT NULL,
  last_batch INTEGER NOT NULL  -- every later one came after this run
);

CREATE TABLE run_mean (
  run INTEGER NOT NULL REFERENCES run,
  puzzle TEXT NOT NULL,
  method TEXT NOT NULL,
  mean_before REAL NOT NULL,
  mean_after REAL NOT NULL
);

-- What some processes of one length have in common.
CREATE TABLE shape (
  id INTEGER PRIMARY KEY,
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  length INTEGER NOT NULL,
  pieces INTEGER NOT NULL,  -- how many change
  kinds TEXT NOT NULL,      -- as in '4 edges, 3 corners'
  cycles TEXT NOT NULL,     -- as in '2 edges, 2 edges, 3 corners'
  layers INTEGER NOT NULL,  -- how many the string turns
  quarters INTEGER NOT NULL,  -- how many of those other than by halves; 3 for any more
  processes INTEGER NOT NULL,
  UNIQUE (puzzle, length, pieces, cycles, layers, quarters)
);

-- The processes of one shape that one write added. An index on `process` itself would be as large
-- as that table, and be written all over at each commit; these two are only ever appended to.
CREATE TABLE batch (
  id INTEGER PRIMARY KEY,
  shape INTEGER NOT NULL REFERENCES shape,
  run INTEGER REFERENCES run
);
CREATE INDEX batch_by_shape ON batch (shape);

CREATE TABLE listing (
  batch INTEGER NOT NULL REFERENCES batch,
  id INTEGER NOT NULL,
  effect INTEGER NOT NULL,
  PRIMARY KEY (batch, id, effect)
) WITHOUT ROWID;

DROP VIEW readable_process;
CREATE VIEW readable_process AS
SELECT listing.id, puzzle.name AS puzzle, moves, shape.length, qtm, stm, rotation,
       (SELECT coalesce(group_concat(name, ' '), '') FROM piece
        WHERE piece.puzzle = process.puzzle
          AND (instr('123456789ABCDEF', substr(hex(moved), number / 4 + 1, 1))
               >> (3 - number % 4)) & 1) AS pieces,
       shape.pieces AS pieces_changed, kinds, cycles AS shape, shape.layers AS layers_turned, run
FROM puzzle
CROSS JOIN shape ON shape.puzzle = puzzle.id
CROSS JOIN batch ON batch.shape = shape.id
CROSS JOIN listing ON listing.batch = batch.id
CROSS JOIN process ON (process.puzzle, process.length, process.effect, process.id) =
                      (shape.puzzle, shape.length, listing.effect, listing.id);

-- The methods whose index is brought up to date after a search. Emptying it loses only time.
CREATE TABLE method (
  puzzle INTEGER NOT NULL REFERENCES puzzle,
  name TEXT NOT NULL,
  definition TEXT NOT NULL,
  PRIMARY KEY (puzzle, name)
);

-- What one task has gathered in a long pass of a search with no filter. Emptying it loses only time.
CREATE TABLE pass_part (
  search INTEGER NOT NULL REFERENCES search,
  pass INTEGER NOT NULL,        -- hash of the length, and of how the pass is cut into tasks
  first_unit INTEGER NOT NULL,
  last_unit INTEGER NOT NULL,
  task INTEGER NOT NULL,
  seal INTEGER NOT NULL,
  strings BLOB NOT NULL         -- each a byte for its size, and one for each move
);
