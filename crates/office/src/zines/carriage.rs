//! What passes between a zine and the games that it carries.

use chancery_desk::{
    Actor, Carrier, Command, Desk, Event, News, Person, Reader, Recipient, Recorded, Request, Role,
};
use chancery_zine::Zine;
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use crate::{Done, Office, OfficeError};

impl Office {
    /// The zine that carries `game`, if one does.
    pub fn zine_of(&self, game: &str) -> Done<Option<Zine>> {
        let query = "SELECT zines.key FROM zines JOIN games ON games.zine = zines.id
                     WHERE games.key = ?";
        let mut query = self.db.prepare_cached(query)?;
        let key = query.query_row([game.trim().to_lowercase()], |row| row.get::<_, String>(0));
        key.optional()?.map(|it| self.zine(&it)).transpose()
    }

    /// The games that are not over, and are in no zine.
    pub fn uncarried(&self) -> Done<Vec<String>> {
        let query = "SELECT name FROM games
                     WHERE zine IS NULL AND stage != 'ended' AND trouble IS NULL ORDER BY key";
        let mut query = self.db.prepare(query)?;
        Ok(query
            .query_map([], |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    /// Gives the game's name as it is written.
    pub fn carry(&self, zine: &str, game: &str, now: Timestamp) -> Done<String> {
        self.writing(|| {
            let desk = self.desk(game)?;
            match self
                .zine_of(game)?
                .filter(|it| it.slug() != chancery_zine::slug(zine))
            {
                Some(other) => Err(OfficeError::Carried {
                    game: desk.name().to_owned(),
                    zine: other.name().to_owned(),
                }),
                None => self.edit_zine(zine, now, |it| it.carry(&desk)),
            }?;
            Ok(desk.name().to_owned())
        })
    }

    pub(crate) fn set_carrier(&self, game: &str, carrier: Option<Carrier>, now: Timestamp) -> Done {
        let request = Request::new(Actor::Gamesmaster, Command::Carry(carrier.map(Box::new)));
        match self.act(game, request, now) {
            // It must be possible to take a damaged game out, and to go on with the others.
            Ok(_) | Err(OfficeError::Broken { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    pub(super) fn tell_games(&self, id: i64, before: &Zine, zine: &Zine, now: Timestamp) -> Done {
        let has = |zine: &Zine, game: &str| zine.games().iter().any(|it| it.game == game);
        let query = "UPDATE games SET zine = ? WHERE name = ?";
        for dropped in before.games().iter().filter(|it| !has(zine, &it.game)) {
            self.db.execute(query, (None::<i64>, &dropped.game))?;
            self.set_carrier(&dropped.game, None, now)?;
        }
        let is_changed = before.carrier() != zine.carrier();
        for listing in zine
            .games()
            .iter()
            .filter(|it| is_changed || !has(before, &it.game))
        {
            self.db.execute(query, (id, &listing.game))?;
            self.set_carrier(&listing.game, Some(zine.carrier()), now)?;
        }
        Ok(())
    }

    pub(crate) fn pool(&self, desk: &Desk) -> Done<Vec<Person>> {
        let zine = desk.carrier().map(|_| self.zine_of(desk.name()));
        match zine {
            // A damaged zine must not stop its games.
            None | Some(Err(OfficeError::BrokenZine(_))) => Ok(Vec::new()),
            Some(zine) => Ok(zine?.map(|it| it.standbys().to_vec()).unwrap_or_default()),
        }
    }

    /// Does in the zines what `recorded` calls for.
    pub(crate) fn follow_up(&self, desk: &Desk, recorded: &Recorded, pool: &[Person]) -> Done {
        if let Event::PressWithdrawn { number } = recorded.entry.event {
            self.amend_issues(None, |it| it.withdraw_press(desk.name(), number))?;
        }
        if let Event::News(News::Erratum { phase, reason }) = &recorded.entry.event {
            let next = desk.carrier().and_then(|_| self.zine_of(desk.name()).ok()?);
            let place = next.map_or("on the game's own pages".to_owned(), |it| {
                format!("in {} {}", it.name(), it.number())
            });
            let (season, reason) = (desk.title(*phase), reason.trim_end_matches('.'));
            let erratum = format!("{season}: {reason}. The correction is {place}.");
            self.amend_issues(None, |it| it.mark_corrected(desk.name(), &season, &erratum))?;
        }
        let told = recorded.notices.iter().filter_map(|it| it.to.person());
        for person in told.filter(|it| pool.contains(it)) {
            let parts = desk.parts(&Reader::Person(person.clone()));
            if parts.iter().any(|it| it.role == Role::Standby) {
                self.invite_from_pool(desk, person, recorded.entry.at)?;
            }
        }
        Ok(())
    }

    /// A standby from the pool is a stranger to the game, and the zine may know their address.
    fn invite_from_pool(&self, desk: &Desk, person: &Person, now: Timestamp) -> Done {
        let (game, who) = (desk.name(), Recipient::Person(person.clone()));
        let is_known = self.correspondent(game, &who)?.is_some() || self.holders(game, person)? > 0;
        let books = self
            .zine_of(game)?
            .and_then(|it| self.books(it.name()).ok());
        let email = books.and_then(|it| it.subscriber(person).ok()?.email.clone());
        match email.filter(|_| !is_known) {
            Some(address) => self.invite_by_mail(game, &who, &address, now),
            None => Ok(()),
        }
    }
}
