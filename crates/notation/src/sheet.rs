//! A text that has been read, and the choice of which of its seasons to judge.

use chancery_game::{Game, Phase, Variant, View};
use chancery_judge::{PhaseKind, Rules, Unit};

use crate::read::written::{Heading, Section};
use crate::understand::{self, Roll};
use crate::{DecodeError, MAX_TEXT_BYTES, Notation, Problem, Reading, read};

/// A text of orders or results, for one season or several. No position has been applied to it.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    pub(crate) notation: &'a Notation,
    pub(crate) text: &'a str,
    pub(crate) sections: Vec<Section>,
}

impl Notation {
    /// Reads `text`, in time proportional to its length.
    ///
    /// A bad order is no error here: [`Sheet::orders`] reports it beside the good ones.
    pub fn read<'a>(&'a self, text: &'a str) -> Result<Sheet<'a>, Problem> {
        // Decoding can turn one byte into three.
        if text.len() > 3 * MAX_TEXT_BYTES {
            let message = format!("the text cannot be read: {}", DecodeError::TooLarge);
            return Err(Problem::error(None, message));
        }
        Ok(Sheet {
            notation: self,
            text,
            sections: read::sections(self, text)?,
        })
    }
}

impl Heading {
    pub(crate) fn fits(&self, phase: Phase) -> bool {
        self.phase == phase || (!self.exact && self.phase.retreats() == phase)
    }
}

/// Whether the first orders of a game could not show its position.
fn is_set_out(variant: &Variant) -> bool {
    let unplayed = |unit: Unit| !variant.board().is_played(unit.power);
    variant.calendar().start().kind() == PhaseKind::Adjustment
        || !variant.choices().is_empty()
        || variant.start().units().any(unplayed)
}

impl Sheet<'_> {
    /// A game at the first move season in the text, with the units that the text names and the
    /// variant's opening centres. The problems are about units that could not be placed.
    ///
    /// A start that orders could not show, such as one with hidden choices, is the variant's own.
    pub fn game(&self, rules: Rules) -> Result<(Game, Vec<Problem>), Problem> {
        let variant = &self.notation.variant;
        let calendar = variant.calendar();
        let phase_of = |it: &Section| it.heading.as_ref().map_or(calendar.start(), |it| it.phase);
        if let Some(first) = self.ordered().next().filter(|_| is_set_out(variant))
            && phase_of(first) == calendar.start()
        {
            return Ok((Game::new(variant.clone(), rules), Vec::new()));
        }
        let mut ordered = self.ordered();
        let section = ordered.find(|it| phase_of(it).kind() == PhaseKind::Movement);
        let section = section.ok_or_else(|| self.needs_position())?;
        let phase = phase_of(section);
        let opening = (phase == calendar.start()).then(|| variant.start());
        let mut roll = Roll::call(self, section, opening);
        let position = roll
            .position(self)
            .map_err(|mut clashes| clashes.remove(0))?;
        if section.heading.is_none() {
            let message = format!("no season is named, so this is {}", calendar.title(phase));
            roll.problems.push(Problem::warning(None, message));
        }
        let game = Game::at(variant.clone(), rules, phase, position);
        Ok((game, roll.problems))
    }

    /// The phase that the first heading over any orders names.
    pub fn phase(&self) -> Option<Phase> {
        self.ordered()
            .find_map(|it| Some(it.heading.as_ref()?.phase))
    }

    /// The orders for the phase that is open in `view`, and all that is wrong with them.
    ///
    /// It is an error if the text is for another phase, or holds neither an order nor a heading.
    pub fn orders(&self, view: View) -> Result<Reading, Problem> {
        let section = self.section_for(view.phase())?;
        let mut reading = understand::section(self, section, view);
        let calendar = self.notation.variant.calendar();
        for other in self.ordered().filter(|&it| !std::ptr::eq(it, section)) {
            if let Some(heading) = &other.heading {
                let [theirs, ours] = [heading.phase, view.phase()].map(|it| calendar.title(it));
                let message = format!("the orders under {theirs} are not part of {ours}");
                let warning = Problem::warning(heading.span.clone(), message);
                reading.problems.push(warning);
            }
        }
        let place = |it: &Problem| it.span.as_ref().map_or(usize::MAX, |span| span.start);
        reading.problems.sort_by_key(place);
        Ok(reading)
    }

    /// The sections that hold orders of their own season.
    fn ordered(&self) -> impl Iterator<Item = &Section> {
        let sections = self.sections.iter();
        sections.filter(|it| !it.history && it.has_orders())
    }

    fn section_for(&self, phase: Phase) -> Result<&Section, Problem> {
        let fits = |it: &&Section| it.heading.as_ref().is_none_or(|it| it.fits(phase));
        let exact = |it: &&Section| it.heading.as_ref().is_some_and(|it| it.phase == phase);
        let with_orders = || self.sections.iter().filter(|it| it.has_orders());
        if let Some(section) = with_orders()
            .find(exact)
            .or_else(|| with_orders().find(fits))
        {
            return Ok(section);
        }
        let headed = || self.sections.iter().filter(|it| it.heading.is_some());
        let other = self
            .ordered()
            .next()
            .or(headed().find(fits))
            .or(headed().next());
        let Some((section, heading)) = other.and_then(|it| Some((it, it.heading.as_ref()?))) else {
            let absent = self.sections.iter().find(|it| !it.absent.is_empty());
            return absent.ok_or_else(|| self.no_orders());
        };
        if heading.fits(phase) {
            return Ok(section);
        }
        let calendar = self.notation.variant.calendar();
        let [theirs, ours] = [heading.phase, phase].map(|it| calendar.title(it));
        let message = format!("these orders are for {theirs}, but the position is at {ours}");
        Err(Problem::error(heading.span.clone(), message))
    }

    fn no_orders(&self) -> Problem {
        let example = "write a power's name and then its orders, as in `France: A Par - Bur`";
        let mut problems = self.sections.iter().flat_map(|it| &it.problems);
        let span = problems.next().and_then(|problem| problem.span.clone());
        Problem::error(span, "no orders were found").with_help(example.to_owned())
    }

    fn needs_position(&self) -> Problem {
        let Some(heading) = self.ordered().find_map(|it| it.heading.as_ref()) else {
            return self.no_orders();
        };
        let title = self.notation.variant.calendar().title(heading.phase);
        let message = format!("{title} cannot be judged from its orders alone");
        let help = "give the position that the season before it left".to_owned();
        Problem::error(heading.span.clone(), message).with_help(help)
    }
}
