//! Works through the queue of computers that have moves to think about.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Done, Office};

impl Office {
    /// Thinks for one seat of the game that has waited longest, outside any lock. It tells whether there was any.
    pub fn think(&self) -> Done<bool> {
        let Some(game) = self.store.next_to_think()? else {
            return Ok(false);
        };
        // One game that fails must not hold up the queue. Its computers then decide when it is judged.
        match catch_unwind(AssertUnwindSafe(|| self.think_in(&game))) {
            Ok(Err(error)) if !error.is_local() => return Err(error),
            Ok(Ok(_)) => {}
            _ => self.writing(|| Ok(self.store.stop_thinking(&game)?))?,
        }
        Ok(true)
    }

    /// Lets every computer of `game` finish thinking, where no site runs to see to that.
    pub fn finish_thinking(&self, game: &str) -> Done {
        while self.think_in(game)? {}
        Ok(())
    }

    /// It tells whether there may be more to do.
    fn think_in(&self, game: &str) -> Done<bool> {
        let (desk, mut thoughts, thinking) = self.reading(|| {
            let desk = self.desk(game)?;
            let thoughts = self.store.thoughts(&desk)?;
            let thinking = desk.next_thinking(&thoughts, &self.store.log(&desk))?;
            Ok((desk, thoughts, thinking))
        })?;
        let orders = thinking
            .map(|thinking| thinking.orders())
            .unwrap_or_default();
        let has_more = !orders.is_empty();
        thoughts.extend(orders);
        self.writing(|| Ok(self.store.keep_thoughts(&desk, thoughts, has_more)?))?;
        Ok(has_more)
    }
}
