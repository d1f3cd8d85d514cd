-- Letters by reader, and what each account is to be told. `src/upgrade.rs` fills `letters`.

-- A row for each reader of a letter: a player's id, or 0 for the staff. The words are in the entry.
-- `number` counts what that reader has had, so that a later player of a power learns nothing of earlier letters.
CREATE TABLE letters (
    game         INTEGER NOT NULL REFERENCES games,
    reader       INTEGER NOT NULL,
    conversation TEXT NOT NULL, -- the keys of its powers, joined by +
    number       INTEGER NOT NULL,
    entry        INTEGER NOT NULL,
    sender       TEXT NOT NULL, -- a power's key
    unread       INTEGER NOT NULL,
    written      INTEGER,       -- when, if this reader wrote it
    PRIMARY KEY (game, reader, conversation, number)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX letters_entry ON letters (game, reader, entry);
CREATE INDEX letters_unread ON letters (game, reader, conversation, number) WHERE unread;
CREATE INDEX letters_written ON letters (game, reader, written) WHERE written IS NOT NULL;
CREATE INDEX feed_entry ON feed (game, entry);

-- A power is muted, and not its player, which would tell whose a secret power is.
CREATE TABLE mutes (
    game   INTEGER NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    power  TEXT NOT NULL,
    PRIMARY KEY (game, player, power)
) STRICT, WITHOUT ROWID;

CREATE TABLE reported_letters (
    game     INTEGER NOT NULL REFERENCES games,
    number   INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    reporter INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    is_open  INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (game, number),
    UNIQUE (game, entry, reporter)
) STRICT;

-- The conversation whose further letters may still join this mail.
ALTER TABLE outbox ADD burst TEXT;

CREATE TABLE unwanted_notices (
    account INTEGER NOT NULL REFERENCES accounts,
    topic   TEXT NOT NULL,
    channel TEXT NOT NULL,
    PRIMARY KEY (account, topic, channel)
) STRICT, WITHOUT ROWID;

-- The address that an account gives to each of its games.
CREATE TABLE account_addresses (
    account INTEGER PRIMARY KEY REFERENCES accounts,
    address TEXT NOT NULL,
    code    TEXT -- SHA-256 of the code that confirms it; absent once it has
) STRICT;

-- Browsers that take Web Push. Each goes with the session that entered it.
CREATE TABLE devices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    session    INTEGER NOT NULL UNIQUE REFERENCES tokens ON DELETE CASCADE,
    endpoint   TEXT NOT NULL UNIQUE,
    public_key BLOB NOT NULL,
    auth       BLOB NOT NULL
) STRICT;

CREATE INDEX tokens_account ON tokens (account);

-- One row for each subject, so that what comes in a burst makes one push.
CREATE TABLE pushes (
    device   INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
    game     INTEGER NOT NULL REFERENCES games,
    subject  TEXT NOT NULL,
    entry    INTEGER NOT NULL, -- the latest on that subject
    due      INTEGER,          -- absent once it has gone
    rests    INTEGER NOT NULL DEFAULT 0, -- no other is due before this time
    attempts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (device, game, subject)
) STRICT, WITHOUT ROWID;

CREATE INDEX pushes_due ON pushes (due) WHERE due IS NOT NULL;
