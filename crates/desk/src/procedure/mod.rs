//! What each command does. A [`Procedure`] checks it, and records the events that follow from it.

mod adjudication;
mod adoption;
mod carriage;
mod clock;
mod clock_votes;
mod computers;
mod corrections;
mod disruption;
mod filing;
mod judging;
mod letters;
mod misses;
mod open_seats;
mod orders;
mod press;
mod readiness;
mod rights;
mod rounds;
mod seating;
mod starting;
mod thinking;
mod turnout;
mod votes;

use chancery_judge::Power;

pub use self::disruption::CLOCK_ERROR;
pub use self::rights::Permit;
pub use self::thinking::Thinking;
pub use self::turnout::Turnout;
use crate::event::{Cause, Entry, Event, News, SeatNews};
use crate::{Actor, Command, Context, Desk, DeskError, Recorded, Request, Stage};

type Done<T = ()> = Result<T, DeskError>;

/// The most people on a waiting list, and on a list of standbys.
const MAX_WAITING: usize = 300;

fn require(condition: bool, otherwise: DeskError) -> Done {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Desk {
    /// Refuses a request that was prepared for a season, or a position, that has passed.
    pub fn check_fresh(&self, request: &Request) -> Done {
        // Orders may be for a later season. Anything else must be for this deadline.
        let is_fresh = |&phase: &_| match request.command {
            Command::Submit { .. } => (self.phase()
                ..=self.phase().years_later(self.variant().calendar().cycle()))
                .contains(&phase),
            _ => self.round().contains(&phase),
        };
        if let Some(phase) = request.phase.filter(|phase| !is_fresh(phase)) {
            let (sent, open) = (self.title(phase), self.title(self.phase()));
            return Err(DeskError::StalePhase { sent, open });
        }
        let is_current = request
            .revision
            .is_none_or(|revision| revision == self.revision());
        require(is_current, DeskError::StaleRevision)
    }
}

/// Works on a copy of the desk, on which each event takes effect as it is recorded.
pub(crate) struct Procedure<'a> {
    pub desk: Desk,
    pub recorded: Vec<Recorded>,
    by: Actor,
    context: Context<'a>,
    /// The phase that the request names.
    aim: Option<chancery_game::Phase>,
}

impl<'a> Procedure<'a> {
    pub fn new(desk: Desk, by: Actor, context: Context<'a>) -> Self {
        let recorded = Vec::new();
        Self {
            desk,
            recorded,
            by,
            context,
            aim: None,
        }
    }

    fn record(&mut self, event: Event) -> Done {
        let (at, by) = (self.context.now, self.by.clone());
        let entry = Entry { at, by, event };
        let variant = self.desk.variant().clone();
        self.desk.state.apply(&entry, &variant)?;
        self.desk.game = self.desk.state.game.clone().restore(variant);
        let notices = self.desk.notices_of(&entry.event);
        self.recorded.push(Recorded { entry, notices });
        Ok(())
    }

    fn announce(&mut self, power: Power, seat_news: SeatNews) -> Done {
        self.record(Event::News(News::Of(power, seat_news)))
    }

    /// What was in the log when the request came, the latest first.
    fn latest_entries(&self) -> impl Iterator<Item = Done<Entry>> + use<'a> {
        let (log, length) = (
            self.context.log,
            self.desk.log_length() - self.recorded.len(),
        );
        (0..length).rev().map(|number| log.entry(number))
    }

    pub fn obey(&mut self, request: Request) -> Done {
        self.desk.check_fresh(&request)?;
        self.desk.check_right(&self.by, &request.command)?;
        self.aim = request.phase;
        let before = self.desk.public_standings();
        self.dispatch(request.command)?;
        // Results and the start are in the feed themselves, and change everything.
        let is_told = |recorded: &Recorded| {
            matches!(
                recorded.entry.event,
                Event::Published(_) | Event::Started { .. }
            )
        };
        match self.recorded.is_empty()
            || self.recorded.iter().any(is_told)
            || self.desk.public_standings() == before
        {
            true => Ok(()),
            false => self.record(Event::StandingsChanged),
        }
    }

    fn dispatch(&mut self, command: Command) -> Done {
        let desk = &mut self.desk;
        match command {
            Command::Join {
                person,
                preferences,
            } => {
                let player = match self.by {
                    Actor::Gamesmaster => desk.meant_by(&person),
                    _ => desk.enroll(&person),
                };
                self.join(player, preferences)
            }
            Command::Leave { person } => self.leave(self.desk.roster().candidate(&person)),
            Command::Start { seats } => self.start(seats),
            Command::Configure(settings) => self.configure(*settings),
            Command::Submit {
                power,
                order_kind,
                text,
                via,
                replace,
            } => self.submit(power, order_kind, text, via, replace),
            Command::NameDeputy {
                power,
                deputy,
                guidance,
            } => {
                let deputy = desk.enroll(&deputy);
                self.name_deputy(power, deputy, &guidance)
            }
            Command::DismissDeputy { power } => self.dismiss_deputy(power),
            Command::Ready { power, ready } => self.ready(power, ready),
            Command::AskSeparation { power, asked } => {
                self.record(Event::SeparationAsked { power, asked })
            }
            Command::Rule { ruling, orders } => self.rule(&ruling, orders),
            Command::Judge { force } => self.judge_now(force),
            Command::Correct(correction) => self.correct(*correction),
            Command::Carry(carrier) => self.carry(carrier),
            Command::Release => self.release(),
            Command::Tick if *desk.stage() == Stage::Forming => self.start_if_due(),
            Command::Tick => self.tick(),
            Command::ExtendBy(length) => self.extend(length, Cause::Gamesmaster),
            Command::SetDeadline(deadline) => self.set_deadline(deadline, Cause::Gamesmaster),
            Command::Pause => self.record(Event::Paused),
            Command::Resume => self.resume(),
            Command::Restore => self.restore(),
            Command::MendClock => self.mend_clock(),
            Command::BookAbsence { power, from, to } => self.book_absence(power, from, to),
            Command::CancelAbsence { power, from } => self.cancel_absence(power, from),
            Command::Seat { power, person } => {
                let player = desk.meant_by(&person);
                self.seat(power, player)
            }
            Command::TakeSeat { power, person } => {
                let player = desk.enroll(&person);
                self.take_seat(power, player)
            }
            Command::SeatComputer { power, skill } => self.seat_computer(power, skill),
            Command::Resign { power } => self.resign(power),
            Command::NameSubstitute { power, person } => {
                let substitute = person.map(|name| desk.enroll(&name));
                self.name_substitute(power, substitute)
            }
            Command::ListStandbys(names) => {
                let standbys = names.iter().map(|name| desk.enroll(name)).collect();
                self.list_standbys(standbys)
            }
            Command::Volunteer { person } => {
                let volunteer = desk.enroll(&person);
                self.volunteer(volunteer)
            }
            Command::StandDown { person } => {
                self.stand_down(&self.desk.roster().candidate(&person))
            }
            Command::StrikeMiss { power } => self.strike_miss(power),
            Command::DeclareDisorder { power } => self.declare_disorder(power),
            Command::Press {
                power,
                dateline,
                signed,
                text,
            } => self.send_press(power, dateline, signed, &text),
            Command::RevisePress { power, place, text } => self.revise_press(power, place, text),
            Command::CutPress { number, text } => self.cut_press(number, &text),
            Command::WithdrawPress { number } => self.withdraw_press(number),
            Command::Letter {
                from,
                to,
                text,
                plan,
            } => self.send_letter(from, to, &text, &plan),
            Command::ShareContact { from, to, details } => self.share_contact(from, to, &details),
            Command::Propose { power, motion } => self.propose(power, motion),
            Command::Support { power, motion } => self.support(power, motion),
            Command::Vote { power, number, yes } => self.vote(power, number, yes),
            Command::WithdrawProposal { power, number } => self.withdraw_proposal(power, number),
            Command::Cancel { reason } => self.cancel(&reason),
            Command::Reveal { power } => self.record(Event::Revealed { power }),
        }
    }
}
