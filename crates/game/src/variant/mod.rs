//! A variant: the board, the names of things, the calendar, the start, the seats and the victory.

mod board;
mod built_in;
mod codes;
pub(crate) mod file;
mod layers;
mod load;
pub(crate) mod mistakes;
mod seasons;
mod seating;
mod twin;
mod variations;

use std::ops::Range;

use chancery_judge::variations::Variations;
use chancery_judge::{Board, Position, Power, Rules, Space, Terrain};

pub use self::codes::CodeError;
use self::load::Stage;
pub use self::mistakes::VariantError;
use crate::mechanics::para_time::economy::Economy;
use crate::mechanics::para_time::levels::Stack;
use crate::mechanics::{Arrival, LevelRules, Mechanics};
use crate::victory::Spread;
use crate::{Calendar, FileError, Phase, Preset, Rulebook, Ruling, SeatPlan};

/// What a space is called.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpaceNames {
    /// `NTH`.
    pub code: String,
    /// `North Sea`.
    pub name: String,
    /// Other abbreviations and names. Two spaces may share one.
    pub aliases: Vec<String>,
}

/// What a power is called.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PowerNames {
    /// `FRANCE`, as in saved games.
    pub key: String,
    /// `France`.
    pub name: String,
    /// `French`.
    pub adjective: String,
    /// `F`. It may have two characters.
    pub letter: String,
    /// The red, green and blue of its units, if the variant chooses them.
    pub color: Option<[u8; 3]>,
    /// Other names.
    pub aliases: Vec<String>,
}

/// One way to play Diplomacy, read from a variant file.
///
/// ```
/// use chancery_game::Variant;
///
/// let short = Variant::from_toml(
///     r#"format = 1
///        name = "short"
///        title = "A Short Game"
///        extends = "standard"
///        victory.count = 12"#,
/// )?;
/// assert_eq!((short.victory_count(), short.board().centers().count()), (12, 34));
/// # Ok::<(), chancery_game::VariantError>(())
/// ```
#[derive(Debug)]
pub struct Variant {
    sources: Vec<String>,
    name: String,
    title: String,
    designer: String,
    miller: Option<String>,
    about: String,
    rulings: Vec<String>,
    example: String,
    preset: &'static Preset,
    house_rules: Vec<Ruling>,
    victory: usize,
    victory_alone: Option<usize>,
    common_foe: Option<Power>,
    needs_majority: bool,
    spread: Option<Spread>,
    mechanics: Mechanics,
    economy: Economy,
    stack: Option<Stack>,
    level_rules: Vec<Option<LevelRules>>,
    takes_proposals: bool,
    variations: Variations,
    /// The variations of the first phase.
    opening: Variations,
    arrivals: Vec<Arrival>,
    /// Under fog, who holds each province that is no centre at the start.
    provinces: Vec<(Space, Power)>,
    twin: Option<String>,
    seat_plan: SeatPlan,
    choices: Vec<Space>,
    calendar: Calendar,
    board: Board,
    start: Position,
    spaces: Vec<SpaceNames>,
    powers: Vec<PowerNames>,
    codes: codes::Codes,
}

impl Variant {
    /// Reads a variant file, which may extend a built-in variant.
    pub fn from_toml(text: &str) -> Result<Self, VariantError> {
        load::load(vec![text.to_owned()], Stage::Finished)
    }

    /// Reads a variant file as changes to `base`, whatever its `extends` calls that.
    pub fn extending(text: &str, base: &Self) -> Result<Self, VariantError> {
        load::load(
            [&[text.to_owned()], base.sources()].concat(),
            Stage::Finished,
        )
    }

    /// Makes a variant again from its [`Variant::sources`], even if a built-in file has changed.
    pub fn from_sources(sources: Vec<String>) -> Result<Self, VariantError> {
        load::load(sources, Stage::Finished)
    }

    /// The file that it was read from.
    pub fn source(&self) -> &str {
        &self.sources[0]
    }

    /// Its own file, and then each that it extends.
    pub fn sources(&self) -> &[String] {
        &self.sources
    }

    /// The name by which files refer to it: `standard`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name that people use.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Who designed it.
    pub fn designer(&self) -> &str {
        &self.designer
    }

    /// The rulebook under which it is played, unless the gamesmaster picks another.
    pub fn preset(&self) -> &'static Preset {
        self.preset
    }

    /// Its usual rules: [`Variant::preset`], with the variant's own house rules.
    pub fn rules(&self) -> Rules {
        self.rules_under(self.preset)
    }

    pub(crate) fn rules_under(&self, preset: &'static Preset) -> Rules {
        self.adapt(Rulebook::new(preset)).rules()
    }

    /// `rulebook`, with the house rules that are part of this variant laid over it.
    pub fn adapt(&self, rulebook: Rulebook) -> Rulebook {
        self.house_rules
            .iter()
            .copied()
            .fold(rulebook, Rulebook::with)
    }

    /// The letters that end the Miller numbers of its games.
    pub fn miller_code(&self) -> Option<&str> {
        self.miller.as_deref()
    }

    /// What sets it apart, in its file's words.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// How gaps in its printed rules are closed.
    pub fn rulings(&self) -> &[String] {
        &self.rulings
    }

    /// A passage of play that shows how it works, in lines that must stay as they are.
    pub fn example(&self) -> &str {
        &self.example
    }

    /// How many centres, or units, win for a seat.
    pub fn victory_count(&self) -> usize {
        self.victory
    }

    /// The smaller count that wins if one power of a seat has it alone.
    pub fn victory_count_alone(&self) -> Option<usize> {
        self.victory_alone
    }

    /// The power after whose fall two others may win together.
    pub fn common_foe(&self) -> Option<Power> {
        self.common_foe
    }

    /// How its players are seated.
    pub fn seat_plan(&self) -> &SeatPlan {
        &self.seat_plan
    }

    /// The spaces whose starting units their owners choose.
    pub fn choices(&self) -> &[Space] {
        &self.choices
    }

    /// Whether some viewers see more of a game than others.
    pub fn has_secrets(&self) -> bool {
        self.has_mines() || self.hides_board() || self.seat_plan.secret_powers() > 0
    }

    /// Whether a player sees only part of the board while the game lasts.
    pub fn hides_board(&self) -> bool {
        self.mechanics.blind || self.mechanics.fog
    }

    /// How many spaces a unit might enter.
    pub fn passable_spaces(&self) -> usize {
        self.board
            .spaces()
            .filter(|&it| self.board.terrain(it) != Terrain::Impassable)
            .count()
    }

    /// The builds of `power` in `position` if positive, and its removals if negative.
    pub fn surplus(&self, position: &Position, power: Power) -> isize {
        self.variations.surplus(&self.board, position, power)
    }

    /// Whether a move between these two has half strength.
    pub fn is_weak_border(&self, one: Space, other: Space) -> bool {
        self.variations.is_weak(one, other)
    }

    pub(crate) fn provinces(&self) -> &[(Space, Power)] {
        &self.provinces
    }

    /// Whether armies may ride on fleets, on any level.
    pub fn has_army_fleets(&self) -> bool {
        self.mechanics.army_fleets.is_some() || self.may_have(|rules| rules.army_fleets.is_some())
    }

    /// Whether mines may be laid, on any level.
    pub fn has_mines(&self) -> bool {
        self.mechanics.mines || self.may_have(|rules| rules.mines)
    }

    /// Whether the players have money.
    pub fn has_purse(&self) -> bool {
        self.economy.purse.is_some()
    }

    /// Whether lots or dice decide anything when a phase is judged.
    pub fn has_dice(&self) -> bool {
        self.has_purse() || self.takes_proposals
    }

    fn may_have(&self, mechanic: impl Fn(&LevelRules) -> bool) -> bool {
        self.takes_proposals || self.level_rules.iter().flatten().any(mechanic)
    }

    /// Whether the players propose the levels' rules, with their first orders.
    pub fn takes_proposals(&self) -> bool {
        self.takes_proposals
    }

    /// Whether a win also needs most of the units, after an adjustment.
    pub fn needs_majority(&self) -> bool {
        self.needs_majority
    }

    pub(crate) fn stack(&self) -> Option<&Stack> {
        self.stack.as_ref()
    }

    /// What stands before the code of each space's twin, if the board is doubled.
    pub fn twin_prefix(&self) -> Option<&str> {
        self.twin.as_deref()
    }

    /// Its seasons.
    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// Its board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position in which a game starts.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// What `space` is called.
    pub fn space_names(&self, space: Space) -> &SpaceNames {
        &self.spaces[space.index()]
    }

    /// What `power` is called.
    pub fn power_names(&self, power: Power) -> &PowerNames {
        &self.powers[power.index()]
    }
}

// These use types that are not offered.
#[doc(hidden)]
impl Variant {
    /// As [`Variant::from_toml`], for one that is being designed and may have too few centres yet.
    pub fn draft(text: &str) -> Result<Self, VariantError> {
        load::load(vec![text.to_owned()], Stage::Draft)
    }

    /// What a variant file says that it extends, and where it says so.
    pub fn base_named_in(text: &str) -> Result<Option<(String, Range<usize>)>, FileError> {
        let base = layers::Head::read(text)?.extends;
        Ok(base.map(|base| (base.get_ref().clone(), base.span())))
    }

    /// For each level, the rules that the variant itself gives it.
    pub fn level_rules(&self) -> &[Option<LevelRules>] {
        &self.level_rules
    }

    pub fn economy(&self) -> &Economy {
        &self.economy
    }

    pub fn spread(&self) -> Option<Spread> {
        self.spread
    }

    pub fn mechanics(&self) -> Mechanics {
        self.mechanics
    }

    pub fn variations(&self, phase: Phase) -> &Variations {
        match phase == self.calendar.start() {
            true => &self.opening,
            false => &self.variations,
        }
    }

    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }
}
