//! Opens a game.

use std::sync::Arc;

use chancery_desk::{Context, Desk, Founding, Settings};
use chancery_game::{Rulebook, Variant};
use chancery_notation::{Notation, SavedGame};
use chancery_store::Post;
use jiff::Timestamp;

use crate::{Caller, Done, Office, OfficeError, new_seed, require};

pub struct NewGame {
    pub name: String,
    pub notation: Arc<Notation>,
    pub founding: Founding,
    /// Anybody may sign up.
    pub is_open: bool,
}

impl NewGame {
    pub fn new(
        name: &str,
        variant: &Arc<Variant>,
        rulebook: Rulebook,
        settings: Settings,
    ) -> Done<Self> {
        Ok(Self {
            name: name.to_owned(),
            notation: Arc::new(Notation::new(variant.clone())),
            founding: Founding::new(rulebook, settings, new_seed()?),
            is_open: false,
        })
    }

    /// Makes it an orphan with the seasons of `saved`, and says where those differ from the rules.
    pub fn recover(
        &mut self,
        saved: &SavedGame,
    ) -> Result<Vec<String>, impl std::error::Error + Send + Sync + use<>> {
        let (founding, mut doubts) = (&mut self.founding, Vec::new());
        saved
            .replay(&self.notation, founding.rulebook.rules(), &mut doubts)
            .map(|(seasons, now)| {
                (founding.seasons, founding.position, founding.is_orphan) =
                    (seasons, Some(now), true);
                founding.victors = saved.victors(self.notation.variant());
                doubts
            })
    }
}

pub(super) fn checked_name(name: &str) -> Done<&str> {
    let name = name.trim();
    let is_plain = name
        .chars()
        .all(|letter| letter.is_alphanumeric() || " -_.".contains(letter));
    let fits = is_plain && name.starts_with(char::is_alphanumeric) && name.chars().count() <= 40;
    require(fits, OfficeError::BadName).map(|()| name)
}

impl Office {
    /// An account that opens a game is its gamesmaster, or its first player if it has none.
    pub fn create_game(&self, caller: &Caller, new: NewGame, now: Timestamp) -> Done<Desk> {
        caller.require_writer(None)?;
        self.writing(|| {
            match caller
                .account()
                .filter(|_| !new.founding.settings.gamesmaster)
            {
                Some(account) if new.founding.settings.practice.is_some() => {
                    self.open_practice(account, &account.id.to_string(), new, None, now)
                }
                Some(account) => self.open_to_play(account, new, now),
                None => caller
                    .require_host()
                    .and_then(|()| self.open_game(caller, new, now)),
            }
        })
    }

    pub(crate) fn open_game(&self, caller: &Caller, new: NewGame, now: Timestamp) -> Done<Desk> {
        let (desk, recorded) = Desk::open(
            checked_name(&new.name)?,
            new.notation,
            new.founding,
            Context::at(now),
        )?;
        self.add_game(caller, &desk, &recorded, now)?;
        self.store.set_open(&desk, new.is_open)?;
        Ok(desk)
    }

    pub(super) fn add_game(
        &self,
        caller: &Caller,
        desk: &Desk,
        recorded: &[chancery_desk::Recorded],
        now: Timestamp,
    ) -> Done {
        if let Some(taken) = self.store.game_name(desk.name())? {
            return Err(OfficeError::NameTaken(taken));
        }
        self.store.insert_game(desk)?;
        self.save(desk, recorded)?;
        caller.account().map_or(Ok(()), |account| {
            self.appoint(desk.name(), account, Post::Gamesmaster, now)
        })
    }
}
