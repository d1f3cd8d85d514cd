//! Takes in orders, and files them.

use chancery_game::{Game, Phase, View, Viewer};
use chancery_judge::{PhaseKind, Power};
use chancery_notation::paper::{Act, Paper, Sender, Submission};

use super::{Clerk, Done, require};
use crate::berth::{File, Papers};
use crate::event::{Cover, Entry, Event, Filing, Hold, News};
use crate::person::{check_length, prose};
use crate::{Actor, Complaint, Desk, DeskError, Person, Sealed, Tray};

/// The most orders of one power for one phase, in all their branches.
const MAX_ORDERS: usize = 1000;

/// Tells the reader whose message it has, and for when.
pub(super) struct Envelope<'a> {
    pub desk: &'a Desk,
    pub game: &'a Game,
    pub power: Option<Power>,
    /// A power of the player who writes for several, and sees no more than that seat does.
    pub seat: Option<Power>,
    /// The phases of orders that have no heading.
    pub round: Vec<Phase>,
}

impl Sender for Envelope<'_> {
    fn power(&self) -> Option<Power> {
        self.power
    }

    fn view(&self, power: Option<Power>) -> View<'_> {
        let viewer = self
            .seat
            .or(power)
            .or(self.power)
            .map(|it| self.desk.viewer_of(it));
        self.game.view_for(viewer.unwrap_or(Viewer::Gamesmaster))
    }

    fn round(&self, phase: Option<Phase>) -> Vec<Phase> {
        match phase.filter(|it| !self.round.contains(it)) {
            Some(phase) => self.desk.round_with(phase),
            None => self.round.clone(),
        }
    }
}

impl Envelope<'_> {
    pub fn read(&self, text: &str) -> Done<Submission> {
        check_length(text)?;
        self.desk
            .notation
            .read_submission(text, self)
            .map_err(DeskError::Unreadable)
    }
}

impl Desk {
    /// The phases that will share a deadline with `phase`, if none is skipped or separated.
    pub(crate) fn round_with(&self, phase: Phase) -> Vec<Phase> {
        let after = |round: &Vec<Phase>| {
            Some(self.combined(self.variant().calendar().after(*round.last()?)))
        };
        let mut rounds = std::iter::successors(Some(self.combined(self.phase())), after);
        let reaches = |round: &Vec<Phase>| round.last().is_some_and(|&it| it >= phase);
        rounds
            .find(reaches)
            .filter(|it| it.contains(&phase))
            .unwrap_or(vec![phase])
    }

    fn read_message(
        &self,
        power: Option<Power>,
        tray: Tray,
        text: &str,
        cover: Cover,
    ) -> Done<Submission> {
        let envelope = Envelope {
            desk: self,
            game: &self.game,
            power,
            seat: cover.seat,
            round: match (tray, cover.phase) {
                (Tray::Sealed | Tray::Perpetual, _) => vec![self.next_moves()],
                (_, Some(phase)) => self.round_with(phase),
                (_, None) => self.combined(self.phase()),
            },
        };
        let mut submission = envelope.read(text)?;
        if cover.replace {
            (submission.clears).extend(envelope.round.iter().copied().map(Some));
        }
        Ok(submission)
    }

    /// The next season of moves, for which sealed and perpetual orders are read.
    pub(crate) fn next_moves(&self) -> Phase {
        let mut phase = self.phase();
        while phase.kind() != PhaseKind::Movement {
            phase = self.variant().calendar().after(phase);
        }
        phase
    }
}

impl Clerk<'_> {
    pub(super) fn submit(
        &mut self,
        power: Option<Power>,
        tray: Tray,
        text: String,
        via: String,
        replace: bool,
    ) -> Done {
        let seat = match (power, &self.by) {
            (None, Actor::Person(person)) => {
                let mut berths = self.desk.state.berths.iter();
                let own = berths.find(|it| !it.secret && it.is_run_by(person));
                own.ok_or(DeskError::NotYours)?.powers.clone()
            }
            (None, _) => self.check_gamesmaster().map(|()| Vec::new())?,
            (Some(_), _) => Vec::new(),
        };
        let tray =
            (power.or(seat.first().copied())).map_or(Ok(tray), |it| self.tray_for(it, tray))?;
        // Otherwise the receipt would show the gamesmaster what the standby had sent before.
        let replace = replace || (tray == Tray::Standby && self.by == Actor::Gamesmaster);
        let desk = &self.desk;
        let cover = Cover {
            phase: self.aim,
            replace,
            arrived: self.context.arrived,
            seat: seat.first().copied(),
        };
        let submission = desk.read_message(power, tray, &text, cover)?;
        let mut powers = submission.powers();
        powers.extend(power);
        let is_own = |power| seat.is_empty() || seat.contains(power);
        require(powers.iter().all(is_own), DeskError::NotYours)?;
        let mut filings = Vec::new();
        for power in powers {
            let berth = desk.berth(power)?;
            let author = match (&self.by, tray) {
                (Actor::Person(person), _) => Some(person),
                (_, Tray::Standby) => berth.standby(),
                _ => berth.players().last(),
            };
            let mut file = self.filed(desk.file(power), power, tray, &submission)?;
            let later = self.overtakers(power, tray)?;
            for message in &later {
                file = self.filed(file, power, tray, message)?;
            }
            let mut receipt = desk.receipt(power, tray, &file);
            receipt.note(&text, &submission, power);
            receipt
                .problems
                .extend((!later.is_empty()).then(Complaint::overtaken));
            filings.push(Filing {
                power,
                file,
                author: author.cloned(),
                receipt,
            });
        }
        if filings.is_empty() {
            let first = submission.problems.into_iter().next();
            return Err(first.map_or(DeskError::NoOrders, DeskError::Unreadable));
        }
        self.record(Event::Submitted {
            text,
            via,
            pasted: power.is_none(),
            tray,
            filings,
            cover,
        })
    }

    /// The messages for `power` that came after the one in hand, but were read before it.
    fn overtakers(&self, power: Power, wanted: Tray) -> Done<Vec<Submission>> {
        let is_this_season =
            |it: &&Entry| !matches!(it.event, Event::Judged(_) | Event::Repositioned(_));
        let mut later = Vec::new();
        for entry in self.context.log.iter().rev().take_while(is_this_season) {
            if let Event::Submitted {
                text,
                pasted,
                tray,
                filings,
                cover,
                ..
            } = &entry.event
                && let arrived = cover.arrived.unwrap_or(entry.at)
                && self.context.arrived.is_some_and(|it| it < arrived)
                && *tray == wanted
                && filings.iter().any(|it| it.power == power)
            {
                let sender = (!pasted).then_some(power);
                later.insert(
                    0,
                    (
                        arrived,
                        self.desk.read_message(sender, wanted, text, *cover)?,
                    ),
                );
            }
        }
        later.sort_by_key(|it| it.0);
        Ok(later.into_iter().map(|it| it.1).collect())
    }

    /// Checks the sender's right to order for `power`.
    fn tray_for(&self, power: Power, tray: Tray) -> Done<Tray> {
        let berth = self.desk.berth(power)?;
        let deputy_is_awaited = matches!(&self.desk.state.clock.hold, Some(Hold::Deputies(powers)) if powers.contains(&power));
        match (&self.by, tray) {
            (Actor::Gamesmaster, Tray::Standby) if berth.standby().is_none() => {
                Err(DeskError::NoStandby(self.desk.power_name(power).to_owned()))
            }
            (Actor::Gamesmaster, _) => Ok(tray),
            (Actor::Person(person), Tray::Orders | Tray::Standby)
                if berth.standby() == Some(person) =>
            {
                Ok(Tray::Standby)
            }
            (Actor::Person(person), Tray::Orders)
                if deputy_is_awaited && self.desk.file(power).deputy() == Some(person) =>
            {
                Ok(tray)
            }
            (_, Tray::Standby) => Err(DeskError::NotYours),
            _ => self.own_berth(power).map(|_| tray),
        }
    }

    fn filed(
        &self,
        mut file: File,
        power: Power,
        tray: Tray,
        submission: &Submission,
    ) -> Done<File> {
        let parts = submission.parts.iter().filter(|it| it.power == power);
        let cleared = !submission.clears.is_empty();
        for part in parts.clone() {
            let proxies = part
                .paper
                .acts()
                .iter()
                .any(|it| matches!(it, Act::Proxy { .. }));
            require(
                !proxies || self.desk.settings().proxies,
                DeskError::NotInThisGame("proxies"),
            )?;
        }
        let standing = |mut paper: Paper| {
            if cleared {
                paper = Paper::default();
            }
            parts
                .clone()
                .for_each(|it| paper.amend(it.paper.clone(), PhaseKind::Movement));
            paper
        };
        let amend = |papers: &mut Papers| {
            let view = self.desk.game.view_for(self.desk.viewer_of(power));
            if parts.clone().any(|it| it.phase == view.phase()) {
                papers
                    .get_mut(view.phase())
                    .into_iter()
                    .for_each(|it| it.drop_strays(view, power));
            }
            papers.retain(|phase| {
                submission
                    .clears
                    .iter()
                    .all(|it| it.is_some_and(|it| it != phase))
            });
            parts
                .clone()
                .for_each(|it| papers.amend(it.phase, it.paper.clone()));
        };
        match tray {
            Tray::Orders => amend(&mut file.orders),
            Tray::Standby => amend(&mut file.standby),
            Tray::Perpetual => file.perpetual = standing(file.perpetual),
            // A new sealed set is a whole one.
            Tray::Sealed if cleared || parts.clone().next().is_some() => {
                let paper = standing(Paper::default());
                file.sealed = (!paper.is_empty()).then_some(Sealed::Orders(paper));
            }
            Tray::Sealed => {}
        }
        let papers = file.orders.iter().chain(file.standby.iter()).map(|it| it.1);
        let longest = papers
            .chain(parts.map(|it| &it.paper))
            .map(|it| it.acts().len())
            .max();
        require(
            longest <= Some(MAX_ORDERS),
            DeskError::TooManyOrders(MAX_ORDERS),
        )?;
        Ok(file)
    }

    pub(super) fn name_deputy(&mut self, power: Power, person: Person, guidance: &str) -> Done {
        let berth = self.desk.berth(power)?;
        self.check_nominee(&person, berth)?;
        let (mut file, author) = (self.desk.file(power), berth.players().last().cloned());
        let guidance = prose(guidance)?;
        let text = guidance.clone();
        file.sealed = Some(Sealed::Deputy { person, guidance });
        let receipt = self.desk.receipt(power, Tray::Sealed, &file);
        self.record(Event::Submitted {
            text,
            via: String::new(),
            pasted: false,
            tray: Tray::Sealed,
            cover: Cover::default(),
            filings: vec![Filing {
                power,
                file,
                author,
                receipt,
            }],
        })
    }

    pub(super) fn ask_separation(&mut self, power: Power, asked: bool) -> Done {
        require(
            self.desk.can_be_separated(),
            DeskError::NotInThisGame("seasons to separate at this deadline"),
        )?;
        self.record(Event::SeparationAsked { power, asked })
    }

    pub(super) fn rule(&mut self, ruling: &str, orders: Option<(Power, String)>) -> Done {
        if let Some((power, text)) = orders {
            self.submit(
                Some(power),
                Tray::Orders,
                text,
                "a ruling".to_owned(),
                false,
            )?;
        }
        self.record(Event::News(News::Ruling(prose(ruling)?)))
    }
}
