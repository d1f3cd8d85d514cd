//! Private letters between powers.

use askama::Template;
use chancery_desk::{Command, Letter};

use crate::parts::Choice;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/letters.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    own: Vec<Choice>,
    others: Vec<Choice>,
    /// The newest first.
    letters: Vec<Letter>,
    contacts: Vec<String>,
}

impl Page<'_> {
    fn is_addressed(&self, power: &Choice) -> bool {
        self.at
            .form
            .all("to")
            .any(|it| it == power.value || it == power.label)
    }

    /// Where to answer `letter`, as the power that it went to.
    fn reply(&self, letter: &Letter) -> Option<String> {
        let is_own = self.own.iter().any(|it| it.label == letter.from);
        let mut addressees = letter.to.split(", ").flat_map(|it| it.split(" and "));
        let from = addressees.find_map(|name| self.own.iter().find(|it| it.label == name))?;
        let (from, to) = (
            crate::visit::segment(&from.value),
            crate::visit::segment(&letter.from),
        );
        (!is_own && self.at.is_playing()).then(|| format!("?power={from}&to={to}#write"))
    }
}

pub fn page(at: &Table) -> Answer {
    let (desk, log) = at.office.history(at.desk.name())?;
    let (own, mut others) = (at.own_powers(), at.played_powers());
    others.retain(|it| own.len() > 1 || !own.contains(it));
    at.page(Page {
        at,
        own,
        others,
        letters: desk.letters(&log, &at.reader).into_iter().rev().collect(),
        contacts: at.overview().contacts,
    })
}

pub fn write(at: &Table) -> Answer {
    let letter = Command::Letter {
        from: at.power("power")?,
        to: at.powers("to")?,
        text: at.form.text("text").to_owned(),
    };
    at.ask(letter, "letters", "Your letter is sent.")
}

pub fn share_contact(at: &Table) -> Answer {
    let offer = Command::ShareContact {
        from: at.power("power")?,
        to: at.power("with")?,
        details: at.form.text("text-details").to_owned(),
    };
    let note = "Your details will be passed on once the other player offers theirs.";
    at.ask(offer, "letters", note)
}
