//! What it takes to bring the orders on file into line with a message that has been edited.

use chancery_game::Phase;
use chancery_judge::Power;

use super::{Reader, Sheet};
use crate::{Command, Desk, DeskError, OrderKind, Via};

#[derive(Clone, Debug)]
pub enum Edited {
    /// The edit has changed no order.
    Alike,
    /// Its changes cannot be told apart, so it can only be filed again as a whole.
    Intricate,
    By(Command),
}

impl Desk {
    /// Only what differs is filed, so that an edit of an old message undoes no later one.
    pub fn edit_of_orders(
        &self,
        reader: &Reader,
        power: Power,
        [old, new]: [&str; 2],
        via: Via,
    ) -> Result<Edited, DeskError> {
        let mut sheets = self.filed_sheets(reader, power, OrderKind::Orders, self.phase())?;
        let round = Vec::from_iter(sheets.iter().map(|sheet| sheet.editor.phase()));
        let difference = sheets
            .first()
            .and_then(|sheet| sheet.editor.difference(old, new));
        let Some(difference) = difference.filter(|difference| {
            difference
                .withdrawn
                .iter()
                .all(|(phase, ..)| round.contains(phase))
        }) else {
            return Ok(Edited::Intricate);
        };
        let mut replace = false;
        for Sheet { editor, text } in &mut sheets {
            for (_, act, words) in difference
                .withdrawn
                .iter()
                .filter(|(phase, ..)| *phase == editor.phase())
            {
                if editor.gives(text, *act) {
                    (*text, replace) = (editor.without(text, words), true);
                }
            }
            for (_, words) in difference
                .given
                .iter()
                .filter(|(phase, _)| *phase == editor.phase())
            {
                *text = editor.without(text, words);
            }
        }
        let headed =
            |phase: Phase, orders: &str| format!("{}\n{}\n", self.title(phase), orders.trim_end());
        let mut text =
            String::from_iter(difference.unread.iter().map(|clause| format!("{clause}\n")));
        text.extend(
            difference
                .given
                .iter()
                .map(|(phase, words)| headed(*phase, words)),
        );
        // An order can be taken back only by a whole set that lacks it.
        if replace {
            let kept = sheets.iter().filter(|sheet| !sheet.text.trim().is_empty());
            text.extend(kept.map(|sheet| headed(sheet.editor.phase(), &sheet.text)));
        }
        let text = match text.is_empty() {
            true if replace => Sheet::clearing(sheets.iter()),
            true => return Ok(Edited::Alike),
            false => text,
        };
        Ok(Edited::By(Command::Submit {
            power: Some(power),
            order_kind: OrderKind::Orders,
            text,
            via,
            replace,
        }))
    }
}
