//! The gamesmaster's notes, in words.

use chancery_document::list;
use chancery_judge::Power;

use super::Reader;
use crate::event::{Cause, Ending, Motion, News, SeatNews};
use crate::{Desk, Entry, Event, Player};

impl Desk {
    fn who_resumes(&self) -> &'static str {
        if self.settings().gamesmaster {
            "its gamesmaster resumes it"
        } else {
            "its players vote to resume it"
        }
    }

    pub(super) fn restoration_words(&self) -> String {
        format!(
            "The game has been restored from a backup, and is paused until {}. Orders that were sent after the backup must be sent again.",
            self.who_resumes()
        )
    }

    /// One sentence for the gamesmaster, if `entry` is worth one.
    pub fn headline(&self, entry: &Entry) -> Option<String> {
        let (reader, zone) = (Reader::Gamesmaster, &self.settings().time_zone);
        Some(match &entry.event {
            Event::Started { .. } => "The game has started.".to_owned(),
            Event::Judged(adjudication) => {
                let phases: Vec<_> = adjudication
                    .seasons
                    .iter()
                    .filter_map(|snapshot| snapshot.judged())
                    .collect();
                format!("Judged {}.", self.titles(&phases))
            }
            Event::Scheduled { deadline, cause } => {
                let why = if *cause == Cause::Grace {
                    "The deadline was noticed late. "
                } else {
                    ""
                };
                format!("{why}The next deadline is {}.", zone.words((*deadline)?))
            }
            Event::Reminded { powers } if !powers.is_empty() => {
                "Reminded those with no orders.".to_owned()
            }
            Event::LastCall { until, .. } => {
                format!("Made a last call, until {}.", zone.words(*until))
            }
            Event::Held(_) => format!("Waiting for {}.", self.overview(&reader).waiting?),
            Event::Restored => self.restoration_words(),
            Event::Closed => format!("{}.", self.closure()?),
            Event::Ended(ending) => format!("The game is over. {}", self.ending_words(ending)),
            Event::News(news) => return self.news_words(news, &reader),
            _ => return None,
        })
    }

    /// How the season's last vote on the clock came out, unless something has been proposed since.
    pub fn last_clock_vote(&self) -> Option<String> {
        let last = self
            .state
            .news
            .iter()
            .rfind(|news| matches!(news, News::Proposed { .. } | News::VoteCounted { .. }))?;
        matches!(last, News::VoteCounted { motion, .. } if !motion.ends_the_game())
            .then(|| self.news_words(last, &Reader::Spectator))?
    }

    /// Nothing, if it is no business of `reader`.
    pub(super) fn news_words(&self, news: &News, reader: &Reader) -> Option<String> {
        Some(match news {
            News::Of(power, seat_news) => return self.seat_news_words(*power, seat_news, reader),
            News::Separated => {
                "The seasons were separated by request. Later orders stay on file.".to_owned()
            }
            News::Deserted if !self.settings().gamesmaster => {
                format!("Every player has left, so the game is paused until {}.", self.who_resumes())
            }
            News::Deserted => "Every player has left, so the game is paused until the gamesmaster resumes or ends it.".to_owned(),
            News::Ruling(ruling) => format!("Ruling: {ruling}"),
            News::Erratum { phase, reason } => {
                format!("Erratum for {}: {reason}", self.title(*phase))
            }
            News::SettingsChanged(changes) => {
                let changes = changes
                    .iter()
                    .map(|(key, value)| format!("{key} to {value}"));
                format!("The gamesmaster has set {}.", list(changes, "and"))
            }
            News::Proposed { number, motion } => {
                let term = if motion.ends_the_game() { "Votes are due with the next moves" } else { "It lapses with this season" };
                format!("Proposal {number} is {}. {term}.", self.motion_words(motion))
            }
            News::ProposalWithdrawn { number, motion } => format!("Proposal {number}, {}, is withdrawn.", self.motion_words(motion)),
            News::VoteCounted {
                number,
                motion,
                passed,
            } => {
                let outcome = if *passed { "has passed" } else { "has failed" };
                format!(
                    "Proposal {number}, {}, {outcome}.",
                    self.motion_words(motion)
                )
            }
        })
    }

    fn seat_news_words(
        &self,
        power: Power,
        seat_news: &SeatNews,
        reader: &Reader,
    ) -> Option<String> {
        let assignment = self.assignment(power).ok()?;
        let in_the_dark = self.variant().hides_board() && !self.is_over();
        let is_of_orders = matches!(
            seat_news,
            SeatNews::Missed { counts: false } | SeatNews::StandbyUsed | SeatNews::Proxied { .. }
        );
        // A secret power's news is left even out of its own player's results, which get forwarded.
        let is_told = match assignment.secret {
            true => self.sees_all(reader),
            false => self.is_privy(reader, assignment) || !(in_the_dark && is_of_orders),
        };
        if !is_told {
            return None;
        }
        let named = self.may_name(reader, assignment);
        let who = |person: &Player, unnamed: &str| {
            if named {
                person.to_string()
            } else {
                unnamed.to_owned()
            }
        };
        let (name, seat) = (self.power_name(power), self.seat_name(power));
        Some(match seat_news {
            SeatNews::Missed { .. } => format!("{name}: NMR. No orders were received."),
            SeatNews::MissStruck => {
                format!("{seat}: the gamesmaster has struck the last missed turn from the record.")
            }
            SeatNews::SealedUsed => {
                format!("{name}: SOU. Sealed orders were used, and new ones are needed.")
            }
            SeatNews::Proxied { unit, to } => format!(
                "{name}: {unit} was ordered by {}, by proxy.",
                self.power_name(*to)
            ),
            SeatNews::StandbyUsed => format!("{seat}: no orders came, so the standby's were used."),
            SeatNews::StandbyCalled(Some(person)) | SeatNews::StandbyFound(person) => {
                format!(
                    "{seat}: {} is asked to send standby orders for the next moves.",
                    who(person, "a standby")
                )
            }
            SeatNews::StandbyCalled(None) => format!("{seat}: no standby has been found."),
            SeatNews::Returned(Some(_)) => {
                format!("{seat}: the player is back, so the standby's orders are not used.")
            }
            SeatNews::Returned(None) => format!("{seat}: the player is back."),
            SeatNews::StandbySeated(person) => {
                format!(
                    "{seat}: the standby's orders were used, and {} takes the seat.",
                    who(person, "the standby")
                )
            }
            SeatNews::Seated(person) => {
                format!("{seat}: {} takes the seat.", who(person, "a new player"))
            }
            SeatNews::Resigned => format!("{seat}: the player has left the game."),
            SeatNews::Substitute(Some(person)) => {
                format!("{seat}: {} plays as substitute.", who(person, "somebody"))
            }
            SeatNews::Substitute(None) => format!("{seat}: the substitute is no longer playing."),
            SeatNews::SubstituteSeated(person) => {
                format!(
                    "{seat}: {} is now the player of record.",
                    who(person, "the substitute")
                )
            }
            SeatNews::Disorder => format!("{seat} is in civil disorder."),
            SeatNews::ComputerSeated(skill) => format!("{seat} is played by a computer ({skill})."),
            SeatNews::Minded(skill) => {
                format!("A computer ({skill}) minds {seat} until a person takes it.")
            }
        })
    }

    fn seat_names(&self, seats: &[Power]) -> String {
        list(seats.iter().map(|&it| self.seat_name(it)), "and")
    }

    pub(super) fn motion_words(&self, motion: &Motion) -> String {
        match motion {
            Motion::Draw(seats) if seats.is_empty() => "a draw among all the survivors".to_owned(),
            Motion::Draw(seats) => format!("a draw among {}", self.seat_names(seats)),
            Motion::Concession(to) => format!("a concession to {}", self.seat_name(*to)),
            Motion::Pause => "a pause".to_owned(),
            Motion::Resume => "an end to the pause".to_owned(),
            Motion::Extend(length) => format!("an extension of {length}"),
        }
    }

    pub(super) fn ending_words(&self, ending: &Ending) -> String {
        match ending {
            Ending::Win(powers) => format!("Won by {}.", self.power_names(powers)),
            Ending::Concession(to) => format!("Conceded to {}.", self.seat_name(*to)),
            Ending::Draw(seats) => format!("Drawn by {}.", self.seat_names(seats)),
            Ending::Stalemate(_) => "Every player was in debt, so it is a stalemate.".to_owned(),
            Ending::OnlyComputers => {
                "Every person was eliminated, and only computers were left.".to_owned()
            }
            Ending::Cancelled(_) if self.is_practice() => "You ended it.".to_owned(),
            Ending::LastYear(seats) => {
                format!("Drawn after its last year by {}.", self.seat_names(seats))
            }
            Ending::Cancelled(reason) => format!("Cancelled: {reason}"),
        }
    }
}
