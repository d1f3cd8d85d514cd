-- A variant as it was when a game began: its own file and those that it extends, as JSON.
CREATE TABLE variants (
    id          INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL UNIQUE,
    sources     TEXT NOT NULL
) STRICT;

-- `stage`, `state` and `due` follow from the game's entries, and can be made again from them.
CREATE TABLE games (
    id      INTEGER PRIMARY KEY,
    key     TEXT NOT NULL UNIQUE, -- the name in lower case
    name    TEXT NOT NULL,
    variant INTEGER NOT NULL REFERENCES variants,
    open    INTEGER NOT NULL DEFAULT 0, -- anybody may sign up
    stage   TEXT NOT NULL DEFAULT '',
    due     INTEGER,              -- when the clock next has work, in Unix seconds
    trouble TEXT,                 -- why it has been set aside
    state   TEXT NOT NULL
) STRICT;

CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_stage ON games (stage);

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

CREATE TABLE accounts (
    id       INTEGER PRIMARY KEY,
    key      TEXT UNIQUE, -- the name in lower case; a guest has none
    name     TEXT NOT NULL,
    rank     TEXT NOT NULL,
    password TEXT,        -- an Argon2id hash
    zone     TEXT
) STRICT;

-- Links, sessions and keys.
CREATE TABLE tokens (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    hash    TEXT NOT NULL UNIQUE, -- SHA-256 of the secret
    purpose TEXT NOT NULL,
    account INTEGER REFERENCES accounts,
    game    INTEGER REFERENCES games,
    key     TEXT,                 -- `person` in lower case
    person  TEXT,
    made    INTEGER NOT NULL,
    expires INTEGER
) STRICT;

CREATE INDEX tokens_grant ON tokens (game, account, purpose);

-- The name by which an account goes in a game. Several accounts may share one.
CREATE TABLE members (
    game    INTEGER NOT NULL REFERENCES games,
    account INTEGER NOT NULL REFERENCES accounts,
    key     TEXT NOT NULL, -- `person` in lower case
    person  TEXT NOT NULL,
    link    INTEGER REFERENCES tokens ON DELETE CASCADE,
    PRIMARY KEY (game, account)
) STRICT;

CREATE INDEX members_account ON members (account);
CREATE INDEX members_link ON members (link);

-- Gamesmasters and ombudsmen, past and present.
CREATE TABLE staff (
    game    INTEGER NOT NULL REFERENCES games,
    account INTEGER NOT NULL REFERENCES accounts,
    post    TEXT NOT NULL,
    since   INTEGER NOT NULL,
    until   INTEGER
) STRICT;

CREATE INDEX staff_game ON staff (game);
CREATE INDEX staff_account ON staff (account);
