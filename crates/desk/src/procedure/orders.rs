//! Takes in orders.

use crate::assignment::File;
use chancery_game::{Game, Phase, View, Viewer};
use chancery_judge::{PhaseKind, Power};
use chancery_notation::order_set::{Sender, Submission};

use super::filing::Message;
use super::{Done, Procedure, require};
use crate::event::{Event, Filing, News, Provenance};
use crate::name::{check_length, prose};
use crate::{Actor, Complaint, Desk, DeskError, OrderKind, Player, Sealed, Via};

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
            .map(|power| self.desk.viewer_of(power));
        self.game.view_for(viewer.unwrap_or(Viewer::Gamesmaster))
    }

    fn round(&self, phase: Option<Phase>) -> Vec<Phase> {
        match phase.filter(|phase| !self.round.contains(phase)) {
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
            .filter(|round| round.contains(&phase))
            .unwrap_or(vec![phase])
    }

    /// The phases that a message is for, unless it names others.
    fn aim_of(&self, order_kind: OrderKind, provenance: Provenance) -> Vec<Phase> {
        match (order_kind, provenance.phase) {
            (OrderKind::Sealed | OrderKind::Perpetual, _) => vec![self.next_moves()],
            (_, Some(phase)) => self.round_with(phase),
            (_, None) => self.combined(self.phase()),
        }
    }

    fn read_message(
        &self,
        power: Option<Power>,
        order_kind: OrderKind,
        text: &str,
        provenance: Provenance,
    ) -> Done<Message> {
        let envelope = Envelope {
            desk: self,
            game: &self.game,
            power,
            seat: provenance.seat,
            round: self.aim_of(order_kind, provenance),
        };
        Ok(Message {
            submission: envelope.read(text)?,
            replaces: if provenance.replace {
                envelope.round
            } else {
                Vec::new()
            },
            order_kind,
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

impl Procedure<'_> {
    pub(super) fn submit(
        &mut self,
        power: Option<Power>,
        order_kind: OrderKind,
        text: String,
        via: Via,
        replace: bool,
    ) -> Done {
        let seat = match (power, &self.by) {
            (None, Actor::Player(person)) => {
                let mut assignments = self.desk.state.assignments.iter();
                let own = assignments
                    .find(|assignment| !assignment.secret && assignment.is_run_by(person));
                own.ok_or(DeskError::NotYours)?.powers.clone()
            }
            (None, _) => Vec::new(),
            (Some(_), _) => Vec::new(),
        };
        let order_kind = (power.or(seat.first().copied())).map_or(Ok(order_kind), |power| {
            self.desk.order_kind_for(&self.by, power, order_kind)
        })?;
        let is_for_standby = order_kind == OrderKind::Standby && self.by == Actor::Gamesmaster;
        let replace = replace || is_for_standby;
        let desk = &self.desk;
        let provenance = Provenance {
            phase: self.aim,
            replace,
            arrived: self.context.arrived,
            seat: seat.first().copied(),
        };
        let mut message = desk.read_message(power, order_kind, &text, provenance)?;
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
            let assignment = desk.assignment(power)?;
            let author = match (&self.by, order_kind) {
                (Actor::Player(person), _) => Some(person),
                (_, OrderKind::Standby) => assignment.standby(),
                _ => assignment.players().last(),
            };
            let mut file = desk.filed(desk.file(power), power, &message)?;
            let later = self.overtakers(power, order_kind)?;
            for message in &later {
                file = desk.filed(file, power, message)?;
            }
            let mut receipt = desk.receipt(power, order_kind, &file);
            receipt.note(&text, submission, power);
            if later.is_empty() {
                // A paste holds other powers' orders too.
                let is_set = provenance.replace && !is_paste && !text.trim().is_empty();
                let set = is_set.then(|| (desk.aim_of(order_kind, provenance)[0], text.clone()));
                file.note_unread(&receipt, self.by.clone(), order_kind, desk.phase(), set);
            }
            let is_doubtful = receipt.has_errors() || submission.hopeless.contains(&power);
            let is_unfinished = via == Via::Tap
                && desk.bears_on_season(
                    assignment,
                    order_kind,
                    &desk.aim_of(order_kind, provenance),
                );
            // Otherwise the season could be judged between two taps.
            let unreadies = order_kind == OrderKind::Orders
                && desk.unreadies(power, &file, is_doubtful || is_unfinished);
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
                is_unfinished,
                is_awaited: is_unfinished
                    && desk.is_overdue()
                    && desk
                        .missing()
                        .any(|missing| missing.powers.contains(&power)),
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
            order_kind,
            filings,
            provenance,
        })
    }

    /// The messages for `power` that came after the one in hand, but were read before it.
    fn overtakers(&self, power: Power, wanted: OrderKind) -> Done<Vec<Message>> {
        let Some(own_arrival) = self.context.arrived else {
            return Ok(Vec::new());
        };
        let mut later = Vec::new();
        for entry in self.latest_entries() {
            let entry = entry?;
            if entry.at <= own_arrival
                || matches!(entry.event, Event::Judged(_) | Event::Repositioned(_))
            {
                break;
            }
            if let Event::Submitted {
                text,
                pasted,
                order_kind,
                filings,
                provenance,
                ..
            } = &entry.event
                && let arrived = provenance.arrived.unwrap_or(entry.at)
                && own_arrival < arrived
                && *order_kind == wanted
                && filings.iter().any(|filing| filing.power == power)
            {
                let sender = (!pasted).then_some(power);
                later.insert(
                    0,
                    (
                        arrived,
                        self.desk.read_message(sender, wanted, text, *provenance)?,
                    ),
                );
            }
        }
        later.sort_by_key(|later| later.0);
        Ok(later.into_iter().map(|it| it.1).collect())
    }

    pub(super) fn name_deputy(&mut self, power: Power, person: Player, guidance: &str) -> Done {
        self.check_nominee(&person, self.desk.assignment(power)?)?;
        let guidance = prose(guidance)?;
        self.seal(
            power,
            guidance.clone(),
            Some(Sealed::Deputy { person, guidance }),
        )
    }

    pub(super) fn dismiss_deputy(&mut self, power: Power) -> Done {
        match self.desk.file(power).deputy() {
            Some(_) => self.seal(power, String::new(), None),
            None => Ok(()),
        }
    }

    fn seal(&mut self, power: Power, text: String, sealed: Option<Sealed>) -> Done {
        let (file, author) = (
            File {
                sealed,
                ..self.desk.file(power)
            },
            self.desk.assignment(power)?.players().last().cloned(),
        );
        let receipt = self.desk.receipt(power, OrderKind::Sealed, &file);
        self.record(Event::Submitted {
            text,
            via: Via::Other(String::new()),
            pasted: false,
            order_kind: OrderKind::Sealed,
            provenance: Provenance::default(),
            filings: vec![Filing {
                power,
                file,
                author,
                receipt,
                unreadies: false,
                is_unfinished: false,
                is_awaited: false,
            }],
        })
    }

    pub(super) fn rule(&mut self, ruling: &str, orders: Option<(Power, String)>) -> Done {
        if let Some((power, text)) = orders {
            self.submit(Some(power), OrderKind::Orders, text, Via::Ruling, false)?;
        }
        self.record(Event::News(News::Ruling(prose(ruling)?)))
    }
}
