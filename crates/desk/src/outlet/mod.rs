//! All that is ever shown of a game. Each outlet is made for one [`Reader`].

mod alert;
mod bulletin;
mod chat;
mod correspondence;
mod edit;
mod end_game;
mod feed;
mod front_page;
mod house_rules;
mod news;
mod notice;
mod order_form;
mod overview;
mod receipt;

use chancery_game::{Game, View, Viewer};
use chancery_judge::Power;

pub use self::alert::Alert;
pub use self::bulletin::{Bulletin, PressItem, WITHDRAWN_MARK};
pub use self::chat::{ChatPost, Illustration};
pub use self::correspondence::{Letter, PendingPress, SentOrders};
pub use self::edit::Edited;
pub use self::end_game::{Career, EndGame, Fate, Lineup};
pub use self::feed::{Audience, Update};
pub use self::notice::{Notice, Recipient};
pub use self::order_form::{Part, Role, Sheet};
pub use self::overview::{Attendance, OpenProposal, Overview, Standing, WaitingFor};
pub use self::receipt::{Complaint, Receipt, ReceiptPart};
use crate::assignment::Assignment;
use crate::{Desk, Player};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Reader {
    #[default]
    Spectator,
    Player(Player),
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
            Reader::Player(person) => {
                let assignments = self.state.assignments.iter();
                let own = assignments.filter(|assignment| {
                    assignment.is_run_by(person) || assignment.standby() == Some(person)
                });
                match own.min_by_key(|assignment| assignment.secret) {
                    Some(assignment) if assignment.holder() == Some(person) => {
                        self.viewer_of(assignment.power())
                    }
                    Some(assignment) if assignment.powers.len() > 1 => {
                        Viewer::Seat(assignment.power())
                    }
                    Some(assignment) => Viewer::Power(assignment.power()),
                    None => Viewer::Spectator,
                }
            }
        }
    }

    /// The whole seat, unless its powers have come into different hands.
    pub(crate) fn viewer_of(&self, power: Power) -> Viewer {
        let holder = |power| {
            self.assignment(power)
                .ok()
                .map(|assignment| (assignment.vacant, assignment.holder()))
        };
        let seat = self.seat_of(power);
        match seat.is_ok_and(|seat| seat.powers().all(|other| holder(other) == holder(power))) {
            true => Viewer::Seat(power),
            false => Viewer::Power(power),
        }
    }

    pub fn sees_all(&self, reader: &Reader) -> bool {
        *reader == Reader::Gamesmaster && self.check_gamesmaster_sees_all().is_ok()
    }

    /// Whether `reader` is entitled to the secrets of the assignment's player.
    fn is_privy(&self, reader: &Reader, assignment: &Assignment) -> bool {
        match reader {
            Reader::Spectator => false,
            Reader::Player(person) => assignment.is_run_by(person),
            Reader::Power(power) => assignment.powers.contains(power),
            Reader::Gamesmaster => self.sees_all(reader),
        }
    }

    /// Whether `reader` may be told who runs the assignment.
    pub(crate) fn may_name(&self, reader: &Reader, assignment: &Assignment) -> bool {
        let needed = self.game.view().winners().contains(&assignment.power());
        let is_public = match self.is_over() {
            true => !assignment.secret || assignment.revealed || needed,
            false => !assignment.secret && !self.is_anonymous(),
        };
        is_public || self.is_privy(reader, assignment)
    }

    fn power_names(&self, powers: &[Power]) -> String {
        chancery_document::list(powers.iter().map(|&it| self.power_name(it)), "and")
    }

    /// All the public powers of the seat that `power` names.
    pub fn seat_name(&self, power: Power) -> String {
        let powers = self
            .assignment(power)
            .map_or(vec![power], |assignment| assignment.powers.clone());
        Vec::from_iter(powers.iter().map(|&it| self.power_name(it))).join("/")
    }

    pub fn titles(&self, phases: &[chancery_game::Phase]) -> String {
        chancery_document::list(phases.iter().map(|&it| self.title(it)), "and")
    }
}
