//! Private letters between powers.

use askama::Template;
use chancery_office::{Action, Command, CommandKind, Letter, LetterFilter, LetterId};

use crate::game_visit::GameVisit;
use crate::parts::Choice;
use crate::visit::{Answer, segment};

const ON_A_PAGE: usize = 30;

#[derive(Template)]
#[template(path = "game/letters.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    own: Vec<Choice>,
    others: Vec<Choice>,
    /// The newest first.
    letters: Vec<Letter>,
    /// The last on this page, if there are older ones.
    older_than: Option<LetterId>,
    contacts: Vec<String>,
}

impl Page<'_> {
    fn is_addressed(&self, power: &Choice) -> bool {
        self.at
            .form
            .all("to")
            .any(|text| text == power.value || text == power.label)
    }

    /// Where to answer all who had `letter`, as the power that it went to.
    fn reply(&self, letter: &Letter) -> Option<String> {
        let (at, letter) = (self.at, &letter.content);
        let is_own = |power| self.own.iter().any(|own| own.is(at.key(power)));
        let from = *letter
            .recipients
            .iter()
            .find(|&&power| is_own(power) && !is_own(letter.sender))?;
        let others = letter
            .recipients
            .iter()
            .chain([&letter.sender])
            .filter(|&&power| !is_own(power));
        let to = String::from_iter(others.map(|&power| format!("&to={}", segment(&at.key(power)))));
        Some(format!("?power={}{to}#write", segment(&at.key(from))))
    }
}

pub fn page(at: &GameVisit) -> Answer {
    let mut letters = at.game.letters(&LetterFilter {
        before: at.form.parsed("before")?,
        limit: Some(ON_A_PAGE as u32 + 1),
    })?;
    let older_than = (letters.len() > ON_A_PAGE).then(|| letters[ON_A_PAGE - 1].id.clone());
    letters.truncate(ON_A_PAGE);
    let unread = Vec::from_iter(
        letters
            .iter()
            .filter(|letter| letter.is_unread)
            .map(|letter| letter.id.clone()),
    );
    if !unread.is_empty() {
        at.game.execute(Action::MarkRead(unread))?;
    }
    let (own, mut others) = (
        at.choices(at.game.allowed_actions().powers(CommandKind::Letter)),
        at.played_powers(),
    );
    others.retain(|power| own.len() > 1 || !own.contains(power));
    at.page(Page {
        at,
        own,
        others,
        letters,
        older_than,
        contacts: at.game.overview().contacts,
    })
}

pub fn write(at: &GameVisit) -> Answer {
    let letter = Command::Letter {
        from: at.power("power")?,
        to: at.powers("to")?,
        text: at.form.text("text").to_owned(),
    };
    at.ask(letter, "letters", "Your letter is sent.")
}

pub fn share_contact(at: &GameVisit) -> Answer {
    let offer = Command::ShareContact {
        from: at.power("power")?,
        to: at.power("with")?,
        details: at.form.text("text-details").to_owned(),
    };
    let note = "Your details will be passed on once the other player offers theirs.";
    at.ask(offer, "letters", note)
}
