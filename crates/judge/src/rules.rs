use serde::{Deserialize, Serialize};

/// The ruling on each point that gamesmasters dispute.
///
/// The default is today's: the rulings preferred by the Diplomacy Adjudicator Test Cases 3.2.
///
/// ```
/// use chancery_judge::{CoastalCrawl, Rules};
///
/// let mut rules = Rules::default();
/// rules.coastal_crawl = CoastalCrawl::Allowed;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Rules {
    pub dislodged_attack: DislodgedAttack,
    pub dislodged_support: DislodgedSupport,
    pub coastal_crawl: CoastalCrawl,
    pub army_fleet_swap: ArmyFleetSwap,
    pub convoy_swap: ConvoySwap,
    pub retreat_barrier: RetreatBarrier,
    pub adjacent_convoy: AdjacentConvoy,
    pub convoy_disruption: ConvoyDisruption,
    pub convoy_attack_from: ConvoyAttackFrom,
    pub disrupted_convoy: DisruptedConvoy,
    pub convoy_paradox: ConvoyParadox,
    pub unordered_unit: UnorderedUnit,
    pub missing_retreat: MissingRetreat,
    pub center_capture: CenterCapture,
    pub victory: Victory,
    pub removal_order: RemovalOrder,
    pub impossible_move: ImpossibleMove,
    pub implied_orders: ImpliedOrders,
}

/// What the loser of a head-to-head battle does to the space that its attacker left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DislodgedAttack {
    /// Nothing (Koning's rule).
    #[default]
    NoEffect,
    /// It still stands other units off there, and closes it to retreats.
    StillContests,
}

/// Whether support is lost when the supporter is dislodged from the space it supports into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DislodgedSupport {
    /// It is (Miller's rule).
    #[default]
    Cut,
    /// It is not.
    Stands,
}

/// Whether two fleets may trade places by using both coasts of a province.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CoastalCrawl {
    /// They meet head to head.
    #[default]
    Forbidden,
    /// They pass.
    Allowed,
}

/// Whether an army and a fleet may trade places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ArmyFleetSwap {
    /// They meet head to head.
    #[default]
    Forbidden,
    /// They pass.
    Allowed,
}

/// Whether two units may trade places when either is convoyed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConvoySwap {
    /// They pass.
    #[default]
    Allowed,
    /// They meet head to head.
    Forbidden,
}

/// How much of a province a standoff or an attacker's departure closes to retreats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RetreatBarrier {
    /// All of it.
    #[default]
    Province,
    /// Only the coasts that fleets left or were bound for.
    Coast,
}

/// When an army that could walk goes by sea.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AdjacentConvoy {
    /// If its order says so, or its own power convoys it.
    #[default]
    Intent,
    /// Only to trade places, and only if the convoy is not disrupted.
    SwapOnly,
    /// Whenever a whole chain of fleets convoys it.
    AnyFleet,
}

/// Which losses stop a convoy that has several routes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConvoyDisruption {
    /// A fleet from every route.
    #[default]
    AllRoutes,
    /// A fleet from any route.
    AnyRoute,
    /// As `AnyRoute`, but a route of the army's own fleets displaces all others.
    OwnRouteFirst,
}

/// Where a convoyed attack comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConvoyAttackFrom {
    /// The province where the army started.
    #[default]
    Origin,
    /// The last sea of its route, when it comes to cutting support.
    LastSeaForSupport,
    /// The last sea of its route, in head-to-head battles too.
    LastSea,
}

/// What an army does when its convoy is disrupted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DisruptedConvoy {
    /// Nothing.
    #[default]
    NoEffect,
    /// It still cuts support at its destination.
    CutsSupport,
}

/// Which supports a convoyed army cannot cut. In any paradox that is left, the convoys fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConvoyParadox {
    /// None (Szykman's rule).
    #[default]
    ConvoyFails,
    /// Support for an attack on a fleet that its convoy needs.
    AttackSupportStands,
    /// Any support into a sea that holds a convoying fleet.
    SeaSupportStands,
}

/// What becomes of a dislodged unit that had no order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UnorderedUnit {
    /// It retreats like any other.
    #[default]
    MayRetreat,
    /// It is destroyed.
    Destroyed,
}

/// What becomes of a dislodged unit with no retreat order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MissingRetreat {
    /// It is disbanded.
    #[default]
    Disband,
    /// It retreats if exactly one place is open.
    OnlySpace,
}

/// When centres change hands. The keeper of the calendar applies this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CenterCapture {
    /// Just before each adjustment.
    #[default]
    Fall,
    /// After every season's retreats.
    EverySeason,
}

/// What is counted for a win. The keeper of the calendar applies this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Victory {
    /// Centres, when a Fall ends.
    #[default]
    Centers,
    /// Units, after an adjustment.
    Units,
    /// More than half of all units, after an adjustment.
    UnitMajority,
}

/// From where distance is counted when the judge must choose a unit to remove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RemovalOrder {
    /// Any centre that the power owns, over land or sea.
    #[default]
    OwnedCenters,
    /// Its home centres, owned or not. Fleets count fleet moves.
    HomeCenters,
}

/// What a move that the board rules out does to its unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ImpossibleMove {
    /// Nothing: it holds, and can be supported.
    #[default]
    Ignored,
    /// It stays, but cannot be supported.
    ForfeitsSupport,
}

/// Whether a support or convoy also orders the move that it names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ImpliedOrders {
    /// It does not.
    #[default]
    Refused,
    /// It does, for a unit of the same power that has no order.
    Accepted,
}
