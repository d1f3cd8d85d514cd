-- Games that members open, who may see a game, how often players miss, and kept sandboxes.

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
