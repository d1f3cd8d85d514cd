-- Format 2, before its rows are filled. `src/upgrade.rs` fills them, and `3-done.sql` drops what is left of format 1.

-- Everybody whom a game has ever known. Ids count from 1 in each game, and 0 stands for its gamesmaster.
CREATE TABLE players (
    game INTEGER NOT NULL REFERENCES games,
    id   INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (game, id)
) STRICT, WITHOUT ROWID;

-- `orders`, `results`, `press` or `letter`, so that those are found without reading the others.
ALTER TABLE entries ADD kind TEXT;
CREATE INDEX entries_kind ON entries (game, kind, number) WHERE kind IS NOT NULL;

-- Which entries each audience may follow: a player's id, 0 for the staff, or -1 for everybody.
-- `number` counts within the audience, so that no cursor tells how much has been hidden.
CREATE TABLE feed (
    game     INTEGER NOT NULL REFERENCES games,
    audience INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    PRIMARY KEY (game, audience, number),
    UNIQUE (game, audience, entry)
) STRICT, WITHOUT ROWID;

CREATE TABLE conversations (
    id     INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL REFERENCES games,
    powers TEXT NOT NULL, -- their keys, joined by +
    UNIQUE (game, powers)
) STRICT;

CREATE TABLE conversation_members (
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    player       INTEGER NOT NULL,
    read_to      INTEGER NOT NULL DEFAULT 0, -- the number of the last message that they have seen
    PRIMARY KEY (conversation, player)
) STRICT, WITHOUT ROWID;

-- The words are in the entry, and `feed` says who may read it.
CREATE TABLE messages (
    game         INTEGER NOT NULL REFERENCES games,
    entry        INTEGER NOT NULL,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number       INTEGER NOT NULL, -- from 1 in each conversation
    author       INTEGER NOT NULL,
    PRIMARY KEY (game, entry),
    UNIQUE (conversation, number)
) STRICT, WITHOUT ROWID;

-- The first answer to each form, for when it is sent again.
CREATE TABLE answers (
    key     TEXT PRIMARY KEY, -- SHA-256 of the form's key
    request TEXT NOT NULL,    -- SHA-256 of that key and the form
    account INTEGER REFERENCES accounts,
    at      INTEGER NOT NULL,
    sealed  BLOB              -- encrypted with that key; absent once it may no longer be shown
) STRICT;

CREATE INDEX answers_at ON answers (at);
CREATE INDEX answers_sealed ON answers (at) WHERE sealed IS NOT NULL;
CREATE INDEX answers_account ON answers (account);

-- Where each player's notifications go, on each channel.
CREATE TABLE subscriptions (
    game      INTEGER NOT NULL REFERENCES games,
    player    INTEGER NOT NULL,
    channel   TEXT NOT NULL,
    address   TEXT NOT NULL COLLATE NOCASE,
    confirmed INTEGER NOT NULL DEFAULT 0,
    quiet     INTEGER NOT NULL DEFAULT 0,
    observes  INTEGER NOT NULL DEFAULT 0,
    password  TEXT, -- an Argon2id hash
    trouble   TEXT,
    PRIMARY KEY (game, player, channel)
) STRICT;

CREATE INDEX subscriptions_address ON subscriptions (address);

ALTER TABLE outbox ADD channel TEXT NOT NULL DEFAULT 'mail';
ALTER TABLE outbox ADD player INTEGER;
ALTER TABLE outbox ADD subscriber TEXT;
ALTER TABLE outbox RENAME parcel TO content;
ALTER TABLE tokens ADD player INTEGER;
ALTER TABLE members ADD player INTEGER NOT NULL DEFAULT 0;

-- What a reply to each message that was sent may do.
CREATE TABLE reply_codes (
    hash   TEXT PRIMARY KEY, -- SHA-256 of its code
    game   INTEGER NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    reply  TEXT NOT NULL
) STRICT;

CREATE INDEX reply_codes_player ON reply_codes (game, player);

-- The names of format 1, in lower case, each with the id that it gets. The gamesmaster's is empty.
CREATE TEMP TABLE old_names (game INTEGER, key TEXT, player INTEGER, PRIMARY KEY (game, key));
