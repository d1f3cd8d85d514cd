//! What passes between a zine and the games that it carries.

use chancery_desk::{
    Actor, Carrier, Command, Desk, Event, Name, News, Player, Reader, Recipient, Recorded, Request,
    Role,
};
use chancery_store::StoreError;
use chancery_zine::Zine;
use jiff::Timestamp;

use crate::{Done, Office};

impl Office {
    /// It must be possible to take a damaged game out, and to go on with the others.
    pub(crate) fn set_carrier(&self, game: &str, carrier: Option<Carrier>, now: Timestamp) -> Done {
        self.run_unless_damaged(
            game,
            Request::new(Actor::Gamesmaster, Command::Carry(carrier.map(Box::new))),
            now,
        )
    }

    pub(super) fn tell_games(&self, before: &Zine, zine: &Zine, now: Timestamp) -> Done {
        for dropped in before
            .games()
            .iter()
            .filter(|listing| zine.listed(&listing.game).is_err())
        {
            self.store.set_zine_of(&dropped.game, None)?;
            self.set_carrier(&dropped.game, None, now)?;
        }
        let is_changed = before.carrier() != zine.carrier();
        for listing in zine
            .games()
            .iter()
            .filter(|listing| is_changed || before.listed(&listing.game).is_err())
        {
            self.store.set_zine_of(&listing.game, Some(zine.name()))?;
            self.set_carrier(&listing.game, Some(zine.carrier()), now)?;
        }
        Ok(())
    }

    /// A damaged zine must not stop its games.
    fn sound_zine_of(&self, desk: &Desk) -> Done<Option<Zine>> {
        match desk.carrier().map(|_| self.store.zine_of(desk.name())) {
            None | Some(Err(StoreError::DamagedZine(_))) => Ok(None),
            Some(zine) => Ok(zine?),
        }
    }

    pub(crate) fn pool(&self, desk: &Desk) -> Done<Vec<Name>> {
        Ok(self
            .sound_zine_of(desk)?
            .map(|zine| zine.standbys().to_vec())
            .unwrap_or_default())
    }

    /// Does in the zines what a game's new entries call for.
    pub(crate) fn tell_zines(&self, desk: &Desk, recorded: &[Recorded]) -> Done {
        let zine = self.sound_zine_of(desk)?;
        for Recorded { entry, notices } in recorded {
            if let Event::PressWithdrawn { number } = entry.event {
                self.store
                    .amend_issues(None, |issue| issue.withdraw_press(desk.name(), number))?;
            }
            if let Event::News(News::Erratum { phase, reason }) = &entry.event {
                let next = zine
                    .as_ref()
                    .map(|zine| format!("in {} {}", zine.name(), zine.number()));
                let place = next.unwrap_or("on the game's own pages".to_owned());
                let (season, reason) = (desk.title(*phase), reason.trim_end_matches('.'));
                let erratum = format!("{season}: {reason}. The correction is {place}.");
                self.store.amend_issues(None, |issue| {
                    issue.mark_corrected(desk.name(), &season, &erratum)
                })?;
            }
            for (zine, player) in notices
                .iter()
                .filter_map(|notice| zine.as_ref().zip(notice.to.person()))
            {
                self.invite_from_pool(zine, desk, player, entry.at)?;
            }
        }
        Ok(())
    }

    /// A standby from the pool is a stranger to the game, and the zine may know their address.
    fn invite_from_pool(&self, zine: &Zine, desk: &Desk, player: &Player, now: Timestamp) -> Done {
        let is_called = || {
            desk.parts(&Reader::Player(player.clone()))
                .iter()
                .any(|part| part.role == Role::Standby)
        };
        if !(zine.standbys().contains(&player.name)
            && is_called()
            && self.is_outside(desk.name(), player)?)
        {
            return Ok(());
        }
        let books = self.store.books(zine.name()).ok();
        let address = books.and_then(|books| books.subscriber(&player.name).ok()?.email.clone());
        address.map_or(Ok(()), |address| {
            self.invite(desk, &Recipient::Player(player.clone()), &address, now)
        })
    }
}
