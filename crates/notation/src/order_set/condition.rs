//! What conditional orders depend on.

use chancery_game::{Phase, Turn, View};
use chancery_judge::{Command, Ferry, Location, PhaseKind, Power, Space, Unit, UnitKind};

use crate::read::script::{self, WrittenTest};
use crate::read::written::Name;
use crate::understand::prefer;
use crate::write::{letter, list};
use crate::{Notation, Problem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition<T = Test> {
    Test(T),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// Something about a unit or a centre. What is absent may be anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub power: Option<Power>,
    pub kind: Option<UnitKind>,
    pub at: Location,
    pub question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Stands,
    Owns,
    Met(Fate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Built,
    Retreated(Location),
    Disbanded,
}

/// Something that befell a unit since the last moves were ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incident {
    pub unit: Unit,
    pub fate: Fate,
}

impl Incident {
    /// Brings `incidents` up to date with `turn`.
    pub fn record(incidents: &mut Vec<Self>, turn: &Turn) {
        let kind = turn.phase().kind();
        if kind == PhaseKind::Movement {
            incidents.clear();
        }
        let lost = turn
            .dislodgements()
            .iter()
            .filter(|dislodgement| dislodgement.retreats.is_empty());
        let fate = Fate::Disbanded;
        incidents.extend(lost.map(|dislodgement| Self {
            unit: dislodgement.unit,
            fate,
        }));
        for verdict in turn
            .verdicts()
            .iter()
            .filter(|verdict| verdict.outcome.counted())
        {
            let (order, done) = (verdict.order, verdict.outcome.succeeded());
            let actor = |space| crate::write::unit_in(turn.before(), kind, space);
            let (unit, fate) = match order.command {
                Command::Build { kind, at } => {
                    (Some(Unit::new(order.power, kind, at)), Fate::Built)
                }
                Command::Retreat { unit, to } if done => (actor(unit), Fate::Retreated(to)),
                Command::Retreat { unit, .. } | Command::Disband { unit } => (actor(unit), fate),
                Command::Ferry(Ferry::Disband { army }) => {
                    (Some(Unit::army(order.power, army)), fate)
                }
                _ => continue,
            };
            incidents.extend(unit.map(|unit| Self { unit, fate }));
        }
    }
}

fn same_place(wanted: Location, actual: Location) -> bool {
    wanted == actual || wanted == actual.space.into()
}

impl Test {
    fn describes(self, unit: Unit) -> bool {
        self.power.is_none_or(|power| power == unit.power)
            && self.kind.is_none_or(|kind| kind == unit.kind)
            && same_place(self.at, unit.location)
    }

    fn holds(self, view: View, incidents: &[Incident]) -> bool {
        let position = view.position();
        let is_met = |wanted: Fate, incident: &Incident| match (wanted, incident.fate) {
            (Fate::Retreated(wanted), Fate::Retreated(actual)) => same_place(wanted, actual),
            (wanted, actual) => wanted == actual,
        };
        match self.question {
            Question::Stands => {
                let aboard = position
                    .passenger_at(self.at.space)
                    .map(|passenger| passenger.army);
                let mut units = position.unit_at(self.at.space).into_iter().chain(aboard);
                units.any(|unit| self.describes(unit))
            }
            Question::Owns => position.owner(self.at.space) == self.power,
            Question::Met(fate) => incidents
                .iter()
                .any(|incident| self.describes(incident.unit) && is_met(fate, incident)),
        }
    }

    fn words(self, notation: &Notation) -> String {
        let names = self.power.map(|power| notation.variant.power_names(power));
        let place = notation.place(self.at);
        let unit = match self.kind {
            Some(kind) => format!("{} {place}", letter(kind)),
            None => format!("a unit in {place}"),
        };
        let whose = names
            .map(|names| format!("{} ", names.adjective))
            .unwrap_or_default();
        match (self.question, names) {
            (Question::Owns, Some(names)) => format!("{} owns {place}", names.name),
            (Question::Met(Fate::Built), Some(names)) => format!("{} builds {unit}", names.name),
            (Question::Met(Fate::Built), None) => format!("{unit} is built"),
            (Question::Met(Fate::Disbanded), Some(names)) => {
                format!("{} disbands {unit}", names.name)
            }
            (Question::Met(Fate::Disbanded), None) => format!("{unit} disbands"),
            (Question::Met(Fate::Retreated(to)), _) => {
                format!("{whose}{unit} retreats to {}", notation.place(to))
            }
            (Question::Stands | Question::Owns, _) => format!("{whose}{unit}"),
        }
    }
}

impl Condition {
    /// `view` is of the phase that the orders are for, and `incidents` what its viewer knows of.
    pub fn holds(&self, view: View, incidents: &[Incident]) -> bool {
        match self {
            Self::Test(test) => test.holds(view, incidents),
            Self::Not(inner) => !inner.holds(view, incidents),
            Self::All(all) => all.iter().all(|condition| condition.holds(view, incidents)),
            Self::Any(any) => any.iter().any(|condition| condition.holds(view, incidents)),
        }
    }

    pub(super) fn words(&self, notation: &Notation) -> String {
        let term = |condition: &Self| match condition {
            Self::Test(_) | Self::Not(_) => condition.words(notation),
            Self::All(_) | Self::Any(_) => format!("({})", condition.words(notation)),
        };
        let joined = |terms: &[Self], joint| Vec::from_iter(terms.iter().map(term)).join(joint);
        match self {
            Self::Test(test) => test.words(notation),
            Self::Not(inner) => format!("NOT {}", term(inner)),
            Self::All(all) => joined(all, " AND "),
            Self::Any(any) => joined(any, " OR "),
        }
    }
}

/// Settles the names in the conditions of `power`'s orders for `phase`.
pub(super) struct Asker<'a> {
    pub text: &'a str,
    pub view: View<'a>,
    pub power: Power,
    pub phase: Phase,
}

impl Asker<'_> {
    pub fn condition(&self, written: &Condition<WrittenTest>) -> Result<Condition, Problem> {
        let each = |terms: &[_]| {
            terms
                .iter()
                .map(|condition| self.condition(condition))
                .collect::<Result<_, _>>()
        };
        Ok(match written {
            Condition::Test(test) => Condition::Test(self.test(test)?),
            Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner)?)),
            Condition::All(all) => Condition::All(each(all)?),
            Condition::Any(any) => Condition::Any(each(any)?),
        })
    }

    fn test(&self, written: &WrittenTest) -> Result<Test, Problem> {
        let (board, piece) = (self.view.variant().board(), &written.piece);
        let power = self.whose(written)?;
        self.check_season(written)?;
        let fits = |space| match written.predicate {
            script::Predicate::IsOwned | script::Predicate::IsBuilt if !board.is_center(space) => {
                false
            }
            _ => piece
                .kind
                .is_none_or(|kind| board.footholds(kind, space).next().is_some()),
        };
        let at = self.place(&piece.name, fits)?;
        let question = match &written.predicate {
            script::Predicate::Stands => Question::Stands,
            script::Predicate::IsOwned => Question::Owns,
            script::Predicate::IsBuilt => Question::Met(Fate::Built),
            script::Predicate::Disbands => Question::Met(Fate::Disbanded),
            script::Predicate::RetreatsTo(to) => {
                let next_door = |to| board.neighbors(at.space).any(|space| space == to);
                Question::Met(Fate::Retreated(self.place(to, next_door)?))
            }
        };
        let kind = piece.kind;
        Ok(Test {
            power,
            kind,
            at,
            question,
        })
    }

    fn whose(&self, written: &WrittenTest) -> Result<Option<Power>, Problem> {
        let named = written.piece.nation.or(written.own.then_some(self.power));
        // Conditions are tested on the player's own view, which under fog has what stands in sight.
        let is_of_the_board = matches!(
            written.predicate,
            script::Predicate::Stands | script::Predicate::IsOwned
        );
        if !self.view.is_fogged() || (is_of_the_board && self.view.variant().mechanics().fog) {
            return Ok(named);
        }
        let own = self.view.seats().iter().find(|seat| seat.runs(self.power));
        match named.unwrap_or(self.power) {
            power if own.is_some_and(|seat| seat.runs(power)) => Ok(Some(power)),
            _ => Err(Problem::error(
                written.span.clone(),
                "a condition may test only what you can see",
            )),
        }
    }

    fn check_season(&self, written: &WrittenTest) -> Result<(), Problem> {
        let calendar = self.view.variant().calendar();
        let (kind, title) = (self.phase.kind(), calendar.title(self.phase));
        let mut earlier =
            std::iter::successors(Some(self.view.phase()), |&it| Some(calendar.after(it)));
        let before = earlier.by_ref().take_while(|&it| it < self.phase).last();
        let message = match (&written.predicate, before) {
            (_, None) => script::no_season_before(&title),
            (script::Predicate::IsBuilt, Some(before))
                if before.kind() != PhaseKind::Adjustment =>
            {
                format!("nothing is built just before {title}")
            }
            (script::Predicate::RetreatsTo(_), _) if kind == PhaseKind::Retreat => {
                "a retreat cannot depend on the retreats of its own season".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Problem::error(written.span.clone(), message))
    }

    /// A test that could never hold is surely a slip, so it is refused.
    fn place(&self, name: &Name, fits: impl Fn(Space) -> bool) -> Result<Location, Problem> {
        let variant = self.view.variant();
        let mut spaces = name.readings.clone();
        prefer(&mut spaces, |&it| fits(it));
        let names = spaces
            .iter()
            .take(6)
            .map(|&it| variant.location_name(it.into()));
        let message = match spaces[..] {
            [] => format!(
                "`{}` is not a space on this board",
                &self.text[name.span.clone()]
            ),
            [space] if fits(space) => {
                let coast = name
                    .coast
                    .filter(|&it| variant.board().coasts(space).any(|own| own == it));
                return Ok(Location { space, coast });
            }
            [_] => format!("this could never be true of {}", list(names, "or")),
            _ => format!("this could mean {}", list(names, "or")),
        };
        Err(Problem::error(name.span.clone(), message))
    }
}
