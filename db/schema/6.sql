-- Library format 6 keeps processes in packed blocks. The program then moves an older file's rows
-- into them, in many transactions, and ends with 6-packed.sql. docs/contributing/storage.md has the
-- layout of the blobs.

CREATE TABLE block (
  id INTEGER PRIMARY KEY,  -- its pile in the upper 32 bits, and its number there
  pile INTEGER NOT NULL,
  start BLOB NOT NULL,     -- sorts as its first process does
  data BLOB NOT NULL
);
CREATE INDEX block_by_start ON block (pile, start);

-- Each puzzle's piles of blocks. The program gives a puzzle its row.
CREATE TABLE catalogue (
  puzzle INTEGER PRIMARY KEY REFERENCES puzzle,
  piles BLOB NOT NULL
);

-- Writes that add processes are numbered. An era is one such addition, or several in a row by one
-- run. A process knows its era by the number of the first.
CREATE TABLE era (
  first INTEGER PRIMARY KEY,
  last INTEGER NOT NULL,
  run INTEGER REFERENCES run
);
INSERT INTO era
SELECT id, coalesce(lead(id) OVER (ORDER BY id) - 1, (SELECT max(id) FROM batch)), run
FROM (SELECT id, run, lag(run, 1, 0) OVER (ORDER BY id) AS run_before FROM batch)
WHERE run IS NOT run_before;

-- How far a step's index has read the small piles, and the large ones. Like step, it is a cache.
CREATE TABLE bookmark (
  step INTEGER NOT NULL REFERENCES step,
  large INTEGER NOT NULL,
  addition INTEGER NOT NULL,  -- it has taken in every row up to this one
  target INTEGER NOT NULL,    -- the one that it was left on the way to, or 0
  length INTEGER NOT NULL,    -- and where
  family INTEGER NOT NULL,
  spot INTEGER NOT NULL,
  rows INTEGER NOT NULL,      -- that it had read of that length
  PRIMARY KEY (step, large)
) WITHOUT ROWID;

DROP VIEW readable_process;
CREATE VIRTUAL TABLE readable_process USING twistbook_extension;

ALTER TABLE run RENAME COLUMN last_batch TO last_addition;
-- For a length whose rows are not listed: those with keys up to this have been moved.
ALTER TABLE shelf ADD COLUMN moved_to INTEGER NOT NULL DEFAULT -1;
