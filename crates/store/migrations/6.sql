-- Discord. Its ids are called snowflakes, and fit an integer.

CREATE TABLE discord_users (
    user      INTEGER PRIMARY KEY,
    account   INTEGER NOT NULL UNIQUE REFERENCES accounts,
    is_origin INTEGER NOT NULL -- the account was made for this user, and not linked to it by a code
) STRICT;

-- The games that the bot runs.
CREATE TABLE discord_games (
    game   INTEGER PRIMARY KEY REFERENCES games,
    server INTEGER NOT NULL,
    home   TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE discord_channels (
    id      INTEGER PRIMARY KEY,
    game    INTEGER NOT NULL REFERENCES games,
    channel TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX discord_channels_game ON discord_channels (game);

CREATE TABLE discord_webhooks (
    game    INTEGER PRIMARY KEY REFERENCES games,
    webhook TEXT NOT NULL -- JSON, with its secret
) STRICT;

-- What waits to be posted. An id is never used again, since Discord knows a repeat by it.
CREATE TABLE discord_posts (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game        INTEGER NOT NULL REFERENCES games,
    destination TEXT NOT NULL, -- JSON
    content     TEXT NOT NULL, -- JSON
    sent        INTEGER NOT NULL DEFAULT 0, -- how many of its messages have gone
    is_in_doubt INTEGER NOT NULL DEFAULT 0  -- the next was sent, and no answer came
) STRICT;

CREATE INDEX discord_posts_game ON discord_posts (game);
