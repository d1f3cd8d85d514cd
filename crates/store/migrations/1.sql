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
    zine    INTEGER REFERENCES zines,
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

-- Mail that has still to go. The words of a notice are made when it is sent.
CREATE TABLE outbox (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    game      INTEGER REFERENCES games,
    recipient TEXT,    -- as `addresses.key`
    who       TEXT,
    zine      INTEGER REFERENCES zines,
    address   TEXT,    -- only for mail that is of no game
    entry     INTEGER,
    parcel    TEXT NOT NULL,
    phase     TEXT,
    queued    INTEGER NOT NULL,
    attempts  INTEGER NOT NULL DEFAULT 0,
    next_try  INTEGER, -- absent if it has no address to go to, or has been given up
    refusal   TEXT,
    FOREIGN KEY (game, entry) REFERENCES entries (game, number)
) STRICT;

CREATE INDEX outbox_game ON outbox (game, recipient);
CREATE INDEX outbox_due ON outbox (next_try) WHERE next_try IS NOT NULL;

-- Addresses of record.
CREATE TABLE addresses (
    game      INTEGER NOT NULL REFERENCES games,
    key       TEXT NOT NULL, -- the name in lower case; empty for the gamesmaster
    who       TEXT NOT NULL,
    address   TEXT NOT NULL COLLATE NOCASE,
    confirmed INTEGER NOT NULL DEFAULT 0,
    quiet     INTEGER NOT NULL DEFAULT 0,
    observes  INTEGER NOT NULL DEFAULT 0,
    password  TEXT,          -- an Argon2id hash
    trouble   TEXT,
    PRIMARY KEY (game, key)
) STRICT;

CREATE INDEX addresses_address ON addresses (address);

-- What a reply to each message that was sent may do.
CREATE TABLE replies (
    hash  TEXT PRIMARY KEY, -- SHA-256 of its code
    game  INTEGER NOT NULL,
    key   TEXT NOT NULL,
    reply TEXT NOT NULL,
    FOREIGN KEY (game, key) REFERENCES addresses ON DELETE CASCADE
) STRICT;

CREATE INDEX replies_address ON replies (game, key);

-- Messages whose sender is in doubt.
CREATE TABLE held (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    game  INTEGER NOT NULL REFERENCES games,
    claim TEXT NOT NULL
) STRICT;

CREATE INDEX held_game ON held (game);

-- Messages that have had their effect.
CREATE TABLE seen (hash TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT;
CREATE INDEX seen_at ON seen (at);

-- The last day's answers and wrong passwords, which are limited.
CREATE TABLE tallies (what TEXT NOT NULL, at INTEGER NOT NULL) STRICT;
CREATE INDEX tallies_what ON tallies (what, at);

-- Single facts: the site's own address, the key of its codes, and how far its mailbox is read.
CREATE TABLE post (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT;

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

-- Each of the last three columns is JSON.
CREATE TABLE zines (
    id      INTEGER PRIMARY KEY,
    key     TEXT NOT NULL UNIQUE,      -- the name as it is in paths
    zine    TEXT NOT NULL,             -- the settings, the games and the draft
    books   TEXT NOT NULL,             -- the subscribers and the ledger
    mailing TEXT NOT NULL DEFAULT '[]' -- who got the last issue
) STRICT;

CREATE TABLE editors (
    zine    INTEGER NOT NULL REFERENCES zines,
    account INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (zine, account)
) STRICT;

-- Those of the draft's articles.
CREATE TABLE pictures (
    zine    INTEGER NOT NULL REFERENCES zines,
    article INTEGER NOT NULL,
    key     TEXT NOT NULL,
    bytes   BLOB NOT NULL,
    PRIMARY KEY (zine, article, key)
) STRICT;

CREATE TABLE issues (
    id     INTEGER PRIMARY KEY,
    zine   INTEGER NOT NULL REFERENCES zines,
    number INTEGER NOT NULL,
    cover  TEXT NOT NULL,
    issue  TEXT NOT NULL,
    pdf    BLOB, -- absent after a withdrawal, until it is next wanted
    UNIQUE (zine, number)
) STRICT;

-- The maps and pictures of a published issue.
CREATE TABLE figures (
    issue INTEGER NOT NULL REFERENCES issues,
    name  TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (issue, name)
) STRICT;

-- The registry, in the order in which its games were entered.
CREATE TABLE records (
    id     INTEGER PRIMARY KEY,
    key    TEXT NOT NULL UNIQUE, -- the name in lower case
    slot   TEXT UNIQUE,          -- the kind, year and letters of its number
    game   INTEGER UNIQUE REFERENCES games,
    record TEXT NOT NULL
) STRICT;

-- Every slot that a game has ever had, so that none is issued twice.
CREATE TABLE numbers (slot TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The blocks of letters, the aliases, and the directory of zines.
CREATE TABLE registers (name TEXT PRIMARY KEY, list TEXT NOT NULL) STRICT;

-- Tournaments and polls.
CREATE TABLE contests (
    id        INTEGER PRIMARY KEY,
    kind      TEXT NOT NULL,
    key       TEXT NOT NULL,
    organizer INTEGER REFERENCES accounts,
    contest   TEXT NOT NULL,
    UNIQUE (kind, key)
) STRICT;

CREATE TABLE bourses (game INTEGER PRIMARY KEY REFERENCES games, bourse TEXT NOT NULL) STRICT;
