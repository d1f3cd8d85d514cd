//! Results to text.

mod chain;
mod chart;
mod erehwon;
mod failure;
mod liaisons;
mod manifest;
mod names;
mod news_items;
mod njudge;
mod paragraph;
mod part;
mod plain;
mod position;
mod summary;
mod why;

use std::str::FromStr;

use chancery_document::Block;

use crate::mechanics::para_time::annexes;
pub(crate) use chancery_document::{count, list, wrap};
use chancery_game::mechanics::Special;
use chancery_game::{Level, Turn, Variant, View};
use chancery_judge::{
    Command, Dislodgement, Illegal, Outcome, PhaseKind, Position, Power, Source, Space, Unit,
    Verdict, Victory,
};
use serde::{Deserialize, Serialize};

pub(crate) use self::failure::Failure;
pub(crate) use self::names::{abbreviations, letter, via};
use self::paragraph::Paragraph;
use self::part::Part;
pub use self::plain::WordedVerdict;
pub use self::why::Explanation;
use crate::Notation;

/// What the reader of a report on a hidden board must know.
fn fog(view: View) -> Option<&'static str> {
    view.is_fogged()
        .then_some(match view.variant().mechanics().fog {
            true => "Only what could be seen through the fog is shown, until the game ends.",
            false => {
                "Each power's units and results are hidden from the others until the game ends."
            }
        })
}

/// How a report looks. Every style can be read back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// One order a line, with the result in words.
    #[default]
    Plain,
    /// Supports and convoys chained after the move, and failed orders underlined.
    Erehwon,
    /// Letter case is the result, as in *Liaisons Dangereuses*.
    Liaisons,
    /// A power to a line, with the space where each unit ends in capitals, as in *Manifest Destiny*.
    Manifest,
    /// The result mail of the e-mail judges.
    Njudge,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[
        Self::Plain,
        Self::Erehwon,
        Self::Liaisons,
        Self::Manifest,
        Self::Njudge,
    ];

    /// `erehwon`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Erehwon => "erehwon",
            Self::Liaisons => "liaisons",
            Self::Manifest => "manifest",
            Self::Njudge => "njudge",
        }
    }
}

/// A name that is not a [`Style`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a notation; choose {names}", names = list(Style::ALL.iter().map(|style| style.name()), "or"))]
pub struct UnknownStyle(String);

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        let mut styles = Self::ALL.iter().copied();
        let found = styles.find(|style| style.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownStyle(name.to_owned()))
    }
}

impl Notation {
    /// The report of the last turn in `view`: each order's result, the dislodged units and their
    /// retreats, and the centre chart when one is due. Empty if no turn has been played.
    pub fn report(&self, view: View, style: Style) -> String {
        let report = Report::new(self, view);
        report.map_or(String::new(), |report| {
            format!("{}\n{}\n", self.results_of(view, style), report.closing())
        })
    }

    /// [`Notation::report`], without its last line, which names the next phase or the winner.
    pub fn results_of(&self, view: View, style: Style) -> String {
        let Some(turn) = view.last_turn() else {
            return String::new();
        };
        let mut blocks = Vec::new();
        if self.variant.has_levels() && view.level().is_none() {
            blocks.push(self.variant.calendar().title(turn.phase()) + "\n");
            let levels = self.levels_with_news(view).into_iter();
            blocks.extend(levels.map(|level| self.results_of(level.1.full_view(), style)));
        } else {
            blocks
                .extend(Report::new(&self.suited_to(view), view).map(|report| report.text(style)));
        }
        blocks.extend(
            self.annexes(view)
                .iter()
                .map(|annex| annex.indented() + "\n"),
        );
        blocks.join("\n")
    }

    /// [`Notation::results_of`], and the same in blocks under `title`. With levels, `view` has one.
    #[doc(hidden)]
    pub fn results_block(&self, view: View, style: Style, title: Option<String>) -> Block {
        let notation = self.suited_to(view);
        let parts = Report::new(&notation, view)
            .map(|report| report.parts(style))
            .unwrap_or_default();
        let annexes = self.annexes(view).into_iter().flat_map(annexes::blocks);
        let blocks = title
            .map(Block::heading)
            .into_iter()
            .chain(parts.into_iter().skip(1).flat_map(|part| part.blocks));
        Block::Results {
            text: self.results_of(view, style),
            blocks: blocks.chain(annexes).collect(),
        }
    }

    /// Each level on which anything happened in the last turn, and the game as seen from it.
    pub fn levels_with_news(&self, view: View) -> Vec<(Level, chancery_game::Game)> {
        let has_news = |view: View| {
            let is_eventful =
                |turn: &Turn| !turn.verdicts().is_empty() || !turn.specials().is_empty();
            view.last_turn().is_some_and(is_eventful) || view.chart().is_some()
        };
        let levels = self
            .variant
            .levels()
            .map(|level| (level, view.on_level(level)));
        levels
            .filter(|level| has_news(level.1.full_view()))
            .collect()
    }

    /// Itself, leaving out the level if `view` has only one.
    pub(crate) fn suited_to(&self, view: View) -> Self {
        view.level()
            .map_or_else(|| self.clone(), |_| self.within_level())
    }
}

/// A judged turn, and the means to put it into words.
#[derive(Clone, Copy)]
pub(crate) struct Report<'a> {
    pub notation: &'a Notation,
    pub view: View<'a>,
    pub turn: &'a Turn,
}

/// One order in a report.
#[derive(Clone, Copy)]
struct Line<'a> {
    verdict: &'a Verdict,
    command: Command,
    failure: Option<Failure>,
    /// Of a unit's orders, only the one that tells what it did has this.
    dislodgement: Option<&'a Dislodgement>,
    /// The unit got there, and a mine destroyed it.
    blew_up: bool,
}

impl Line<'_> {
    fn by_default(&self) -> bool {
        self.verdict.source == Source::Default
    }

    fn unordered(&self) -> bool {
        self.by_default() && matches!(self.command, Command::Hold { .. })
    }

    fn counted(&self) -> bool {
        self.verdict.outcome.counted()
    }
}

impl<'a> Report<'a> {
    pub(crate) fn new(notation: &'a Notation, view: View<'a>) -> Option<Self> {
        let turn = view.last_turn()?;
        Some(Self {
            notation,
            view,
            turn,
        })
    }

    /// The first is its title.
    fn parts(self, style: Style) -> Vec<Part> {
        let mut parts = match style {
            Style::Plain => plain::parts(self),
            Style::Erehwon => erehwon::parts(self),
            Style::Liaisons => liaisons::parts(self),
            Style::Manifest => manifest::parts(self),
            Style::Njudge => njudge::parts(self),
        };
        if let Some(level) = self.view.level() {
            let nations = self
                .notation
                .nations_on(level)
                .map(|nations| Part::sentence(&nations, 72, "", ""));
            parts.splice(
                ..1,
                [Part::heading(self.notation.level_title(self.view, level))]
                    .into_iter()
                    .chain(nations),
            );
        }
        parts.extend([self.specials(), self.news()]);
        parts.extend(fog(self.view).map(|fog| Part::sentence(fog, usize::MAX, "", "")));
        parts.retain(|part| !part.text.is_empty());
        parts
    }

    fn text(self, style: Style) -> String {
        Vec::from_iter(self.parts(style).into_iter().map(|part| part.text)).join("\n\n") + "\n"
    }

    /// One that begins with the power's name in capitals.
    fn paragraph(self, power: Power, indent: &str) -> Paragraph {
        let name = self.power_name(power);
        Paragraph::new(Some(name), &format!("{}:", name.to_uppercase()), indent)
    }

    fn variant(self) -> &'a Variant {
        &self.notation.variant
    }

    fn kind(self) -> PhaseKind {
        self.turn.phase().kind()
    }

    fn unit_in(self, space: Space) -> Option<Unit> {
        unit_in(self.turn.before(), self.kind(), space)
    }

    pub(crate) fn power_name(self, power: Power) -> &'a str {
        &self.variant().power_names(power).name
    }

    fn adjective(self, power: Power) -> &'a str {
        &self.variant().power_names(power).adjective
    }

    /// A power's orders. Those that did not count come last, so that read back they still do not.
    fn lines(self, power: Power) -> Vec<Line<'a>> {
        let line = |verdict: &'a Verdict| {
            let command = verdict.order.command;
            let dislodged = command
                .subject()
                .and_then(|space| self.turn.dislodgement_at(space));
            let tells = |dislodgement: &&Dislodgement| {
                self.turn.verdict_for(dislodgement.unit) == Some(verdict)
            };
            let dislodgement = dislodged.filter(tells);
            let failure = match (Failure::of(verdict.outcome), command, dislodgement) {
                (Some(Failure::Undisclosed), Command::Hold { .. }, Some(_)) => {
                    Some(Failure::Dislodged)
                }
                (failure, ..) => failure,
            };
            Line {
                verdict,
                command,
                failure,
                dislodgement,
                blew_up: self.turn.blew_up(verdict),
            }
        };
        let mut lines: Vec<_> = self.turn.verdicts_of(power).map(line).collect();
        // A build that breaks a ratio does so only in its place.
        let keeps_place =
            |line: &Line| line.verdict.outcome == Outcome::Illegal(Illegal::BelowRatio);
        lines.sort_by_key(|line| !line.counted() && !keeps_place(line));
        lines
    }

    /// Each power that has anything in the report.
    fn powers(self) -> impl Iterator<Item = (Power, Vec<Line<'a>>)> {
        let powers = self.variant().board().powers();
        let powers = powers.map(move |power| (power, self.lines(power)));
        powers.filter(|(_, lines)| !lines.is_empty())
    }

    /// The heading that zines use: `Summer 1901 retreats`.
    fn zine_title(self) -> String {
        let (calendar, phase) = (self.variant().calendar(), self.turn.phase());
        match (&calendar.season(phase).retreats, phase.kind()) {
            (Some(name), PhaseKind::Retreat) => format!("{name} {} retreats", phase.year()),
            _ => calendar.title(phase),
        }
    }

    /// The orders that the variant adds, as far as the viewer may see them.
    fn special_results(self, is_wanted: impl Fn(Special) -> bool) -> Vec<(&'a str, String)> {
        let results = |power| {
            let own =
                self.turn.specials().iter().filter(|verdict| {
                    verdict.order.power == power && is_wanted(verdict.order.special)
                });
            let own = Vec::from_iter(own.map(|verdict| self.notation.special_result(verdict)));
            (!own.is_empty()).then(|| (self.power_name(power), own.join(", ") + "."))
        };
        self.variant()
            .board()
            .powers()
            .filter_map(results)
            .collect()
    }

    pub(crate) fn special_lines(self, is_wanted: impl Fn(Special) -> bool) -> Vec<String> {
        self.special_results(is_wanted)
            .into_iter()
            .map(|(power, results)| format!("{power}: {results}"))
            .collect()
    }

    fn specials(self) -> Part {
        let entry = |(power, results): (&str, String)| {
            Part::entry(format!("  {power}: {results}"), Some(power), &results)
        };
        Part::under(
            "Other orders",
            self.special_results(|_| true).into_iter().map(entry),
        )
    }

    fn news(self) -> Part {
        Part::under(
            "Also to be noted",
            self.news_items()
                .iter()
                .map(|news| Part::sentence(news, 72, "  ", "    ")),
        )
    }

    fn winners(self) -> String {
        list(
            self.view.winners().iter().map(|&it| self.power_name(it)),
            "and",
        )
    }

    fn closing(self) -> String {
        let (position, winners) = (self.view.position(), self.view.winners());
        if self.view.is_stalemate() {
            return "The game is over: it is a stalemate.".to_owned();
        }
        if winners.is_empty() {
            return format!(
                "Next: {}.",
                self.variant().calendar().title(self.view.phase())
            );
        }
        let score = match self.view.rules().victory {
            Victory::Centers => count(
                winners
                    .iter()
                    .flat_map(|&it| position.centers_of(it))
                    .count(),
                "centre",
            ),
            _ => count(
                winners
                    .iter()
                    .flat_map(|&it| position.forces_of(it))
                    .count(),
                "unit",
            ),
        };
        let have = if winners.len() == 1 { "has" } else { "have" };
        format!(
            "The game is over: {} {have} won with {score}.",
            self.winners()
        )
    }
}

/// The unit that an order naming `space` is most likely about.
pub(crate) fn unit_in(position: &Position, kind: PhaseKind, space: Space) -> Option<Unit> {
    let dislodged = (kind == PhaseKind::Retreat).then(|| position.dislodged_at(space));
    dislodged.flatten().or(position.unit_at(space))
}
