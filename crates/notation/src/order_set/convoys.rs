//! Finds the fleets that are to carry an army, so that a long convoy takes two clicks.

use chancery_game::internal::convoy_chain;
use chancery_judge::{Command, Order, Space, Unit, UnitKind};

use super::OrderEditor;

impl OrderEditor<'_> {
    /// The orders for the army's own fleets, if `order` sends it by sea. A fleet with something else
    /// to do in `text` is taken only if there is no other way, not even by foreign fleets.
    pub(super) fn convoys_for(&self, text: &str, order: &str) -> Option<Vec<String>> {
        let Order { power, command, .. } = *self.legal_plans(order).first()?;
        let Command::Move {
            unit: from,
            to,
            via_convoy,
        } = command
        else {
            return None;
        };
        let game = self.boards().pop()?;
        let (view, given) = (game.full_view(), self.legal_plans(text));
        let (board, army) = (view.variant().board(), view.position().unit_at(from)?);
        let walks = board.moves(UnitKind::Army, army.location).contains(&to);
        if army.kind != UnitKind::Army || (walks && !via_convoy) {
            return None;
        }
        let convoy = |unit: Space| {
            Order::new(
                power,
                Command::Convoy {
                    unit,
                    from,
                    to: to.space,
                },
            )
        };
        let is_free = |fleet: &Unit| {
            let own = given
                .iter()
                .find(|order| order.command.subject() == Some(fleet.space()));
            own.is_none_or(|order| match order.command {
                Command::Convoy {
                    from: passenger, ..
                } => passenger == from,
                command => matches!(command, Command::Hold { .. }),
            })
        };
        let chain = |is_wanted: &dyn Fn(&Unit) -> bool| {
            let is_at_sea = |unit: &Unit| {
                unit.kind == UnitKind::Fleet && board.terrain(unit.space()).carries_convoys()
            };
            let fleets = view.position().units().filter(is_at_sea).filter(is_wanted);
            convoy_chain(
                board,
                from,
                to.space,
                fleets.map(|fleet| fleet.space()).collect(),
            )
        };
        let chain = chain(&|fleet| fleet.power == power && is_free(fleet))
            .or_else(|| chain(&|fleet| fleet.power != power || is_free(fleet)))
            .or_else(|| chain(&|_| true))?;
        let is_own = |sea: &Space| {
            view.position()
                .unit_at(*sea)
                .is_some_and(|fleet| fleet.power == power)
        };
        let words = |sea| self.name(power) + &self.notation.order(view, convoy(sea));
        Some(chain.into_iter().filter(is_own).map(words).collect())
    }
}
