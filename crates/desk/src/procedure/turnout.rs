//! Who sent their moves, for the figure that an account shows.

use chancery_game::Phase;
use chancery_judge::PhaseKind;

use crate::assignment::Assignment;
use crate::event::{Event, News, SeatNews};
use crate::{Desk, Player, Recorded};

/// One player, in one season of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turnout {
    Sent(Player, Phase),
    Missed(Player, Phase),
    /// The gamesmaster has struck that player's last miss.
    Excused(Player),
}

impl Desk {
    /// Whether its misses may count towards a figure that anybody can see.
    pub fn shows_turnout(&self) -> bool {
        !self.is_private() && (self.is_over() || !self.is_anonymous())
    }

    /// What `recorded` tells of it. This is the desk as it was before them. Secret powers never count.
    pub fn turnout(&self, recorded: &[Recorded]) -> Vec<Turnout> {
        let events = || recorded.iter().map(|recorded| &recorded.entry.event);
        // A correction judges a season that has been counted.
        let moves = events().find_map(|event| match event {
            Event::Judged(adjudication) if adjudication.before.phase() == self.phase() => {
                adjudication
                    .seasons
                    .iter()
                    .filter_map(|season| season.judged())
                    .find(|phase| phase.kind() == PhaseKind::Movement)
            }
            _ => None,
        });
        let of = |assignment: &Assignment| {
            let player = assignment
                .players()
                .last()
                .filter(|_| !assignment.secret)?
                .clone();
            let has = |is_meant: fn(&SeatNews) -> bool| {
                events().any(|event| {
                    matches!(event, Event::News(News::Of(power, news)) if assignment.powers.contains(power) && is_meant(news))
                })
            };
            if has(|news| *news == SeatNews::MissStruck) {
                return Some(Turnout::Excused(player));
            }
            let phase = moves?;
            match has(|news| {
                matches!(
                    news,
                    SeatNews::Missed { counts: true } | SeatNews::StandbySeated(_)
                )
            }) {
                true => Some(Turnout::Missed(player, phase)),
                false => {
                    let has_sent = assignment
                        .powers
                        .iter()
                        .any(|&power| self.has_ordered(power, &self.round()));
                    has_sent.then_some(Turnout::Sent(player, phase))
                }
            }
        };
        self.state.assignments.iter().filter_map(of).collect()
    }
}
