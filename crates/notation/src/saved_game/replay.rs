//! Plays a saved game again. Sites record retreats loosely, so those are settled by the rules.

use chancery_game::{Game, Orders, Setup, SetupError, Variant, View};
use chancery_judge::{BuildRule, Judge, PhaseKind, Power, Rules};

use super::{COMPLETED, SavedGame, SavedGameError, SavedPhase, VICTORY};
use crate::Notation;

impl SavedGame {
    /// Gives the game after each phase but the last, judged from the recorded position and orders,
    /// and then the game at the last recorded position. `doubts` gains a sentence for each order
    /// that cannot be read, and each result that differs from the record.
    pub fn replay(
        &self,
        notation: &Notation,
        rules: Rules,
        doubts: &mut Vec<String>,
    ) -> Result<(Vec<Game>, Game), SavedGameError> {
        let builds_anywhere = notation.variant.board().build_rule() != BuildRule::Homes;
        if let Some(rule) = self
            .rules
            .iter()
            .find(|rule| *rule == "BUILD_ANY" && !builds_anywhere)
        {
            return Err(SavedGameError::Rule(rule.clone()));
        }
        let (mut seasons, mut judge, phases) = (Vec::<Game>::new(), Judge::new(), self.played());
        for (index, saved) in phases.iter().enumerate() {
            let (last, next) = (seasons.last().map(Game::full_view), phases.get(index + 1));
            let mut game = saved.start(notation, rules, last, next)?;
            let view = game.full_view();
            // Sites record retreats that no unit can make, which the judge passes over.
            let is_idle = view.is_idle() && view.phase().kind() != PhaseKind::Movement;
            let is_passed = last.is_some_and(|last| {
                last.phase() > view.phase()
                    && last
                        .last_turn()
                        .is_some_and(|turn| turn.phase() < view.phase())
            });
            if next.is_some() && (is_idle || is_passed) {
                doubts.extend((!is_idle).then(|| {
                    format!(
                        "{} is left out, since the rules give it nothing to decide",
                        saved.name
                    )
                }));
                continue;
            }
            if last
                .and_then(View::last_turn)
                .is_some_and(|turn| turn.phase() >= view.phase())
            {
                return Err(SavedGameError::OutOfOrder(saved.name.clone()));
            }
            let agrees =
                |last: View| last.phase() != view.phase() || last.position() == view.position();
            if !last.is_none_or(agrees) {
                let name = &saved.name;
                doubts.push(format!(
                    "the position of {name} is kept, though the rules give another"
                ));
            }
            if next.is_none() {
                return Ok((seasons, game));
            }
            let orders = saved.orders(notation, view, doubts)?;
            game.play(&mut judge, &orders);
            seasons.push(game);
        }
        Err(SavedGameError::Empty)
    }

    /// The powers that the record calls the victors, if it says that the game is over.
    pub fn victors(&self, variant: &Variant) -> Vec<Power> {
        let Some(last) = self
            .phases
            .last()
            .filter(|saved_phase| saved_phase.name == COMPLETED)
        else {
            return Vec::new();
        };
        let named = last.state.note.strip_prefix(VICTORY);
        let is_victor = |key: &String| {
            named.is_none_or(|text| text.split(',').any(|part| key.starts_with(part.trim())))
        };
        let survivors = last
            .state
            .centers
            .iter()
            .filter(|center| !center.1.is_empty() && is_victor(center.0));
        survivors
            .filter_map(|survivor| variant.power(survivor.0))
            .collect()
    }

    /// A game that is ended by agreement repeats its last position, which was never judged.
    fn played(&self) -> &[SavedPhase] {
        match &self.phases[..] {
            [.., open, end]
                if end.name == COMPLETED
                    && (&open.state.units, &open.state.centers)
                        == (&end.state.units, &end.state.centers) =>
            {
                &self.phases[..self.phases.len() - 1]
            }
            all => all,
        }
    }
}

impl SavedPhase {
    /// What the format cannot hold, such as mines and a win, carries over from the `last` phase.
    fn start(
        &self,
        notation: &Notation,
        rules: Rules,
        last: Option<View>,
        next: Option<&Self>,
    ) -> Result<Game, SavedGameError> {
        let variant = &notation.variant;
        let mut setup = last.map(Setup::of).unwrap_or_default();
        let mut judged = std::mem::take(&mut setup.retreats);
        judged.retain(|_, _| setup.phase.as_ref() == Some(&self.name));
        if self.name != COMPLETED {
            setup.phase = Some(self.name.clone());
        }
        let mut units = self.state.units.clone();
        units
            .values_mut()
            .for_each(|it| it.retain(|unit| !unit.starts_with('*')));
        let is_retreat = variant
            .calendar()
            .phase(&self.name)
            .is_some_and(|phase| phase.kind() == PhaseKind::Retreat);
        for name in self.state.units.keys().filter(|_| is_retreat) {
            let key = variant
                .power(name)
                .map_or(name, |power| &variant.power_names(power).key);
            let mut open = judged.remove(key).unwrap_or_default();
            open.retain(|unit, _| !units[name].contains(unit));
            for unit in self.dislodged(name) {
                let listed = self
                    .state
                    .retreats
                    .get(name)
                    .and_then(|retreat| retreat.get(unit));
                let listed = listed
                    .into_iter()
                    .flatten()
                    .filter(|text| self.is_empty(text));
                let places = open
                    .entry(unit.to_owned())
                    .or_insert_with(|| listed.cloned().collect());
                places.extend(
                    self.retreat_made(name, unit, next)
                        .filter(|text| !places.contains(text)),
                );
            }
            open.retain(|_, places| !places.is_empty());
            setup.retreats.insert(name.clone(), open);
        }
        (setup.units, setup.centers) = (Some(units), Some(self.state.centers.clone()));
        let game = setup.start(variant.clone(), rules);
        game.map_err(|error| SavedGameError::Position(self.name.clone(), error))
    }

    fn dislodged(&self, power: &str) -> impl Iterator<Item = &str> {
        let starred = self.state.units[power]
            .iter()
            .filter_map(|text| text.strip_prefix('*'));
        starred.chain(
            self.state
                .retreats
                .get(power)
                .into_iter()
                .flat_map(|retreat| retreat.keys().map(String::as_str)),
        )
    }

    fn is_empty(&self, place: &str) -> bool {
        let space = |code: &'_ str| code.split('/').next().map(str::to_owned);
        let mut standing = self
            .state
            .units
            .values()
            .flatten()
            .filter(|value| !value.starts_with('*'));
        standing.all(|standing| standing.get(2..).and_then(space) != space(place))
    }

    /// Where `unit` was ordered to, if the `next` phase finds it there.
    fn retreat_made(&self, power: &str, unit: &str, next: Option<&Self>) -> Option<String> {
        let orders = self.orders.get(power)?.iter().flatten();
        let place = orders
            .filter_map(|order| order.strip_prefix(unit)?.split(' ').nth(2))
            .next()?;
        let has_arrived = next?
            .state
            .units
            .get(power)?
            .iter()
            .any(|unit| unit.get(2..) == Some(place));
        (has_arrived && self.is_empty(place)).then(|| place.to_owned())
    }

    fn orders(
        &self,
        notation: &Notation,
        view: View,
        doubts: &mut Vec<String>,
    ) -> Result<Orders, SavedGameError> {
        let (mut orders, variant) = (Orders::new(), view.variant());
        for (name, texts) in &self.orders {
            let unknown = || {
                SavedGameError::Position(
                    self.name.clone(),
                    SetupError::unknown_power(variant, name),
                )
            };
            let power = variant.power(name).ok_or_else(unknown)?;
            for text in texts.iter().flatten() {
                if let Err(problem) = notation.read_entry(view, power, text, &mut orders) {
                    doubts.push(format!(
                        "in {}, `{text}` was left out: {problem}",
                        self.name
                    ));
                }
            }
        }
        Ok(orders)
    }
}
