-- A variant as it was when a game began: its own file and those that it extends, as JSON.
CREATE TABLE variants (
    id          INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL UNIQUE,
    sources     TEXT NOT NULL
) STRICT;

-- `state` and `due` follow from the game's entries, and can be made again from them.
CREATE TABLE games (
    id      INTEGER PRIMARY KEY,
    key     TEXT NOT NULL UNIQUE, -- the name in lower case
    name    TEXT NOT NULL,
    variant INTEGER NOT NULL REFERENCES variants,
    due     INTEGER,              -- when the clock next has work, in Unix seconds
    trouble TEXT,                 -- why it has been set aside
    state   TEXT NOT NULL
) STRICT;

CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;

-- The history. Rows are only ever added.
CREATE TABLE entries (
    game   INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    entry  TEXT NOT NULL,
    UNIQUE (game, number)
) STRICT;

-- Who has still to be told of an entry. The words are made when it is sent.
CREATE TABLE outbox (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    game   INTEGER NOT NULL,
    entry  INTEGER NOT NULL,
    notice TEXT NOT NULL,
    FOREIGN KEY (game, entry) REFERENCES entries (game, number)
) STRICT;

CREATE INDEX outbox_game ON outbox (game);
