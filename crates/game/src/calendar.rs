use chancery_judge::{CenterCapture, PhaseKind, Rules};
use serde::{Deserialize, Serialize};

/// One round of orders: a season's moves, its retreats, or an adjustment. Later is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Phase {
    year: u32,
    season: usize,
    kind: PhaseKind,
}

impl Phase {
    /// The year, in full.
    pub fn year(self) -> u32 {
        self.year
    }

    /// Which orders it takes.
    pub fn kind(self) -> PhaseKind {
        self.kind
    }

    /// A number that no other phase has, and that is not 0.
    pub(crate) fn ordinal(self) -> u64 {
        (u64::from(self.year) << 32) + ((self.season as u64) << 2) + self.kind as u64 + 1
    }

    /// The same phase, in a later year.
    pub fn years_later(self, years: u32) -> Self {
        let year = self.year.saturating_add(years);
        Self { year, ..self }
    }

    /// The retreats that follow these moves. Any other phase is given back as it is.
    pub fn retreats(self) -> Self {
        match self.kind {
            PhaseKind::Movement => Self {
                kind: PhaseKind::Retreat,
                ..self
            },
            _ => self,
        }
    }
}

/// A part of the year: either moves and their retreats, or an adjustment.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Season {
    /// What begins its phases' codes: the `S` of `S1901M`.
    pub code: String,
    /// `Spring`.
    pub name: String,
    /// Other names for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// What zines call its retreats: `Summer`.
    pub retreats: Option<String>,
    /// Whether it is for builds and removals.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adjustments: bool,
    /// It comes only in the years that this divides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every: Option<u32>,
}

impl Season {
    fn comes_in(&self, year: u32) -> bool {
        self.every.is_none_or(|every| year.is_multiple_of(every))
    }
}

/// The seasons of a variant's year, and the phase in which a game starts.
#[derive(Clone, Debug)]
pub struct Calendar {
    seasons: Vec<Season>,
    start: Phase,
    step: u32,
    era: Option<String>,
}

impl Calendar {
    /// The latest year that a phase's code may name.
    pub const LAST_YEAR: u32 = 9999;

    pub(crate) fn new(
        seasons: Vec<Season>,
        start: &str,
        step: u32,
        era: Option<String>,
    ) -> Option<Self> {
        let start = parse(&seasons, start)?;
        Some(Self {
            seasons,
            start,
            step,
            era,
        })
    }

    /// The first phase of a game.
    pub fn start(&self) -> Phase {
        self.start
    }

    /// How many years lie between one that is played and the next.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// How many years it takes for every season to come round: what a year is to the standard game.
    pub fn cycle(&self) -> u32 {
        let wait = |every: u32| {
            (1..=every)
                .map(|steps| steps * self.step)
                .find(|years| years.is_multiple_of(every))
        };
        self.seasons
            .iter()
            .filter_map(|season| wait(season.every?))
            .fold(self.step, u32::max)
    }

    /// What follows the number of a year: `AD`.
    pub fn era(&self) -> Option<&str> {
        self.era.as_deref()
    }

    /// Its seasons, in order.
    pub fn seasons(&self) -> &[Season] {
        &self.seasons
    }

    /// The first phase of each season of `year`.
    pub fn year(&self, year: u32) -> impl Iterator<Item = Phase> {
        let seasons =
            (0..self.seasons.len()).map(move |season| opening(&self.seasons, year, season));
        seasons.filter(|&phase| self.has(phase))
    }

    fn has(&self, phase: Phase) -> bool {
        phase.year % self.step == self.start.year % self.step
            && self.season(phase).comes_in(phase.year)
    }

    /// The season that `phase` belongs to.
    pub fn season(&self, phase: Phase) -> &Season {
        &self.seasons[phase.season]
    }

    /// The phase after `phase`, whether or not it has anything to decide.
    pub fn after(&self, phase: Phase) -> Phase {
        if phase.kind == PhaseKind::Movement {
            return phase.retreats();
        }
        let (mut year, mut season) = (phase.year, phase.season + 1);
        loop {
            match self.seasons.get(season) {
                Some(next) if next.comes_in(year) => return opening(&self.seasons, year, season),
                Some(_) => season += 1,
                None => (year, season) = (year + self.step, 0),
            }
        }
    }

    /// Each phase of moves, from `first` on.
    pub fn moves_from(&self, first: Phase) -> impl Iterator<Item = Phase> {
        let phases = std::iter::successors(Some(first), |&it| Some(self.after(it)));
        phases.filter(|phase| phase.kind == PhaseKind::Movement)
    }

    /// Each year in which centres change hands, from the first moves on.
    pub fn years_of_capture(&self) -> impl Iterator<Item = u32> {
        let mut last = None;
        let captures = self
            .moves_from(self.start)
            .filter(|&phase| self.precedes_adjustment(phase));
        captures
            .map(Phase::year)
            .filter(move |&year| last.replace(year) != Some(year))
    }

    /// Whether an adjustment follows the season of `phase`, as Winter follows Fall.
    pub fn precedes_adjustment(&self, phase: Phase) -> bool {
        phase.kind != PhaseKind::Adjustment
            && self.after(phase.retreats()).kind == PhaseKind::Adjustment
    }

    /// Whether centres change hands, under `rules`, when the season of `phase` ends.
    pub fn captures(&self, phase: Phase, rules: &Rules) -> bool {
        let always = rules.center_capture == CenterCapture::EverySeason;
        phase.kind != PhaseKind::Adjustment && (always || self.precedes_adjustment(phase))
    }

    /// Reads a code such as `S1901M`, `F1901R` or `W1901A`, in either case.
    pub fn phase(&self, code: &str) -> Option<Phase> {
        parse(&self.seasons, code).filter(|&phase| self.has(phase))
    }

    /// `S1901M`.
    pub fn code(&self, phase: Phase) -> String {
        let season = &self.season(phase).code;
        format!("{season}{}{}", phase.year, letter(phase.kind))
    }

    /// `Spring 1901`, `Spring 1901 Retreats` or `Winter 1901`.
    pub fn title(&self, phase: Phase) -> String {
        let season = &self.season(phase).name;
        let year = match &self.era {
            Some(era) => format!("{} {era}", phase.year),
            None => phase.year.to_string(),
        };
        match phase.kind {
            PhaseKind::Retreat => format!("{season} {year} Retreats"),
            _ => format!("{season} {year}"),
        }
    }
}

fn letter(kind: PhaseKind) -> &'static str {
    match kind {
        PhaseKind::Movement => "M",
        PhaseKind::Retreat => "R",
        PhaseKind::Adjustment => "A",
    }
}

fn opening(seasons: &[Season], year: u32, season: usize) -> Phase {
    let kind = match seasons[season].adjustments {
        true => PhaseKind::Adjustment,
        false => PhaseKind::Movement,
    };
    Phase { year, season, kind }
}

fn parse(seasons: &[Season], code: &str) -> Option<Phase> {
    let code = code.trim();
    let (season, rest) = code.split_at(code.find(|c: char| c.is_ascii_digit())?);
    let (year, kind) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    let year = year.parse().ok().filter(|&it| it <= Calendar::LAST_YEAR)?;
    let named = |it: &Season| it.code.eq_ignore_ascii_case(season);
    let first = opening(
        seasons,
        year,
        seasons
            .iter()
            .position(|it| named(it) && it.comes_in(year))?,
    );
    let mut phases = [first, first.retreats()].into_iter();
    phases.find(|phase| letter(phase.kind).eq_ignore_ascii_case(kind))
}
