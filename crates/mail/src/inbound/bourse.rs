//! A trader's lines in a message.

use chancery_office::Action;
use chancery_records::is_bourse_order;

use super::Stored;
use super::session::{Session, Tried};

impl Session<'_> {
    /// Files the lines of `text` that begin with `BUY` or `SELL` as one order, and gives the rest.
    pub(super) fn trade(&mut self, text: &str) -> Stored<String> {
        let (order, rest): (Vec<_>, Vec<_>) = text.lines().partition(|line| is_bourse_order(line));
        if order.is_empty() || !self.game()?.has_bourse() {
            return Ok(text.to_owned());
        }
        let order = order.join("\n");
        let tried = self.file_trade(&order);
        self.report("the Bourse", tried, &order)?;
        Ok(rest.join("\n"))
    }

    fn file_trade(&mut self, order: &str) -> Tried {
        self.check_season()?;
        self.who.person().ok_or("a gamesmaster does not trade")?;
        let receipt = self
            .execute(Action::Trade {
                trader: None,
                order: order.to_owned(),
                moves: None,
            })?
            .trade
            .unwrap_or_default();
        self.say(receipt);
        Ok(())
    }
}
