//! Which account is which person of a game, and who runs it.
//!
//! A name in a game belongs to that game alone. Nobody gets a seat by choosing a name, and a
//! gamesmaster's link opens no other game.

use chancery_desk::{Actor, Command, Desk, Person, Recipient, Request};
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use crate::games::{fingerprint, to_json};
use crate::{AccessError, Account, Done, Office, Outcome, Purpose, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Post {
    Gamesmaster,
    /// Reads all that the gamesmaster does, and changes nothing.
    Ombudsman,
}

impl Post {
    pub fn purpose(self) -> Purpose {
        match self {
            Self::Gamesmaster => Purpose::Gamesmaster,
            Self::Ombudsman => Purpose::Ombudsman,
        }
    }

    pub fn name(self) -> &'static str {
        self.purpose().name()
    }

    fn named(name: &str) -> Option<Self> {
        let mut posts = [Self::Gamesmaster, Self::Ombudsman].into_iter();
        posts.find(|it| it.name() == name)
    }
}

/// What one account is to one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub person: Option<Person>,
    pub post: Option<Post>,
}

/// One term in a post. These are public, so that nobody can read a game's secrets unseen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: String,
    pub post: Post,
    pub since: Timestamp,
    pub until: Option<Timestamp>,
}

impl Office {
    pub(crate) fn game_id(&self, name: &str) -> Done<i64> {
        let mut query = self
            .db
            .prepare_cached("SELECT id FROM games WHERE key = ?")?;
        let id = query.query_row([name.trim().to_lowercase()], |row| row.get(0));
        (id.optional()?).ok_or_else(|| crate::OfficeError::NoSuchGame(name.to_owned()))
    }

    pub fn place(&self, game: &str, account: &Account) -> Done<Place> {
        let query = "SELECT (SELECT person FROM members WHERE game = ?1 AND account = ?2),
                            (SELECT post FROM staff WHERE game = ?1 AND account = ?2 AND until IS NULL)";
        let (person, post): (Option<String>, Option<String>) = (self.db.prepare_cached(query)?)
            .query_row((self.game_id(game)?, account.id), |row| row.try_into())?;
        Ok(Place {
            person: person.map(|it| it.parse()).transpose()?,
            post: post.as_deref().and_then(Post::named),
        })
    }

    /// What the game's gamesmaster is called in it, if anything.
    pub(crate) fn name_of_gamesmaster(&self, game: i64) -> Done<Option<Person>> {
        let query = "SELECT person FROM staff JOIN members USING (game, account)
                     WHERE game = ? AND post = 'gamesmaster' AND until IS NULL";
        let name = self
            .db
            .prepare_cached(query)?
            .query_row([game], |row| row.get::<_, String>(0));
        Ok(name.optional()?.map(|it| it.parse()).transpose()?)
    }

    /// The games in which the account has a name or a post.
    pub fn games_of(&self, account: &Account) -> Done<Vec<String>> {
        let query = "SELECT name FROM games WHERE id IN (
                         SELECT game FROM members WHERE account = ?1
                         UNION SELECT game FROM staff WHERE account = ?1 AND until IS NULL)
                     ORDER BY key";
        let mut query = self.db.prepare_cached(query)?;
        let names = query.query_map([account.id], |row| row.get(0))?;
        Ok(names.collect::<Result<_, _>>()?)
    }

    /// Everybody who has held a post in the game, the latest first.
    pub fn staff(&self, game: &str) -> Done<Vec<Term>> {
        let query = "SELECT name, post, since, until FROM staff JOIN accounts ON account = id
                     WHERE game = ? ORDER BY staff.rowid DESC";
        let mut query = self.db.prepare_cached(query)?;
        let terms = query.query_map([self.game_id(game)?], |row| {
            let (name, post, since, until): (_, String, i64, Option<i64>) = row.try_into()?;
            let moment = |it| Timestamp::from_second(it).unwrap_or_default();
            Ok(Post::named(&post).map(|post| Term {
                name,
                post,
                since: moment(since),
                until: until.map(moment),
            }))
        })?;
        Ok(terms
            .filter_map(Result::transpose)
            .collect::<Result<_, _>>()?)
    }

    /// Puts `account` in the post, in place of whoever held it.
    pub fn appoint(&self, game: &str, account: &Account, post: Post, now: Timestamp) -> Done {
        self.writing(|| {
            let (desk, place) = (self.desk(game)?, self.place(game, account)?);
            let plays = place.person.is_some_and(|it| desk.people().contains(&it));
            if plays && !desk.is_over() && !may_play(&desk, post) {
                return Err(AccessError::Plays(post.name()).into());
            }
            if (place.post, post) == (Some(Post::Gamesmaster), Post::Ombudsman) {
                return Err(AccessError::Holds(Post::Gamesmaster.name()).into());
            }
            let (id, now) = (self.game_id(game)?, now.as_second());
            let query = "UPDATE staff SET until = ?
                         WHERE game = ? AND until IS NULL AND (post = ? OR account = ?)";
            self.db.execute(query, (now, id, post.name(), account.id))?;
            let query = "INSERT INTO staff (game, account, post, since) VALUES (?, ?, ?, ?)";
            self.db.execute(query, (id, account.id, post.name(), now))?;
            // The last gamesmaster has seen these links. Those who came in by them stay.
            if post == Post::Gamesmaster {
                let query =
                    "UPDATE tokens SET expires = 0 WHERE game = ? AND purpose != 'password'";
                self.db.execute(query, [id])?;
                self.remove_address(game, &Recipient::Gamesmaster)?;
            }
            Ok(())
        })
    }

    pub fn dismiss_ombudsman(&self, game: &str, now: Timestamp) -> Done {
        self.writing(|| {
            let query = "UPDATE staff SET until = ?
                         WHERE game = ? AND until IS NULL AND post = 'ombudsman'";
            (self.db).execute(query, (now.as_second(), self.game_id(game)?))?;
            self.revoke_link(game, Purpose::Ombudsman, None)
        })
    }

    /// Lets `account` be `person`, for as long as `link` lasts.
    pub(crate) fn bind(
        &self,
        desk: &Desk,
        account: &Account,
        person: &Person,
        link: Option<i64>,
    ) -> Done {
        let place = self.place(desk.name(), account)?;
        if let Some(post) = place.post.filter(|&it| !may_play(desk, it)) {
            return Err(AccessError::Holds(post.name()).into());
        }
        match place.person {
            Some(known) if known == *person => Ok(()),
            Some(other) if desk.knows(&other) || desk.people().contains(&other) => {
                Err(AccessError::KnownAs(other).into())
            }
            _ => {
                let query = "INSERT OR REPLACE INTO members (game, account, key, person, link)
                             VALUES (?, ?, ?, ?, ?)";
                let game = self.game_id(desk.name())?;
                (self.db).execute(query, (game, account.id, person.key(), person.name(), link))?;
                Ok(())
            }
        }
    }

    /// The account's name in the game. A newcomer is given one that the game has never used.
    pub fn name_in(&self, game: &str, account: &Account) -> Done<Person> {
        let person = match self.place(game, account)?.person {
            Some(person) => person,
            None if account.rank == Rank::Guest => return Err(AccessError::Guest.into()),
            None => self.unused_name(game, &account.name)?,
        };
        self.bind(&self.desk(game)?, account, &person, None)?;
        Ok(person)
    }

    /// Carries out a command of somebody who may be a newcomer.
    pub fn enrol(
        &self,
        game: &str,
        account: &Account,
        command: impl FnOnce(Person) -> Command,
        now: Timestamp,
    ) -> Done<Outcome> {
        self.writing(|| {
            let person = self.name_in(game, account)?;
            let request = Request::new(Actor::Person(person.clone()), command(person));
            self.act(game, request, now)
        })
    }

    /// The whole history is searched, since a past substitute's letters stay under that name.
    pub fn unused_name(&self, game: &str, wish: &Person) -> Done<Person> {
        let query = "SELECT entry FROM entries WHERE game = ?1
                     UNION ALL SELECT json_quote(person) FROM members WHERE game = ?1
                     UNION ALL SELECT json_quote(person) FROM tokens WHERE game = ?1
                     UNION ALL SELECT json_quote(value ->> 'name')
                         FROM bourses, json_each(bourse, '$.traders') WHERE game = ?1
                     UNION ALL SELECT who FROM addresses WHERE game = ?1";
        let mut query = self.db.prepare(query)?;
        let texts = query.query_map([self.game_id(game)?], |row| row.get::<_, String>(0))?;
        let past = texts.collect::<Result<String, _>>()?.to_lowercase();
        let stem: String = wish.name().chars().take(70).collect();
        let (mut person, mut number) = (wish.clone(), 1);
        // Where the players are unknown, a number that only some got would confirm a guessed name.
        let desk = self.desk(game)?;
        // The first entry has the game's secret seed.
        let salt = to_json(&self.entry(&desk, 0)?) + &wish.key();
        let lot = |after: u32| {
            1000 + u32::from_str_radix(&fingerprint(&format!("{salt}{after}"))[..6], 16)
                .unwrap_or_default()
                % 9000
        };
        while past.contains(&to_json(&person.key())) || (desk.is_anonymous() && number == 1) {
            number = if desk.is_anonymous() {
                lot(number)
            } else {
                number + 1
            };
            person = format!("{stem} ({number})").parse()?;
        }
        Ok(person)
    }

    /// How many accounts can act as `person`.
    pub fn holders(&self, game: &str, person: &Person) -> Done<u32> {
        let query = "SELECT count(*) FROM members WHERE game = ? AND key = ?";
        let key = (self.game_id(game)?, person.key());
        Ok(self.db.query_row(query, key, |row| row.get(0))?)
    }

    /// Whether `person` has no way into the game yet, by the site or by mail.
    pub fn is_outside(&self, game: &str, person: &Person) -> Done<bool> {
        let address = self.correspondent(game, &Recipient::Person(person.clone()))?;
        Ok(address.is_none() && self.holders(game, person)? == 0)
    }

    /// Revokes the link of `person`, and shuts out every account and address that could act as
    /// them.
    pub fn shut_out(&self, game: &str, person: &Person) -> Done {
        self.writing(|| {
            // A gamesmaster who plays could then take the seat herself.
            self.desk(game)?.check_gamesmaster_sees_all()?;
            let query = "DELETE FROM members WHERE game = ? AND key = ?";
            self.db
                .execute(query, (self.game_id(game)?, person.key()))?;
            self.remove_address(game, &Recipient::Person(person.clone()))?;
            self.revoke_link(game, Purpose::Seat, Some(person))
        })
    }
}

fn may_play(desk: &Desk, post: Post) -> bool {
    post == Post::Gamesmaster && desk.settings().gamesmaster_plays
}
