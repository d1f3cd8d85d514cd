//! The links that let somebody in, and what following one does.

use chancery_desk::{Person, Recipient};
use jiff::Timestamp;

use crate::tokens::Grant;
use crate::{AccessError, Account, Done, Office, Post, Purpose, Rank, Secret};

/// Who is following a link.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entrant<'a> {
    /// The account that they are signed in to.
    pub account: Option<&'a Account>,
    /// The name that they choose, where the link needs one and they have none.
    pub name: &'a str,
    pub password: Option<&'a str>,
}

#[derive(Clone, Debug)]
pub struct Admission {
    pub account: Account,
    /// The personal link of an account that has just been given its name.
    pub link: Option<Secret>,
    pub game: Option<String>,
}

impl Office {
    /// A link that makes the owner's account, unless there is one. Earlier links stop working.
    pub fn owner_link(&self, now: Timestamp) -> Done<Option<Secret>> {
        let is_owned = self.hosts()?.iter().any(|it| it.rank == Rank::Owner);
        let link = || self.reissue(Purpose::Owner, Grant::default(), now);
        (!is_owned).then(link).transpose()
    }

    /// A link that lets one person open games.
    pub fn host_link(&self, now: Timestamp) -> Done<Secret> {
        self.issue_token(Purpose::Host, Grant::default(), now)
    }

    pub fn revoke_host_links(&self) -> Done {
        self.withdraw(Purpose::Host, Grant::default())
    }

    pub(crate) fn grant<'a>(&self, game: &str, person: Option<&'a Person>) -> Done<Grant<'a>> {
        Ok(Grant {
            account: None,
            game: Some(self.game_id(game)?),
            person,
        })
    }

    /// Makes the game's one link for `purpose` and `person`. The one before it is revoked.
    pub fn game_link(
        &self,
        game: &str,
        purpose: Purpose,
        person: Option<&Person>,
        now: Timestamp,
    ) -> Done<Secret> {
        self.writing(|| {
            let grant = self.grant(game, person)?;
            if let (Purpose::Seat, Some(person)) = (purpose, person) {
                // A gamesmaster who plays may let somebody in, and may not take their place.
                if !self.is_outside(game, person)? {
                    self.desk(game)?.check_gamesmaster_sees_all()?;
                }
                // Whoever had the last link may have given an address.
                if self.made(purpose, grant)?.is_some() {
                    self.stop_mail(game, &Recipient::Person(person.clone()), now)?;
                }
            }
            self.reissue(purpose, grant, now)
        })
    }

    /// Whoever came in by a player's link is shut out with it.
    pub fn revoke_link(&self, game: &str, purpose: Purpose, person: Option<&Person>) -> Done {
        self.withdraw(purpose, self.grant(game, person)?)
    }

    /// The account of `entrant`, which is made or given its name if need be.
    pub fn named_account(&self, entrant: Entrant, now: Timestamp) -> Done<Admission> {
        let (account, link) = match entrant.account {
            Some(account) if account.rank > Rank::Guest => (account.clone(), None),
            guest => {
                let (account, link) = self.sign_up(&entrant.name.parse()?, guest, now)?;
                self.set_password(&account, entrant.password)?;
                (account, Some(link))
            }
        };
        let game = None;
        Ok(Admission {
            account,
            link,
            game,
        })
    }

    /// Does what the link is for.
    pub fn enter(&self, secret: &str, entrant: Entrant, now: Timestamp) -> Done<Admission> {
        self.writing(|| {
            let token = self.token(secret, now)?.ok_or(AccessError::DeadLink)?;
            let (account, link) = match (token.purpose, token.account, &token.game, &token.person) {
                (Purpose::Personal, Some(id), ..) => (self.account(id)?, None),
                (Purpose::Seat, _, Some(game), Some(person)) => {
                    let known = entrant.account.cloned();
                    let account = known.map_or_else(|| self.add_guest(person), Ok)?;
                    let desk = self.desk(game)?;
                    self.bind(&desk, &account, person, Some(token.id))?;
                    // A gamesmaster who plays has seen the link, so it works only once.
                    if desk.check_gamesmaster_sees_all().is_err() {
                        self.db
                            .execute("UPDATE tokens SET expires = 0 WHERE id = ?", [token.id])?;
                    }
                    (account, None)
                }
                (purpose, _, game, _) => {
                    let Admission { account, link, .. } = self.named_account(entrant, now)?;
                    self.confer(purpose, game.as_deref(), &account, now)?;
                    self.discard(secret)?;
                    (self.account(account.id)?, link)
                }
            };
            Ok(Admission {
                account,
                link,
                game: token.game,
            })
        })
    }

    fn confer(&self, purpose: Purpose, game: Option<&str>, to: &Account, now: Timestamp) -> Done {
        match (purpose, game) {
            (Purpose::Owner, _) => self.set_rank(to, Rank::Owner),
            (Purpose::Host, _) => self.set_rank(to, Rank::Host),
            (Purpose::Gamesmaster, Some(game)) => self.appoint(game, to, Post::Gamesmaster, now),
            (Purpose::Ombudsman, Some(game)) => self.appoint(game, to, Post::Ombudsman, now),
            _ => Err(AccessError::DeadLink.into()),
        }
    }
}
