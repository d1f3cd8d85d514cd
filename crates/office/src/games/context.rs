//! One game, as one caller comes to it.

use chancery_desk::{Actor, Desk, Overview, Part, Reader, Recipient, Role};
use chancery_game::View;
use chancery_judge::Power;
use chancery_store::{Place, Post, StoreError};
use jiff::Timestamp;

use crate::{AccessError, Caller, Done, Office, require};

/// Its methods in `queries/` give only what the caller may know.
#[derive(Clone)]
pub struct GameContext<'a> {
    pub(crate) office: &'a Office,
    pub(crate) caller: Caller,
    pub(crate) now: Timestamp,
    pub desk: Desk,
    pub place: Place,
    /// For whom the desk's pages are to be made.
    pub reader: Reader,
}

impl Office {
    /// To an outsider, a private game is one that does not exist.
    pub fn game(&self, caller: &Caller, name: &str, now: Timestamp) -> Done<GameContext<'_>> {
        self.game_by_invitation(caller, name, None, now)
    }

    /// The same, but a private game also opens to whoever has its `invitation`.
    pub fn game_by_invitation(
        &self,
        caller: &Caller,
        name: &str,
        invitation: Option<&str>,
        now: Timestamp,
    ) -> Done<GameContext<'_>> {
        let game = self.any_game(caller, name, now)?;
        require(
            game.may_see() || game.is_invitation(invitation)?,
            StoreError::NoSuchGame(name.to_owned()),
        )?;
        Ok(game)
    }

    pub(crate) fn any_game(
        &self,
        caller: &Caller,
        name: &str,
        now: Timestamp,
    ) -> Done<GameContext<'_>> {
        let (desk, as_gamesmaster) = (
            self.desk(name)?,
            Place {
                player: None,
                post: Some(Post::Gamesmaster),
            },
        );
        let place = match caller {
            Caller::Stranger => Place::default(),
            Caller::LimitedKey(..) if !caller.reaches(desk.name()) => Place::default(),
            Caller::Account(account) | Caller::LimitedKey(account, _) => {
                self.store.place(name, account.id)?
            }
            Caller::Correspondent(Recipient::Player(player)) => Place {
                player: Some(player.clone()),
                post: None,
            },
            Caller::Correspondent(Recipient::Gamesmaster) | Caller::Operator => as_gamesmaster,
        };
        let reader = match (&place.player, place.post) {
            (_, Some(_)) if desk.sees_all(&Reader::Gamesmaster) => Reader::Gamesmaster,
            (Some(player), _) => Reader::Player(player.clone()),
            (None, Some(_)) => Reader::Gamesmaster,
            (None, None) => Reader::Spectator,
        };
        Ok(GameContext {
            office: self,
            caller: caller.clone(),
            now,
            desk,
            place,
            reader,
        })
    }

    pub(crate) fn desk(&self, name: &str) -> Done<Desk> {
        let desk = self.store.desk(name)?;
        Ok(match self.store.gamesmaster_as_player(name)? {
            Some(player) => desk.with_gamesmaster_as(&player),
            None => desk,
        })
    }
}

impl GameContext<'_> {
    pub fn name(&self) -> &str {
        self.desk.name()
    }

    /// Whether they may see the game with no invitation. A correspondent has an address in it, which an outsider cannot keep.
    pub fn may_see(&self) -> bool {
        !self.desk.is_private()
            || self.has_part()
            || matches!(self.caller, Caller::Correspondent(_))
    }

    /// Unlike an insider, this is nobody who has only watched, or has left the waiting list.
    pub fn has_part(&self) -> bool {
        self.place.post.is_some()
            || self
                .place
                .player
                .as_ref()
                .is_some_and(|player| self.desk.includes(player))
    }

    /// The same game through other eyes. Anybody may look as a spectator, and staff who see all as one power.
    pub fn seen_by(&self, reader: Reader) -> Done<Self> {
        let may = match &reader {
            _ if reader == self.reader || matches!(self.caller, Caller::Operator) => true,
            Reader::Spectator => true,
            Reader::Gamesmaster => self.place.post.is_some(),
            Reader::Power(_) | Reader::Player(_) => self.desk.sees_all(&self.reader),
        };
        require(
            may,
            AccessError::OnlyFor("those who may see all of this game"),
        )?;
        Ok(Self {
            reader,
            ..self.clone()
        })
    }

    /// What is passed on gets read by anybody.
    pub fn in_public(&self) -> Self {
        Self {
            reader: Reader::Spectator,
            ..self.clone()
        }
    }

    pub fn is_gamesmaster(&self) -> bool {
        self.place.post == Some(Post::Gamesmaster)
    }

    pub fn is_insider(&self) -> bool {
        self.place != Place::default()
    }

    /// Whether they may do anything in the game. An ombudsman only reads.
    pub fn may_act(&self) -> bool {
        self.is_gamesmaster() || self.place.player.is_some()
    }

    /// Whether the game's secrets are open to its staff.
    pub fn staff_see_all(&self) -> bool {
        self.desk.sees_all(&Reader::Gamesmaster)
    }

    pub fn view(&self) -> View<'_> {
        self.desk.view(&self.reader)
    }

    pub fn overview(&self) -> Overview {
        self.desk.overview(&self.reader)
    }

    /// The powers that they may order for.
    pub fn parts(&self) -> Vec<Part> {
        match self.may_act() {
            true => self.desk.parts(&self.reader),
            false => Vec::new(),
        }
    }

    /// Those of them that they play, and do not only stand in for.
    pub fn own_powers(&self) -> Vec<Power> {
        let own = self
            .parts()
            .into_iter()
            .filter(|part| part.role == Role::Player);
        own.map(|part| part.power).collect()
    }

    /// Whom they act as. A gamesmaster who plays acts as a player, unless `as_gamesmaster`.
    pub(crate) fn actor(&self, as_gamesmaster: bool) -> Option<Actor> {
        match self.is_gamesmaster() && (as_gamesmaster || self.reader == Reader::Gamesmaster) {
            true => Some(Actor::Gamesmaster),
            false => self.place.player.clone().map(Actor::Player),
        }
    }

    /// Whose mail is theirs. A gamesmaster who plays has the player's here.
    pub(crate) fn recipient(&self) -> Recipient {
        self.place
            .player
            .clone()
            .map_or(Recipient::Gamesmaster, Recipient::Player)
    }
}
