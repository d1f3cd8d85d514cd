-- Who played in each game on record, so that a player's page reads no other game.
CREATE TABLE record_players (
    key    TEXT NOT NULL, -- the name, folded
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (key, record)
) STRICT, WITHOUT ROWID;

CREATE INDEX record_players_record ON record_players (record);
