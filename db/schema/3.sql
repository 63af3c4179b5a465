-- Library format 3 adds drafts: the strings of a method's stage that is not finished. Emptying it loses only time.

CREATE TABLE draft (
  step INTEGER NOT NULL,         -- hash of the step, and of how it is being searched
  next_length INTEGER NOT NULL,  -- every shorter length had been searched when this row was saved
  joining INTEGER NOT NULL,      -- whether the join does that length
  radius INTEGER NOT NULL,       -- otherwise, the ball that cuts that length into parts,
  part INTEGER NOT NULL,         -- the part in hand,
  blocks INTEGER NOT NULL,       -- how many of its blocks are done,
  fruitful INTEGER NOT NULL,     -- and the last of those that filled a case
  filled INTEGER NOT NULL,       -- how many cases had a string
  strings TEXT NOT NULL          -- some that are new, separated by commas
);

CREATE INDEX draft_by_step ON draft (step);
