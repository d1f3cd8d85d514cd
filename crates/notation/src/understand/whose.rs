//! Tells a power's heading from a remark that begins with its name.

use std::borrow::Cow;

use chancery_judge::{Board, Position, Power};

use crate::read::written::{Section, Standing, Written};

impl Section {
    /// The section without each loose heading that is plainly none, since the orders under it are
    /// for the units of another power.
    pub(crate) fn settled_by(&self, board: &Board, position: &Position) -> Cow<'_, Self> {
        let mut section = Cow::Borrowed(self);
        let (mut above, mut first) = (None, 0);
        for (index, heading) in self.powers.iter().enumerate() {
            let end = self
                .powers
                .get(index + 1)
                .map_or(usize::MAX, |heading| heading.span.start);
            let start = heading.span.start;
            first += self.orders[first..]
                .iter()
                .take_while(|written| written.span.start < start)
                .count();
            let count = self.orders[first..]
                .iter()
                .take_while(|written| written.span.start < end)
                .count();
            let under = first..first + count;
            let owners = || {
                self.orders[under.clone()]
                    .iter()
                    .flat_map(|written| owners(board, position, written))
            };
            if !heading.is_loose
                || owners().next().is_none()
                || owners().any(|power| power == heading.power)
            {
                above = Some(heading.power);
                continue;
            }
            for order in &mut section.to_mut().orders[under] {
                order.power = above;
                if order.standing == Standing::Plain {
                    order.standing = Standing::Labelled(heading.span.clone());
                }
            }
        }
        section
    }
}

/// The powers that have a unit where `order` says, or that could build there.
fn owners<'a>(
    board: &'a Board,
    position: &'a Position,
    order: &'a Written,
) -> impl Iterator<Item = Power> + 'a {
    let spaces = order.piece.iter().flat_map(|piece| &piece.name.readings);
    spaces.flat_map(|&space| {
        let units = [position.unit_at(space), position.dislodged_at(space)];
        let builder = board.home_of(space).filter(|_| units[0].is_none());
        units
            .into_iter()
            .flatten()
            .map(|unit| unit.power)
            .chain(builder)
    })
}
