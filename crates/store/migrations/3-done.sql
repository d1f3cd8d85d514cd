-- Puts ids where format 1 had names, and drops the names.
INSERT INTO old_names SELECT id, '', 0 FROM games;

INSERT INTO subscriptions
SELECT game, player, 'mail', address, confirmed, quiet, observes, password, trouble
FROM addresses JOIN old_names USING (game, key);

INSERT INTO reply_codes SELECT hash, game, player, reply FROM replies JOIN old_names USING (game, key);

UPDATE outbox SET player = old.player FROM old_names old WHERE old.game = outbox.game AND old.key = recipient;
UPDATE outbox SET subscriber = who ->> 'person' WHERE zine IS NOT NULL;
UPDATE tokens SET player = old.player FROM old_names old WHERE old.game = tokens.game AND old.key = tokens.key;
UPDATE members SET player = old.player FROM old_names old WHERE old.game = members.game AND old.key = members.key;

-- Format 1 did not know what had been read.
UPDATE conversation_members SET read_to = (SELECT max(number) FROM messages WHERE conversation = conversation_members.conversation);

DROP TABLE old_names;
DROP TABLE replies;
DROP TABLE addresses;
DROP INDEX outbox_game;
ALTER TABLE outbox DROP recipient;
ALTER TABLE outbox DROP who;
CREATE INDEX outbox_game ON outbox (game, player);
ALTER TABLE tokens DROP key;
ALTER TABLE tokens DROP person;
ALTER TABLE members DROP key;
ALTER TABLE members DROP person;
