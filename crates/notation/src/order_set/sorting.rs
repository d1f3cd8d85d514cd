//! Finds the power and the phase of each order in a message.

use chancery_game::Phase;
use chancery_judge::{PhaseKind, Power};

use super::submission::{Item, Sender, Slot, Sorter};
use crate::read::script::Keyword;
use crate::read::written::{Action, Piece, Section, Sign, Written};
use crate::{Span, understand};

impl<S: Sender> Sorter<'_, S> {
    /// Everything after the last `CLEAR` of its season, in the order of the text.
    pub(super) fn items(&mut self, keywords: Vec<(Span, Keyword)>) -> Vec<Item> {
        let mut items = Vec::new();
        for section in self
            .sheet
            .sections
            .iter()
            .flat_map(Section::split_at_heading)
        {
            let view = self.sender.view(None);
            let section = section.settled_by(view.variant().board(), view.position());
            let Some(round) = self.round_of(&section) else {
                continue;
            };
            let is_moving =
                round.contains(&view.phase()) && view.phase().kind() == PhaseKind::Movement;
            for written in section
                .orders
                .iter()
                .chain(section.hints.iter().filter(|_| is_moving))
            {
                let is_foreign =
                    (self.sender.power().zip(written.power)).is_some_and(|it| it.0 != it.1);
                if !written.standing.is_given()
                    && (is_foreign
                        || (written.author().or(self.sender.power()).is_none()
                            && self.owner(written.piece.as_ref()).is_none()))
                {
                    continue;
                }
                let Some(power) = self.author(
                    self.sender
                        .power()
                        .map_or(written.author(), |_| written.power),
                    written.piece.as_ref(),
                    &written.span,
                ) else {
                    continue;
                };
                let phase = self.phase_of(written, power, &round);
                let written = Written {
                    power: Some(power),
                    afterthought: false,
                    ..written.clone()
                };
                let at = written.span.start;
                let one = Section {
                    orders: vec![written],
                    absent: section.absent.clone(),
                    ..Section::default()
                };
                items.push((at, Item::Order((power, phase), one)));
            }
            for written in &section.specials {
                let Some(power) = self.author(written.power, None, &written.span) else {
                    continue;
                };
                let mut one = Section {
                    specials: vec![written.clone()],
                    ..Section::default()
                };
                one.specials[0].power = Some(power);
                let phase = match written.form.season {
                    Some(kind) => of_kind(&round, kind),
                    None => self.first_certain(&round),
                };
                items.push((written.span.start, Item::Order((power, phase), one)));
            }
        }
        for (span, keyword) in keywords {
            match keyword {
                Keyword::Clear if self.sender.power().is_none() => {
                    self.refuse(span, "CLEAR is for one power's message");
                }
                Keyword::Clear => {
                    let phase = self.heading_above(span.start);
                    let stays = |slot: &Slot| phase.is_some_and(|phase| phase != slot.1);
                    items.retain(|(at, item)| {
                        *at > span.start || !matches!(item, Item::Order(slot, _) if !stays(slot))
                    });
                    self.submission.clears.push(phase);
                }
                _ => items.push((span.start, Item::Keyword(span, keyword))),
            }
        }
        // An ENDIF that is only implied lies where the next order starts, and must come before it.
        items.sort_by_key(|(at, item)| (*at, matches!(item, Item::Order(..))));
        items.into_iter().map(|it| it.1).collect()
    }

    pub(super) fn heading_above(&self, at: usize) -> Option<Phase> {
        let headings = self
            .sheet
            .sections
            .iter()
            .filter_map(|section| section.heading.as_ref());
        let above = headings
            .filter(|heading| heading.span.start < at)
            .max_by_key(|heading| heading.span.start)?;
        let open = self.sender.view(None).phase();
        Some(if above.fits(open) { open } else { above.phase })
    }

    /// Nothing, if the section's season is over.
    fn round_of(&mut self, section: &Section) -> Option<Vec<Phase>> {
        let Some(heading) = &section.heading else {
            return Some(self.sender.round(None));
        };
        let view = self.sender.view(None);
        let phase = self.heading_above(heading.span.end)?;
        let title = view.variant().calendar().title(phase);
        let message = if phase < view.phase() {
            format!("{title} is over, so the orders under it are not taken")
        } else if phase.year() > view.phase().year() + view.variant().calendar().cycle() {
            format!("{title} is too far ahead: orders may be filed for this year and the next")
        } else {
            let mut round = self.sender.round(Some(phase));
            round.sort_by_key(|&it| it != phase);
            return Some(round);
        };
        if section.has_orders() {
            self.refuse(heading.span.clone(), message);
        }
        None
    }

    pub(super) fn author(
        &mut self,
        named: Option<Power>,
        piece: Option<&Piece>,
        span: &Span,
    ) -> Option<Power> {
        let view = self.sender.view(None);
        match (self.sender.power(), named) {
            (Some(sender), Some(named)) if sender != named => {
                let [named, sender] =
                    [named, sender].map(|power| &view.variant().power_names(power).name);
                self.refuse(
                    span.clone(),
                    format!("this is written as an order of {named}, not of {sender}"),
                );
                None
            }
            (Some(power), _) | (_, Some(power)) => Some(power),
            (None, None) => {
                let owner = self.owner(piece);
                self.submission
                    .problems
                    .extend(owner.is_none().then(|| understand::whose(span.clone())));
                owner
            }
        }
    }

    /// The one power that has a unit where `piece` may be, or that may build there.
    fn owner(&self, piece: Option<&Piece>) -> Option<Power> {
        let view = self.sender.view(None);
        let (situation, board) = (view.situation(), view.variant().board());
        let builder = |space| {
            board
                .powers()
                .find(|&it| situation.build_sites(it).any(|other| other == space))
        };
        let is_winter = view.phase().kind() == PhaseKind::Adjustment;
        let mut owners = piece?.name.readings.iter().filter_map(|&space| {
            let actor = situation.actor_at(space).map(|unit| unit.power);
            actor.or_else(|| is_winter.then(|| builder(space))?)
        });
        let first = owners.next()?;
        owners.all(|power| power == first).then_some(first)
    }

    /// The first phase of `round` that is sure to be played, or else the first.
    fn first_certain(&self, round: &[Phase]) -> Phase {
        let open = self.sender.view(None).phase();
        match round.contains(&open) {
            true => round[0],
            false => of_kind(round, PhaseKind::Movement),
        }
    }

    /// The kind of an order shows which of a deadline's phases it is for.
    fn phase_of(&self, written: &Written, power: Power, round: &[Phase]) -> Phase {
        let view = self.sender.view(Some(power));
        let spaces = written.piece.iter().flat_map(|piece| &piece.name.readings);
        let mut dislodged = spaces.filter_map(|&it| view.position().dislodged_at(it));
        let must_retreat =
            round.contains(&view.phase()) && dislodged.any(|unit| unit.power == power);
        let has = |kind| round.iter().any(|phase| phase.kind() == kind);
        let verb = self.sheet.text[written.span.clone()].to_lowercase();
        let kind = match written.action {
            _ if written.afterthought => return of_kind(round, PhaseKind::Movement).retreats(),
            Action::Retreat(_) => PhaseKind::Retreat,
            Action::Move { .. } | Action::Disband | Action::Unclear if must_retreat => {
                PhaseKind::Retreat
            }
            Action::Build | Action::Waive => PhaseKind::Adjustment,
            Action::Alone if written.sign == Some(Sign::Plus) => PhaseKind::Adjustment,
            Action::Alone
                if round[0] == view.phase()
                    && (view.situation().is_placement()
                        || understand::is_plain_build(view, written)) =>
            {
                PhaseKind::Adjustment
            }
            Action::Disband
                if round[0].kind() != PhaseKind::Movement && has(PhaseKind::Adjustment) =>
            {
                PhaseKind::Adjustment
            }
            Action::Disband if verb.contains("remov") || !has(PhaseKind::Retreat) => {
                PhaseKind::Adjustment
            }
            Action::Disband => PhaseKind::Retreat,
            _ => PhaseKind::Movement,
        };
        of_kind(round, kind)
    }
}

/// The phase of this kind in `round`, or else its first, where the order will show as illegal.
pub(super) fn of_kind(round: &[Phase], kind: PhaseKind) -> Phase {
    *round
        .iter()
        .find(|phase| phase.kind() == kind)
        .unwrap_or(&round[0])
}
