//! No season is judged before the players' channels have been read.

use chancery_desk::{Desk, Stage};
use chancery_store::discord::Home;
use jiff::{SignedDuration, Timestamp};

use crate::{Done, Office};

/// The bot says every minute that it is keeping up. After so long a silence, it may not be.
const SILENCE: SignedDuration = SignedDuration::from_mins(3);

impl Office {
    /// Nothing, if no orders can come by Discord.
    fn listening_home(&self, desk: &Desk) -> Done<Option<Home>> {
        match self.discord_home(desk.name())? {
            Some(home) if *desk.stage() == Stage::Playing && self.discord_token()?.is_some() => {
                Ok(Some(home))
            }
            _ => Ok(None),
        }
    }

    /// No deadline after this is due.
    pub(crate) fn discord_heard(&self, desk: &Desk) -> Done<Option<Timestamp>> {
        Ok(self.listening_home(desk)?.map(|home| home.heard))
    }

    /// Whether the season could be judged, once the orders channels have been read again.
    pub fn awaits_discord(&self, desk: &Desk, now: Timestamp) -> Done<bool> {
        let heard = self.discord_heard(desk)?;
        let has_closed = desk
            .closing_time()
            .zip(heard)
            .is_some_and(|(closing, heard)| heard < closing && closing <= now);
        Ok(has_closed || self.awaits_reading(desk, heard)?)
    }

    /// Since when orders may have been written there and not read.
    pub(crate) fn discord_unread_since(
        &self,
        desk: &Desk,
        now: Timestamp,
    ) -> Done<Option<Timestamp>> {
        let has_passed = |home: &Home| {
            desk.deadline()
                .is_some_and(|deadline| home.watched < deadline && deadline <= now)
        };
        Ok(self
            .listening_home(desk)?
            .filter(|home| home.watched + SILENCE < now || has_passed(home))
            .map(|home| home.watched))
    }
}
