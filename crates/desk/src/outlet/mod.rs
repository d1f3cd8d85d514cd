//! All that is ever shown of a game. Each outlet is made for one [`Reader`].

mod bulletin;
mod correspondence;
mod doc;
mod end_game;
mod house_rules;
mod markup;
mod news;
mod notice;
mod order_form;
mod overview;
mod receipt;

use chancery_game::{Game, View, Viewer};
use chancery_judge::Power;

pub use self::bulletin::{Bulletin, CUT_MARK, PressItem, WITHDRAWN_MARK};
pub use self::correspondence::{Letter, Message, PendingPress};
pub use self::doc::{Block, Doc};
pub use self::end_game::{Career, EndGame, Fate, Lineup};
pub use self::markup::Markup;
pub use self::notice::{Notice, Recipient};
pub use self::order_form::{Part, Role, Sheet};
pub use self::overview::{Attendance, OpenProposal, Overview, Standing};
pub use self::receipt::{Complaint, Receipt, ReceiptPart};
use crate::berth::Berth;
use crate::{Desk, Person};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Reader {
    #[default]
    Spectator,
    Person(Person),
    /// Whoever runs this power, named or not.
    Power(Power),
    Gamesmaster,
}

impl Desk {
    /// What `reader` may see of the board.
    pub fn view(&self, reader: &Reader) -> View<'_> {
        self.game.view_for(self.viewer(reader))
    }

    /// The same, of the game at some other time.
    pub(crate) fn view_of<'a>(&self, game: &'a Game, reader: &Reader) -> View<'a> {
        // The end lifts the fog from the past too. Nothing else is secret in such a game.
        let mechanics = self.variant().mechanics();
        let lifted =
            self.is_over() && !mechanics.mines && self.variant().seat_plan().secret_powers() == 0;
        game.view_for(if lifted {
            Viewer::Gamesmaster
        } else {
            self.viewer(reader)
        })
    }

    fn viewer(&self, reader: &Reader) -> Viewer {
        match reader {
            Reader::Gamesmaster if self.sees_all(reader) => Viewer::Gamesmaster,
            Reader::Gamesmaster | Reader::Spectator => Viewer::Spectator,
            Reader::Power(power) => self.viewer_of(*power),
            Reader::Person(person) => {
                let berths = self.state.berths.iter();
                let own = berths.filter(|it| it.is_run_by(person) || it.standby() == Some(person));
                match own.min_by_key(|it| it.secret) {
                    Some(berth) if berth.holder() == Some(person) => self.viewer_of(berth.power()),
                    Some(berth) if berth.powers.len() > 1 => Viewer::Seat(berth.power()),
                    Some(berth) => Viewer::Power(berth.power()),
                    None => Viewer::Spectator,
                }
            }
        }
    }

    /// The whole seat, unless its powers have come into different hands.
    pub(crate) fn viewer_of(&self, power: Power) -> Viewer {
        let holder = |power| self.berth(power).ok().map(|it| (it.vacant, it.holder()));
        let seat = self.seat_of(power);
        match seat.is_ok_and(|it| it.powers().all(|it| holder(it) == holder(power))) {
            true => Viewer::Seat(power),
            false => Viewer::Power(power),
        }
    }

    pub fn sees_all(&self, reader: &Reader) -> bool {
        *reader == Reader::Gamesmaster && self.check_gamesmaster_sees_all().is_ok()
    }

    /// Whether `reader` is entitled to the secrets of the berth's player.
    fn is_privy(&self, reader: &Reader, berth: &Berth) -> bool {
        match reader {
            Reader::Spectator => false,
            Reader::Person(person) => berth.is_run_by(person),
            Reader::Power(power) => berth.powers.contains(power),
            Reader::Gamesmaster => self.sees_all(reader),
        }
    }

    /// Whether `reader` may be told who runs the berth.
    pub(crate) fn may_name(&self, reader: &Reader, berth: &Berth) -> bool {
        let needed = self.game.view().winners().contains(&berth.power());
        let is_public = match self.is_over() {
            true => !berth.secret || berth.revealed || needed,
            false => !berth.secret && !self.is_anonymous(),
        };
        is_public || self.is_privy(reader, berth)
    }

    fn power_names(&self, powers: &[Power]) -> String {
        chancery_notation::list(powers.iter().map(|&it| self.power_name(it)), "and")
    }

    /// All the public powers of the seat that `power` names.
    pub fn seat_name(&self, power: Power) -> String {
        let powers = self
            .berth(power)
            .map_or(vec![power], |it| it.powers.clone());
        Vec::from_iter(powers.iter().map(|&it| self.power_name(it))).join("/")
    }

    pub fn titles(&self, phases: &[chancery_game::Phase]) -> String {
        chancery_notation::list(phases.iter().map(|&it| self.title(it)), "and")
    }
}
