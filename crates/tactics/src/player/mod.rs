//! The computer players.

mod adjustments;
mod easy;
mod places;
mod scene;
mod strong;
mod votes;

use chancery_game::{Turn, Variant, View};
use chancery_judge::{Command, Order, PhaseKind, Power, Space, Unit};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use self::easy::Easy;
use self::scene::{OWN, Scene};
pub use self::strong::{Hindsight, Weights};
pub use self::votes::accepts_ending;

type Dice = ChaCha8Rng;

/// How well a computer plays.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownSkill, parse_err_fn = UnknownSkill::of)]
pub enum Skill {
    /// It heads for valuable spaces, and does not think about the replies.
    Easy,
    /// It searches for a good mixture of plans.
    #[default]
    Strong,
}

/// A word that names no [`Skill`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a level; choose `easy` or `strong`")]
pub struct UnknownSkill(String);

impl UnknownSkill {
    fn of(word: &str) -> Self {
        Self(word.to_owned())
    }
}

/// A mechanic that the computers cannot play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Beyond {
    #[error("the computers cannot play a variant with money")]
    Money,
    #[error("the computers cannot play a variant with levels")]
    Levels,
}

impl Beyond {
    /// Refuses a variant that has one.
    pub fn check(variant: &Variant) -> Result<(), Self> {
        match (variant.has_levels(), variant.has_purse()) {
            (true, _) => Err(Self::Levels),
            (_, true) => Err(Self::Money),
            _ => Ok(()),
        }
    }
}

/// All that a computer is told.
#[derive(Clone, Copy, Debug)]
pub struct Briefing<'a> {
    /// The game as its player sees it.
    pub view: View<'a>,
    /// It plays this power, and any other that the view shows in the same seat.
    pub power: Power,
    /// The latest season of moves, as its player saw it.
    pub last_moves: Option<&'a Turn>,
}

impl<'a> Briefing<'a> {
    /// With no more history than the view has.
    pub fn new(view: View<'a>, power: Power) -> Self {
        let last_moves = view
            .last_turn()
            .filter(|turn| turn.phase().kind() == PhaseKind::Movement);
        Self {
            view,
            power,
            last_moves,
        }
    }
}

/// A computer player. The same one gives the same orders for the same briefing, on any machine.
#[derive(Clone, Copy, Debug)]
pub struct Computer<'a> {
    /// How well it plays.
    pub skill: Skill,
    /// What its guesses are drawn from. Its opponents must not know it.
    pub seed: u64,
    /// How many phases `strong` judges for a season of moves on the standard board. It takes fewer on a larger one.
    pub steps: u64,
    /// How `strong` values a position.
    pub weights: &'a Weights,
}

impl Computer<'_> {
    /// The usual [`Computer::steps`].
    pub const STEPS: u64 = 120_000;

    /// One that makes the usual effort.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            skill,
            seed,
            steps: Self::STEPS,
            weights: &Weights::LEARNED,
        }
    }

    /// Legal orders for the open phase, for each power of its seat.
    pub fn orders(&self, briefing: Briefing) -> Result<Vec<Order>, Beyond> {
        Beyond::check(briefing.view.variant())?;
        let position = scene::fill_in(briefing);
        let scene = Scene::new(briefing, &position);
        let dice = &mut self.dice(briefing, scene.sides.powers(OWN)[0]);
        let mut orders = match self.skill {
            _ if !scene
                .sides
                .powers(OWN)
                .iter()
                .any(|&power| briefing.view.awaits(power)) =>
            {
                Vec::new()
            }
            Skill::Easy => Easy::new(&scene, OWN).orders(dice),
            Skill::Strong => strong::orders(&scene, self.weights, self.steps, dice),
        };
        orders.sort_by_key(|order| order.power);
        Ok(orders)
    }

    /// How the open moves could have gone better for its seat, when `played` were everybody's orders.
    ///
    /// The better orders are chosen without knowing those, so they are ones that a player could have found.
    pub fn hindsight(&self, briefing: Briefing, played: &[Order]) -> Result<Hindsight, Beyond> {
        let (better, position) = (self.orders(briefing)?, scene::fill_in(briefing));
        Ok(strong::hindsight(
            &Scene::new(briefing, &position),
            self.weights,
            played,
            better,
        ))
    }

    /// Each phase and each seat has a stream of its own.
    fn dice(&self, briefing: Briefing, first: Power) -> Dice {
        let phase = briefing.view.phase();
        let season = briefing
            .view
            .variant()
            .calendar()
            .year(phase.year())
            .filter(|&it| it <= phase)
            .count();
        let mut dice = Dice::seed_from_u64(self.seed);
        let bytes = [first.index() as u8, phase.kind() as u8, season as u8, 0];
        dice.set_stream(u64::from(phase.year()) << 32 | u64::from(u32::from_le_bytes(bytes)));
        dice
    }
}

/// The space that a move, or the support of a move, is aimed at.
fn target_of(command: Command) -> Option<Space> {
    match command {
        Command::Move { to, .. } | Command::SupportMove { to, .. } => Some(to.space),
        _ => None,
    }
}

/// The support that `supporter` would give to `command`, which may be illegal.
fn support_for(supporter: Unit, command: Command) -> Option<Order> {
    let (unit, from) = (supporter.space(), command.subject()?);
    let support = match command {
        Command::Move { to, .. } => Command::SupportMove { unit, from, to },
        _ => Command::SupportHold { unit, holder: from },
    };
    Some(Order::new(supporter.power, support))
}
