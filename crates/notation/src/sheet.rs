//! A text that has been read, and the choice of which of its seasons to judge.

use chancery_game::{Game, Phase, Variant, View};
use chancery_judge::{PhaseKind, Rules, Unit};

use crate::read::script::{self, Keyword, no_season_before, refused_condition};
use crate::read::written::{Heading, Section, Standing};
use crate::understand::{self, Purpose, Roll};
use crate::{DecodeError, MAX_TEXT_BYTES, Notation, Problem, Reading, Span};

/// A text of orders or results, for one season or several. No position has been applied to it.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    pub(crate) notation: &'a Notation,
    pub(crate) text: &'a str,
    pub(crate) sections: Vec<Section>,
    /// Each `IF`, `CLEAR` and their like, in the order of the text.
    pub(crate) keywords: Vec<(Span, Keyword)>,
    /// What is wrong outside any section.
    pub(crate) problems: Vec<Problem>,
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
        let script = script::script(self, text);
        Ok(Sheet {
            notation: self,
            text,
            sections: script.sections,
            keywords: script.keywords,
            problems: script.problems,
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
        let phase_of = |section: &Section| {
            section
                .heading
                .as_ref()
                .map_or(calendar.start(), |heading| heading.phase)
        };
        if let Some(first) = self.ordered().next().filter(|_| is_set_out(variant))
            && phase_of(first) == calendar.start()
        {
            return Ok((Game::new(variant.clone(), rules), Vec::new()));
        }
        let mut ordered = self.ordered();
        let section = ordered.find(|section| phase_of(section).kind() == PhaseKind::Movement);
        let section = section.ok_or_else(|| self.needs_position())?;
        let phase = phase_of(section);
        let opening = (phase == calendar.start()).then(|| variant.start());
        let settled = opening.map(|position| section.settled_by(variant.board(), position));
        let mut roll = Roll::call(self, settled.as_deref().unwrap_or(section), opening);
        let stranger = section
            .orders
            .iter()
            .find_map(|written| match &written.standing {
                Standing::Signed(label) if roll.units.is_empty() => Some(label),
                _ => None,
            });
        if let Some(label) = stranger {
            return Err(self.unknown_power(label.clone()));
        }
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
            .find_map(|section| Some(section.heading.as_ref()?.phase))
    }

    /// The orders for the phase that is open in `view`, and all that is wrong with them.
    ///
    /// It is an error if the text is for another phase, or holds neither an order nor a heading.
    pub fn orders(&self, view: View) -> Result<Reading, Problem> {
        let parts = Vec::from_iter(self.sections.iter().flat_map(Section::split_at_heading));
        let (mut section, others) = self.section_for(parts, view.phase())?;
        section.problems.extend(self.problems.iter().cloned());
        self.obey_keywords(&mut section, view);
        let mut reading = understand::section(self, &section, view, Purpose::Orders);
        let calendar = self.notation.variant.calendar();
        for other in others.iter().filter(|section| section.is_ordered()) {
            if let Some(heading) = &other.heading {
                let [theirs, ours] =
                    [heading.phase, view.phase()].map(|phase| calendar.title(phase));
                let message = format!("the orders under {theirs} are not part of {ours}");
                let warning = Problem::warning(heading.span.clone(), message);
                reading.problems.push(warning);
            }
        }
        let place = |problem: &Problem| problem.span.as_ref().map_or(usize::MAX, |span| span.start);
        reading.problems.sort_by_key(place);
        Ok(reading)
    }

    /// The sections that hold orders of their own season.
    fn ordered(&self) -> impl Iterator<Item = &Section> {
        let sections = self.sections.iter();
        sections.filter(|section| section.is_ordered())
    }

    /// The `parts` that are for `phase`, as one section, and the other parts.
    fn section_for(
        &self,
        mut parts: Vec<Section>,
        phase: Phase,
    ) -> Result<(Section, Vec<Section>), Problem> {
        let is_exact = |section: &Section| {
            section
                .heading
                .as_ref()
                .is_some_and(|heading| heading.phase == phase)
        };
        let has_exact = parts
            .iter()
            .any(|section| is_exact(section) && section.has_orders());
        let fits = |section: &Section| {
            section
                .heading
                .as_ref()
                .is_none_or(|heading| heading.phase == phase || (!has_exact && heading.fits(phase)))
        };
        let own = Section::joined(parts.extract_if(.., |section| fits(section)));
        let is_noted = own.heading.is_some() || !own.absent.is_empty();
        let other = parts.iter().find(|section| section.is_ordered());
        if own.has_orders() || (is_noted && other.is_none()) {
            return Ok((own, parts));
        }
        let Some(heading) = other
            .or(parts.first())
            .and_then(|section| section.heading.as_ref())
        else {
            return Err(self.no_orders());
        };
        let calendar = self.notation.variant.calendar();
        let [theirs, ours] = [heading.phase, phase].map(|phase| calendar.title(phase));
        let message = format!("these orders are for {theirs}, but the position is at {ours}");
        Err(Problem::error(heading.span.clone(), message))
    }

    fn no_orders(&self) -> Problem {
        let example = "write a power's name and then its orders, as in `France: A Par - Bur`";
        let sections = self.sections.iter().flat_map(|section| &section.problems);
        let first = self.problems.iter().chain(sections).next();
        let span = first.and_then(|problem| problem.span.clone());
        let help = first.map_or(example, |problem| &problem.message);
        Problem::error(span, "no orders were found").with_help(help.to_owned())
    }

    /// As in a stored game, `CLEAR` drops the orders above it, and the open phase takes no `IF`.
    fn obey_keywords(&self, section: &mut Section, view: View) {
        let title = view.variant().calendar().title(view.phase());
        let (mut dropped, mut open) = (Vec::<Span>::new(), Vec::new());
        for (span, keyword) in &self.keywords {
            match keyword {
                Keyword::If(test) => open.push((span.clone(), test.as_ref().err())),
                Keyword::EndIf => {
                    let Some((first, fault)) = open.pop().filter(|_| open.is_empty()) else {
                        continue;
                    };
                    dropped.push(first.start..span.end);
                    let problem = fault
                        .cloned()
                        .unwrap_or(Problem::error(first, no_season_before(&title)));
                    section.problems.push(refused_condition(&problem));
                }
                Keyword::Clear => {
                    let above = section
                        .powers
                        .partition_point(|heading| heading.span.start < span.start);
                    let start = above
                        .checked_sub(1)
                        .map_or(0, |it| section.powers[it].span.start);
                    dropped.push(start..span.end);
                }
                Keyword::Proxy(..) => {
                    let message = "a proxy can be given only in a stored game";
                    section.problems.push(Problem::error(span.clone(), message));
                }
                Keyword::ElseIf(_) | Keyword::Else => {}
            }
        }
        // The ends are in order, so the earliest start from each one on is all that matters.
        for index in (1..dropped.len()).rev() {
            dropped[index - 1].start = dropped[index - 1].start.min(dropped[index].start);
        }
        let stays = |span: &Span| {
            let next = dropped.get(dropped.partition_point(|it| it.end <= span.start));
            next.is_none_or(|next| next.start > span.start)
        };
        section.orders.retain(|written| stays(&written.span));
        section.specials.retain(|special| stays(&special.span));
    }

    fn unknown_power(&self, label: Span) -> Problem {
        let variant = &self.notation.variant;
        let names = variant
            .board()
            .powers()
            .map(|power| &*variant.power_names(power).name);
        let help = format!("the powers are {}", Vec::from_iter(names).join(", "));
        let message = format!(
            "`{}` is not a power in this game",
            &self.text[label.clone()]
        );
        Problem::error(label, message).with_help(help)
    }

    fn needs_position(&self) -> Problem {
        let Some(heading) = self.ordered().find_map(|section| section.heading.as_ref()) else {
            return self.no_orders();
        };
        let title = self.notation.variant.calendar().title(heading.phase);
        let message = format!("{title} cannot be judged from its orders alone");
        let help = "give the position that the season before it left".to_owned();
        Problem::error(heading.span.clone(), message).with_help(help)
    }
}
