//! Takes in orders.

use chancery_game::{Game, Phase, View, Viewer};
use chancery_judge::{PhaseKind, Power};
use chancery_notation::paper::{Sender, Submission};

use super::filing::Message;
use super::{Clerk, Done, require};
use crate::event::{Cover, Entry, Event, Filing, Hold, News};
use crate::person::{check_length, prose};
use crate::{Actor, Complaint, Desk, DeskError, Person, Sealed, Tray};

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

    /// The phases that a message is for, unless it names others.
    fn aim_of(&self, tray: Tray, cover: Cover) -> Vec<Phase> {
        match (tray, cover.phase) {
            (Tray::Sealed | Tray::Perpetual, _) => vec![self.next_moves()],
            (_, Some(phase)) => self.round_with(phase),
            (_, None) => self.combined(self.phase()),
        }
    }

    fn read_message(
        &self,
        power: Option<Power>,
        tray: Tray,
        text: &str,
        cover: Cover,
    ) -> Done<Message> {
        let envelope = Envelope {
            desk: self,
            game: &self.game,
            power,
            seat: cover.seat,
            round: self.aim_of(tray, cover),
        };
        Ok(Message {
            submission: envelope.read(text)?,
            replaces: if cover.replace {
                envelope.round
            } else {
                Vec::new()
            },
            tray,
        })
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
        let is_for_standby = tray == Tray::Standby && self.by == Actor::Gamesmaster;
        let replace = replace || is_for_standby;
        let desk = &self.desk;
        let cover = Cover {
            phase: self.aim,
            replace,
            arrived: self.context.arrived,
            seat: seat.first().copied(),
        };
        let mut message = desk.read_message(power, tray, &text, cover)?;
        // Otherwise the receipt would show the gamesmaster what the standby had sent before.
        if is_for_standby {
            let is_idle =
                message.submission.parts.is_empty() && message.submission.clears.is_empty();
            require(!is_idle, DeskError::NoOrders)?;
            (message.submission.clears).extend(message.replaces.iter().copied().map(Some));
        }
        let submission = &message.submission;
        let mut powers = submission.powers();
        powers.extend(power);
        let is_own = |power| seat.is_empty() || seat.contains(power);
        require(powers.iter().all(is_own), DeskError::NotYours)?;
        let (mut filings, is_paste) = (Vec::new(), power.is_none());
        for power in powers {
            let berth = desk.berth(power)?;
            let author = match (&self.by, tray) {
                (Actor::Person(person), _) => Some(person),
                (_, Tray::Standby) => berth.standby(),
                _ => berth.players().last(),
            };
            let mut file = desk.filed(desk.file(power), power, &message)?;
            let later = self.overtakers(power, tray)?;
            for message in &later {
                file = desk.filed(file, power, message)?;
            }
            let mut receipt = desk.receipt(power, tray, &file);
            receipt.note(&text, submission, power);
            if later.is_empty() {
                // A paste holds other powers' orders too.
                let is_set = cover.replace && !is_paste && !text.trim().is_empty();
                let set = is_set.then(|| (desk.aim_of(tray, cover)[0], text.clone()));
                file.note_unread(&receipt, self.by.clone(), tray, desk.phase(), set);
            }
            let is_doubtful = receipt.has_errors() || submission.hopeless.contains(&power);
            let unreadies = tray == Tray::Orders && desk.unreadies(power, &file, is_doubtful);
            receipt
                .problems
                .extend((!later.is_empty()).then(Complaint::overtaken));
            receipt
                .problems
                .extend(unreadies.then(Complaint::no_longer_ready));
            filings.push(Filing {
                power,
                file,
                author: author.cloned(),
                receipt,
                unreadies,
            });
        }
        if filings.is_empty() {
            let first = message.submission.problems.into_iter().next();
            return Err(first.map_or(DeskError::NoOrders, DeskError::Unreadable));
        }
        self.record(Event::Submitted {
            text,
            via,
            pasted: is_paste,
            tray,
            filings,
            cover,
        })
    }

    /// The messages for `power` that came after the one in hand, but were read before it.
    fn overtakers(&self, power: Power, wanted: Tray) -> Done<Vec<Message>> {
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
                unreadies: false,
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
