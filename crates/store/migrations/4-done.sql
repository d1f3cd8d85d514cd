-- Carries over what had not been read, and drops the tables that `letters` replaces.
-- A letter whose mail is still waiting counts as unread, or that mail would be dropped.
UPDATE letters SET unread = unread AND (
    EXISTS (SELECT 1 FROM messages JOIN conversation_members members USING (conversation)
            WHERE messages.game = letters.game AND messages.entry = letters.entry AND player = reader AND messages.number > read_to)
    OR EXISTS (SELECT 1 FROM outbox WHERE outbox.game = letters.game AND player = reader AND outbox.entry = letters.entry));

DROP TABLE messages;
DROP TABLE conversation_members;
DROP TABLE conversations;
