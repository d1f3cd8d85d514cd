//! Judges printed reports again, and lists where they differ from the rules.

mod centers;
mod claims;
mod continuity;
mod mines;
mod shortfall;

use chancery_game::{Game, Orders, Phase, Turn};
use chancery_judge::{Judge, PhaseKind, Position, Power, Rules, Space, Unit};

use crate::read::written::{Action, Section, Written};
use crate::understand::{self, Purpose, Roll};
use crate::{Notation, Problem, SavedGame, Severity, Sheet, Span};

/// Something that an audit has to say about one of its reports.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// Which of the sheets it is about.
    pub sheet: usize,
    /// The phase that was being checked, if the report names it.
    pub phase: Option<Phase>,
    /// What it says, and where.
    pub problem: Problem,
}

/// What came of judging printed reports again.
#[derive(Clone, Debug)]
pub struct Audit {
    discrepancies: Vec<Remark>,
    gaps: Vec<Remark>,
    stages: Vec<Stage>,
    last: Option<(Phase, Position)>,
    unknown: Vec<Space>,
    unsure: Vec<Power>,
}

/// A phase that was judged.
#[derive(Clone, Debug)]
struct Stage {
    turn: Turn,
    /// The position before it, with the owners that a later chart revealed.
    position: Position,
}

impl Audit {
    /// Each place where a printed claim differs from the rules.
    pub fn discrepancies(&self) -> &[Remark] {
        &self.discrepancies
    }

    /// Each thing that could not be read, or could not be checked.
    pub fn gaps(&self) -> &[Remark] {
        &self.gaps
    }

    /// The phases that were judged, in order.
    pub fn phases(&self) -> impl Iterator<Item = Phase> {
        self.stages.iter().map(|stage| stage.turn.phase())
    }

    /// The next phase and its position, unless a report that is needed for it is missing.
    pub fn outcome(&self) -> Option<(Phase, &Position)> {
        self.last.as_ref().map(|last| (last.0, &last.1))
    }

    /// The centres whose owners no report has shown.
    pub fn unknown_centers(&self) -> &[Space] {
        &self.unknown
    }

    /// The powers with a unit that was left off the board, because its place is in doubt.
    pub fn incomplete_powers(&self) -> &[Power] {
        &self.unsure
    }

    /// The game that was recovered, under the name `id`.
    pub fn saved_game(&self, notation: &Notation, id: &str) -> SavedGame {
        let mut saved = SavedGame::new(notation, id);
        for Stage { turn, position } in &self.stages {
            saved.push(notation, turn.phase(), position, Some(turn));
        }
        if let Some((phase, position)) = &self.last {
            saved.push(notation, *phase, position, None);
        }
        saved
    }
}

/// One phase's part of one report.
#[derive(Clone, Copy)]
struct Page<'a> {
    index: usize,
    sheet: &'a Sheet<'a>,
    section: &'a Section,
    phase: Phase,
}

impl Page<'_> {
    fn remark(self, problem: Problem) -> Remark {
        Remark {
            sheet: self.index,
            phase: Some(self.phase),
            problem,
        }
    }

    fn heading(self) -> Option<Span> {
        self.section
            .heading
            .as_ref()
            .map(|heading| heading.span.clone())
    }

    fn is_listing(self) -> bool {
        let is_bare = |written: &Written| {
            matches!(written.action, Action::Alone) && written.claims.is_empty()
        };
        self.has_moves() && self.section.orders.iter().all(is_bare)
    }

    fn has_moves(self) -> bool {
        self.phase.kind() == PhaseKind::Movement && !self.section.orders.is_empty()
    }
}

impl Notation {
    /// Audits the reports of one game, given in any order. Without a `start`, the units are those
    /// that the first report of moves names, and the owners those of the first centre chart.
    ///
    /// It fails if two reports are for the same phase, or if nothing can be judged.
    pub fn audit(
        &self,
        sheets: &[Sheet],
        rules: Rules,
        start: Option<&Game>,
    ) -> Result<Audit, Remark> {
        let pages = self.pages(sheets, start)?;
        let given = start.map(|game| {
            (
                game.full_view().phase(),
                game.full_view().position().clone(),
            )
        });
        let first = self.variant.calendar().start();
        let opens = |page: &Page| {
            first.kind() == PhaseKind::Adjustment
                && page.phase <= self.variant.calendar().after(first)
        };
        let built = pages
            .first()
            .is_some_and(opens)
            .then(|| (first, self.variant.start().clone()));
        let latest = start
            .cloned()
            .unwrap_or_else(|| Game::new(self.variant.clone(), rules));
        let mut auditor = Auditor {
            notation: self,
            rules,
            judge: Judge::new(),
            now: given.or(built),
            latest: latest.snapshot().under(rules).restore(self.variant.clone()),
            unknown: Vec::new(),
            unsure: Vec::new(),
            missed: Vec::new(),
            awaiting_retreats: None,
            audit: Audit {
                discrepancies: Vec::new(),
                gaps: Vec::new(),
                stages: Vec::new(),
                last: None,
                unknown: Vec::new(),
                unsure: Vec::new(),
            },
        };
        for (index, &page) in pages.iter().enumerate() {
            let next_moves = pages[index..].iter().find(|page| page.has_moves());
            // A site's page for the open season lists the units, and has no orders yet.
            if index + 1 == pages.len() && (index > 0 || start.is_some()) && page.is_listing() {
                auditor.catch_up(page, Some(page));
                break;
            }
            auditor.turn_to(page, next_moves.copied());
        }
        auditor.finish()
    }

    fn pages<'a>(
        &self,
        sheets: &'a [Sheet<'a>],
        start: Option<&Game>,
    ) -> Result<Vec<Page<'a>>, Remark> {
        let open = start.map(|game| game.full_view().phase());
        let mut pages = Vec::new();
        for (index, sheet) in sheets.iter().enumerate() {
            let refuse = |message: &str| Remark {
                sheet: index,
                phase: None,
                problem: Problem::error(None, message),
            };
            let before = pages.len();
            let sections = sheet.sections.iter();
            for section in
                sections.filter(|section| section.has_orders() || !section.tallies.is_empty())
            {
                let named = section.heading.as_ref().map(|heading| {
                    let alone = sheets.len() == 1 && pages.is_empty();
                    open.filter(|&it| alone && heading.fits(it))
                        .unwrap_or(heading.phase)
                });
                let phase = named.or(open);
                let phase = phase.ok_or_else(|| refuse("this report does not name its season"))?;
                pages.push(Page {
                    index,
                    sheet,
                    section,
                    phase,
                });
            }
            if pages.len() == before
                && sheet
                    .sections
                    .iter()
                    .all(|section| section.heading.is_none())
            {
                return Err(refuse("no orders were found in this report"));
            }
        }
        pages.sort_by_key(|page| (page.phase, page.section.has_orders()));
        let doubled =
            |pair: &&[Page]| pair[0].phase == pair[1].phase && pair[0].section.has_orders();
        // A line of history may repeat a report that is at hand.
        let printed: Vec<_> = pages
            .iter()
            .filter(|page| !page.section.history)
            .map(|page| page.phase)
            .collect();
        pages.retain(|page| !page.section.history || printed.binary_search(&page.phase).is_err());
        if let Some(&[_, page]) = pages.windows(2).find(doubled) {
            let title = self.variant.calendar().title(page.phase);
            let problem =
                Problem::error(page.heading(), format!("there are two reports of {title}"));
            return Err(page.remark(problem.with_help("audit one game at a time".to_owned())));
        }
        Ok(pages)
    }
}

struct Auditor<'a> {
    notation: &'a Notation,
    rules: Rules,
    judge: Judge,
    /// The next phase and its position, unless the thread of the game is lost.
    now: Option<(Phase, Position)>,
    /// It holds what a position does not, such as money.
    latest: Game,
    /// The centres whose owners no report has shown yet.
    unknown: Vec<Space>,
    /// The powers with a unit that could not be placed, whose counts prove nothing.
    unsure: Vec<Power>,
    /// The units already found to be missing from a report.
    missed: Vec<Unit>,
    /// The last report of moves, whose retreats and chart are still to be checked.
    awaiting_retreats: Option<Page<'a>>,
    audit: Audit,
}

impl<'a> Auditor<'a> {
    fn flag(&mut self, page: Page, span: impl Into<Option<Span>>, message: String) {
        let remark = page.remark(Problem::error(span, message));
        self.audit.discrepancies.push(remark);
    }

    fn note_gap(&mut self, page: Page, message: String) {
        let remark = page.remark(Problem::warning(page.heading(), message));
        self.audit.gaps.push(remark);
    }

    fn game(&self) -> Option<Game> {
        let (phase, position) = self.now.clone()?;
        Some(self.latest.full_view().with_position(phase, position))
    }

    fn turn_to(&mut self, page: Page<'a>, next_moves: Option<Page>) {
        self.catch_up(page, next_moves);
        let title = self.notation.variant.calendar().title(page.phase);
        let is_due = self.now.as_ref().is_some_and(|now| now.0 == page.phase);
        if page.has_moves() {
            match is_due {
                true => self.check_continuity(page),
                false => self.start_afresh(page),
            }
            self.judge_page(page);
            self.awaiting_retreats = Some(page);
        } else if !is_due {
            if !page.section.history {
                self.note_gap(
                    page,
                    format!("{title} was not checked: the moves before it are missing"),
                );
            }
        } else if page.phase.kind() == PhaseKind::Retreat {
            self.judge_page(page);
            self.close_season();
            self.check_chart(page, None);
        } else {
            self.check_chart(page, None);
            if page.section.has_orders() && self.unknown.is_empty() {
                self.judge_page(page);
            } else if page.section.has_orders() {
                self.note_gap(
                    page,
                    format!("{title} was not checked: no chart shows who owns what"),
                );
                self.now = None;
            }
        }
    }

    /// Plays the retreats and adjustments that have no report of their own.
    fn catch_up(&mut self, page: Page, next_moves: Option<Page>) {
        while let Some(game) = self
            .game()
            .filter(|game| game.full_view().phase() < page.phase)
        {
            match game.full_view().phase().kind() {
                PhaseKind::Retreat => self.retreat_unreported(&game, next_moves),
                PhaseKind::Adjustment if self.unknown.is_empty() => {
                    let orders = continuity::adjustments(&game, next_moves);
                    self.play(game, &orders.into());
                }
                _ => self.now = None,
            }
        }
    }

    fn start_afresh(&mut self, page: Page) {
        let variant = &self.notation.variant;
        if !self.audit.stages.is_empty() {
            let message =
                "a season or a chart before this is missing, so its units are taken as printed";
            self.note_gap(page, message.to_owned());
        }
        let opening = (page.phase == variant.calendar().start()).then(|| variant.start());
        let roll = Roll::call(page.sheet, page.section, opening);
        let (position, clashes) = roll.best_position(page.sheet);
        self.audit
            .discrepancies
            .extend(clashes.into_iter().map(|problem| page.remark(problem)));
        self.audit.gaps.extend(
            roll.problems
                .into_iter()
                .map(|problem| page.remark(problem)),
        );
        self.unsure = roll.unsure;
        self.unknown = variant
            .board()
            .centers()
            .filter(|_| opening.is_none())
            .collect();
        self.now = Some((page.phase, position));
    }

    fn judge_page(&mut self, page: Page) {
        let Some(game) = self.game() else { return };
        let reading =
            understand::section(page.sheet, page.section, game.full_view(), Purpose::Report);
        self.note_errors(page, &reading);
        let game = self.with_printed_mines(game, &reading);
        let game = self.play(game, &reading.orders);
        self.check_claims(page, &reading, game.full_view());
    }

    fn note_errors(&mut self, page: Page, reading: &crate::Reading) {
        for error in reading
            .problems
            .iter()
            .filter(|problem| problem.severity == Severity::Error)
        {
            let mut recent = self.audit.gaps.iter().rev().take(100);
            if !recent.any(|remark| remark.sheet == page.index && remark.problem == *error) {
                self.audit.gaps.push(page.remark(error.clone()));
            }
        }
    }

    /// Judges the open phase, and opens the very next, even if it is idle.
    fn play(&mut self, mut game: Game, orders: &Orders) -> Game {
        let (phase, position) = (
            game.full_view().phase(),
            game.full_view().position().clone(),
        );
        let idle = game.full_view().is_idle();
        game.play(&mut self.judge, orders);
        let view = game.full_view();
        if view.chart().is_some_and(|chart| !chart.provisional) {
            self.unknown
                .retain(|&it| view.position().unit_at(it).is_none());
        }
        if let Some(turn) = view
            .last_turn()
            .filter(|_| !idle || !orders.is_empty())
            .cloned()
        {
            self.audit.stages.push(Stage { turn, position });
        }
        // An idle phase that the game has passed already must not pay its income again.
        if phase >= self.latest.full_view().phase() {
            self.latest = game.clone();
        }
        let next = self.notation.variant.calendar().after(phase);
        self.now = Some((next, view.position().clone()));
        game
    }

    fn retreat_unreported(&mut self, game: &Game, next_moves: Option<Page>) {
        let view = game.full_view();
        let printed = self.awaiting_retreats.filter(|page| prints_retreats(*page));
        let reading = printed
            .map(|page| understand::section(page.sheet, page.section, view, Purpose::Report));
        let mut orders = reading
            .as_ref()
            .map(|reading| reading.orders.clone())
            .unwrap_or_default();
        orders.extend(continuity::retreats(game, next_moves, orders.standard()));
        let game = match &reading {
            Some(reading) => self.with_printed_mines(game.clone(), reading),
            None => game.clone(),
        };
        let after = self.play(game, &orders);
        if let Some((page, reading)) = printed.zip(reading) {
            self.note_errors(page, &reading);
            self.check_claims(page, &reading, after.full_view());
        }
        self.close_season();
    }

    /// Checks the chart that was printed with the moves, now that the retreats are known.
    fn close_season(&mut self) {
        let Some(page) = self.awaiting_retreats.take() else {
            return;
        };
        let stages = self.audit.stages.iter().rev().take(2);
        let moves = stages
            .map(|stage| &stage.turn)
            .find(|turn| turn.phase() == page.phase);
        let provisional = moves
            .filter(|_| !prints_retreats(page))
            .map(|turn| turn.after().clone());
        self.check_chart(page, provisional);
    }

    fn finish(mut self) -> Result<Audit, Remark> {
        if let Some((page, game)) = self.awaiting_retreats.zip(self.game()) {
            if prints_retreats(page) || game.full_view().is_idle() {
                self.retreat_unreported(&game, None);
            } else {
                self.close_season();
            }
        }
        while let Some(game) = self.game().filter(|game| game.full_view().is_idle()) {
            if game.full_view().phase().kind() == PhaseKind::Movement {
                break;
            }
            self.play(game, &Orders::new());
        }
        if let (true, Some(gap)) = (self.audit.stages.is_empty(), self.audit.gaps.first()) {
            let mut refusal = gap.clone();
            refusal.problem.severity = Severity::Error;
            refusal.problem.help = Some("add the earlier reports, or give a position".to_owned());
            return Err(refusal);
        }
        (self.audit.last, self.audit.unknown) = (self.now, self.unknown);
        self.audit.unsure = self.unsure;
        Ok(self.audit)
    }
}

fn prints_retreats(page: Page) -> bool {
    page.section
        .orders
        .iter()
        .any(|written| written.afterthought)
}
