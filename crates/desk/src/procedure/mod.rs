//! What each command does. A [`Clerk`] checks it, and records the events that follow from it.

mod adoption;
mod carriage;
mod clock;
mod corrections;
mod disruption;
mod filing;
mod judging;
mod misses;
mod orders;
mod press;
mod readiness;
mod rounds;
mod seating;
mod sitting;
mod votes;

use chancery_judge::Power;

pub use self::disruption::CLOCK_ERROR;
use crate::berth::Berth;
use crate::event::{Entry, Event, News, Turnover};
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
            Command::Submit { .. } => (self.phase()..=self.phase().years_later(1)).contains(&phase),
            _ => self.round().contains(&phase),
        };
        if let Some(phase) = request.phase.filter(|it| !is_fresh(it)) {
            let (sent, open) = (self.title(phase), self.title(self.phase()));
            return Err(DeskError::StalePhase { sent, open });
        }
        let is_current = request.revision.is_none_or(|it| it == self.revision());
        require(is_current, DeskError::StaleRevision)
    }
}

/// Works on a copy of the desk, on which each event takes effect as it is recorded.
pub(crate) struct Clerk<'a> {
    pub desk: Desk,
    pub recorded: Vec<Recorded>,
    by: Actor,
    context: Context<'a>,
    /// The phase that the request names.
    aim: Option<chancery_game::Phase>,
}

impl<'a> Clerk<'a> {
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

    fn announce(&mut self, power: Power, turnover: Turnover) -> Done {
        self.record(Event::News(News::Of(power, turnover)))
    }

    pub fn obey(&mut self, request: Request) -> Done {
        self.desk.check_fresh(&request)?;
        self.check_allowed(&request.command)?;
        self.check_not_closed(&request.command)?;
        self.aim = request.phase;
        match request.command {
            Command::Join {
                person,
                preferences,
            } => self.join(person, preferences),
            Command::Leave { person } => self.leave(person),
            Command::Start { seats } => self.start(seats),
            Command::Configure(settings) => self.configure(*settings),

            Command::Submit {
                power,
                tray,
                text,
                via,
                replace,
            } => self.submit(power, tray, text, via, replace),
            Command::NameDeputy {
                power,
                deputy,
                guidance,
            } => self.name_deputy(power, deputy, &guidance),
            Command::Ready { power, ready } => self.ready(power, ready),
            Command::AskSeparation { power, asked } => self.ask_separation(power, asked),
            Command::Rule { ruling, orders } => self.rule(&ruling, orders),
            Command::Judge { force } => self.judge_now(force),
            Command::Correct(correction) => self.correct(*correction),

            Command::Carry(carrier) => self.carry(carrier),
            Command::Release => self.release(),

            Command::Tick => self.tick(),
            Command::ExtendBy(length) => self.extend(length),
            Command::SetDeadline(deadline) => self.set_deadline(deadline),
            Command::Pause => self.record(Event::Paused),
            Command::Resume => self.resume(),
            Command::Restore => self.restore(),
            Command::MendClock => self.mend_clock(),
            Command::BookAbsence { power, from, to } => self.book_absence(power, from, to),

            Command::Seat { power, person } => self.seat(power, self.desk.meant_by(person)),
            Command::Resign { power } => self.resign(power),
            Command::NameSubstitute { power, person } => self.name_substitute(power, person),
            Command::ListStandbys(people) => self.list_standbys(people),
            Command::Volunteer { person } => self.volunteer(person),
            Command::StandDown { person } => self.stand_down(&person),
            Command::StrikeMiss { power } => self.strike_miss(power),
            Command::DeclareDisorder { power } => self.declare_disorder(power),

            Command::Press {
                power,
                dateline,
                signed,
                text,
            } => self.send_press(power, dateline, signed, &text),
            Command::CutPress { number, text } => self.cut_press(number, &text),
            Command::WithdrawPress { number } => self.withdraw_press(number),
            Command::Letter { from, to, text } => self.send_letter(from, to, &text),
            Command::ShareContact { from, to, details } => self.share_contact(from, to, &details),

            Command::Propose { power, motion } => self.propose(power, motion),
            Command::Vote { power, number, yes } => self.vote(power, number, yes),
            Command::Cancel { reason } => self.cancel(&reason),
            Command::Reveal { power } => self.record(Event::Revealed { power }),
        }
    }

    /// Whether the game is at a stage for the command, and its sender has the right to it.
    fn check_allowed(&self, command: &Command) -> Done {
        use Command::*;
        let stage = self.desk.stage();
        match (command, stage) {
            (Tick | MendClock | Restore | WithdrawPress { .. } | Carry(_) | Release, _) => {}
            (Correct(_) | Reveal { .. } | Press { .. } | CutPress { .. }, Stage::Ended(_)) => {}
            (_, Stage::Ended(_)) => return Err(DeskError::Over),
            (
                Configure(_)
                | ListStandbys(_)
                | Volunteer { .. }
                | StandDown { .. }
                | Cancel { .. },
                _,
            ) => {}
            (Join { .. } | Leave { .. } | Start { .. }, _) => {
                require(*stage == Stage::Forming, DeskError::Started)?;
            }
            _ => require(*stage == Stage::Playing, DeskError::NotStarted)?,
        }
        match command {
            Tick | MendClock => Ok(()),
            Join { person, .. }
            | Leave { person }
            | Volunteer { person }
            | StandDown { person } => match &self.by {
                Actor::Person(own) if own == person => Ok(()),
                _ => self.check_gamesmaster(),
            },
            // Standbys, deputies and spectators have their own rights to these.
            Submit { .. } | Press { power: None, .. } => Ok(()),
            NameDeputy { power, .. }
            | Ready { power, .. }
            | AskSeparation { power, .. }
            | BookAbsence { power, .. }
            | Resign { power }
            | NameSubstitute { power, .. }
            | Press {
                power: Some(power), ..
            }
            | Letter { from: power, .. }
            | ShareContact { from: power, .. }
            | Propose { power, .. }
            | Vote { power, .. }
            | Reveal { power } => self.own_berth(*power).map(drop),
            Start { .. }
            | Configure(_)
            | Rule { .. }
            | Judge { .. }
            | Correct(_)
            | Carry(_)
            | Release
            | ExtendBy(_)
            | SetDeadline(_)
            | Pause
            | Resume
            | Restore
            | Seat { .. }
            | ListStandbys(_)
            | StrikeMiss { .. }
            | DeclareDisorder { .. }
            | CutPress { .. }
            | WithdrawPress { .. }
            | Cancel { .. } => self.check_gamesmaster(),
        }
    }

    fn check_gamesmaster(&self) -> Done {
        require(self.by == Actor::Gamesmaster, DeskError::NotGamesmaster)
    }

    fn own_berth(&self, power: Power) -> Done<&Berth> {
        let berth = self.desk.berth(power)?;
        match &self.by {
            Actor::Gamesmaster => Ok(berth),
            Actor::Person(person) if berth.is_run_by(person) => Ok(berth),
            _ => Err(DeskError::NotYours),
        }
    }
}
