-- Games that members open, who may see a game, how often players miss, kept sandboxes, and the variant bank.

-- These three follow from the game's state.
ALTER TABLE games ADD listed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD has_open_seat INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD shows_turnout INTEGER NOT NULL DEFAULT 0;

-- The member who opened it, unless that was a host as its gamesmaster.
ALTER TABLE games ADD founder INTEGER REFERENCES accounts;
CREATE INDEX games_founder ON games (founder) WHERE founder IS NOT NULL;

-- In a game with no gamesmaster every player is shown the invitation, so it is kept as it is.
ALTER TABLE games ADD invitation TEXT;

-- A row for each player in each season of moves.
CREATE TABLE turnout (
    game   INTEGER NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    phase  TEXT NOT NULL,
    missed INTEGER NOT NULL,
    UNIQUE (game, player, phase)
) STRICT;

CREATE TABLE sandboxes (
    account INTEGER NOT NULL REFERENCES accounts,
    key     TEXT NOT NULL, -- the name in lower case
    name    TEXT NOT NULL,
    link    TEXT NOT NULL,
    PRIMARY KEY (account, key)
) STRICT;

CREATE INDEX account_addresses_address ON account_addresses (address COLLATE NOCASE);

-- A site that is in use goes on as it was, until the owner lets members open games.
INSERT INTO post SELECT 'games-per-member', '0' WHERE EXISTS (SELECT 1 FROM accounts) OR EXISTS (SELECT 1 FROM games);

INSERT INTO post VALUES ('sandbox-key', hex(randomblob(32)));

-- A variant that a member is designing, and its latest steps.
CREATE TABLE designs (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts,
    changes INTEGER NOT NULL -- counts undoing too, so that no two states have one number
) STRICT;

CREATE TABLE design_steps (
    design INTEGER NOT NULL REFERENCES designs ON DELETE CASCADE,
    step   INTEGER NOT NULL,
    title  TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (design, step)
) STRICT;

-- The variant bank. A version never changes, and a game keeps a copy of its own.
CREATE TABLE bank (
    name      TEXT NOT NULL,
    version   INTEGER NOT NULL,
    account   INTEGER NOT NULL REFERENCES accounts,
    saved     INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL,
    title     TEXT NOT NULL,
    miller    TEXT,
    players   INTEGER NOT NULL,
    sources   TEXT NOT NULL, -- JSON: its file, and each that it extends
    PRIMARY KEY (name, version)
) STRICT;

-- The queue of games whose computers have moves to think about, and their orders so far. It can all be made again.
CREATE TABLE thoughts (
    turn     INTEGER PRIMARY KEY,
    game     INTEGER NOT NULL UNIQUE REFERENCES games,
    occasion TEXT NOT NULL, -- it changes with the position, and with who thinks
    is_due   INTEGER NOT NULL,
    orders   TEXT NOT NULL
) STRICT;

CREATE INDEX thoughts_due ON thoughts (turn) WHERE is_due;

-- When a practice game was last played, in Unix seconds. Other games have none.
ALTER TABLE games ADD practised INTEGER;
CREATE INDEX games_practised ON games (practised) WHERE practised IS NOT NULL;
