//! One conversation, a page at a time, with the box in which to answer.

use askama::Template;
use chancery_game::judge::Power;
use chancery_office::{Letter, LetterFilter, LetterId, Plan};

use super::talk::{Circle, own_powers};
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::Flag;
use crate::visit::segment;

/// A page ends after so many letters, or with the one that takes it past so many bytes.
const ON_A_PAGE: usize = 20;
const BYTES_ON_A_PAGE: usize = 16 << 10;
/// How many letters are shown after one that a search has found.
const AFTER_A_FIND: u32 = 3;

#[derive(Template)]
#[template(path = "table/thread.html")]
pub struct Thread<'a> {
    at: &'a GameVisit<'a>,
    pub circle: Circle,
    may_write: bool,
    /// The oldest first, each with its season's title if it is the first of that.
    letters: Vec<(Option<String>, Letter)>,
    has_older: bool,
    has_newer: bool,
    flags: Vec<Flag>,
    muted: Vec<Power>,
    /// All that the visitor plays.
    own: Vec<Power>,
}

/// The request names it, or names whom to write to.
fn circle(at: &GameVisit, writers: &[Power]) -> Result<Option<Circle>, Failure> {
    let (own, named) = (
        own_powers(at),
        at.power_if_any(if at.head.is_post { "power" } else { "from" })?,
    );
    let named = named.filter(|power| own.contains(power) || writers.contains(power));
    let circle = match at.form.given("conversation") {
        None => Circle::new(named.or(own.first().copied()), at.powers("to")?),
        Some(name) => {
            let powers = at
                .game
                .powers_in(name)
                .ok_or_else(|| Failure::missing("there is no such conversation"))?;
            // The public powers come first, so that nobody writes as a secret one unawares.
            Circle::new(
                named
                    .into_iter()
                    .chain(own)
                    .find(|power| powers.contains(power)),
                powers,
            )
        }
    };
    Ok(Some(circle).filter(|circle| !circle.others.is_empty()))
}

impl<'a> Thread<'a> {
    pub fn asked_for(
        at: &'a GameVisit<'a>,
        writers: &[Power],
        muted: &[Power],
    ) -> Result<Option<Self>, Failure> {
        let Some(circle) = circle(at, writers)? else {
            return Ok(None);
        };
        let id = |number| LetterId {
            conversation: circle.name(at),
            number,
        };
        let before = match at.form.parsed::<u32>("around")? {
            Some(found) => at
                .game
                .letter(&id(found.saturating_add(AFTER_A_FIND + 1)))?
                .map(|letter| letter.id),
            None => at.form.parsed("before")?.map(id),
        };
        let (has_newer, limit) = (before.is_some(), Some(ON_A_PAGE as u32 + 1));
        let latest = at.game.letters(&LetterFilter {
            conversation: Some(circle.name(at)),
            before,
            limit,
        })?;
        let (mut letters, mut bytes) = (Vec::new(), 0);
        for (index, letter) in latest.iter().enumerate().take(ON_A_PAGE) {
            let is_first = latest
                .get(index + 1)
                .is_none_or(|earlier| earlier.phase != letter.phase);
            letters.insert(
                0,
                (
                    is_first.then(|| at.game.desk.title(letter.phase)),
                    letter.clone(),
                ),
            );
            bytes += letter.content.text.len()
                + letter.content.plan_text.as_ref().map_or(0, String::len);
            if bytes > BYTES_ON_A_PAGE
                && at
                    .form
                    .parsed("around")?
                    .is_none_or(|found: u32| letter.id.number <= found)
            {
                break;
            }
        }
        Ok(Some(Self {
            at,
            may_write: circle.own.is_some_and(|power| writers.contains(&power)),
            circle,
            has_older: latest.len() > letters.len(),
            has_newer,
            letters,
            flags: Flag::all(at.game.desk.variant()),
            muted: muted.to_vec(),
            own: own_powers(at),
        }))
    }

    /// Those of its powers that read no letters.
    fn computers(&self) -> Vec<&str> {
        let desk = &self.at.game.desk;
        self.circle
            .others
            .iter()
            .filter(|&&power| desk.reads_no_letters(power))
            .map(|&power| desk.power_name(power))
            .collect()
    }

    pub fn mark_read(&self) -> Result<(), Failure> {
        if let Some((_, letter)) = self.letters.iter().rfind(|(_, letter)| letter.is_unread) {
            self.at.mark_read(letter.id.clone())?;
        }
        Ok(())
    }

    fn link(&self, more: &str) -> String {
        self.at.link(&self.circle.page(self.at)) + more
    }

    fn link_of(&self, page: &str, letter: &Letter) -> String {
        format!(
            "{}?letter={}",
            self.at.link(page),
            segment(&letter.id.to_string())
        )
    }

    fn oldest(&self) -> u32 {
        self.letters
            .first()
            .map_or(0, |(_, letter)| letter.id.number)
    }

    /// A plan is drawn on today's position, so its picture's address names that.
    fn picture(&self, letter: &Letter) -> String {
        format!(
            "{}&v={}",
            self.link_of("letters/plan.svg", letter),
            self.at.game.desk.revision()
        )
    }

    fn is_own(&self, letter: &Letter) -> bool {
        self.circle.own == Some(letter.content.sender)
    }

    /// Whom the visitor writes as, where that could be in doubt.
    fn writer(&self) -> Option<&str> {
        self.circle
            .own
            .filter(|_| self.own.len() != 1)
            .map(|power| self.at.game.desk.power_name(power))
    }

    fn mute_verb(&self, power: &Power) -> &'static str {
        if self.muted.contains(power) {
            "Unmute"
        } else {
            "Mute"
        }
    }

    fn is_current(&self, plan: &Plan) -> bool {
        self.at.is_playing() && self.at.game.desk.round().contains(&plan.phase)
    }

    /// The visitor's powers that `plan` has orders for.
    fn takers(&self, plan: &Plan) -> Vec<Power> {
        let may_take = |power: &Power| {
            self.is_current(plan)
                && !self.at.game.desk.is_closed()
                && !plan.orders_of(*power).is_empty()
        };
        self.own.iter().copied().filter(may_take).collect()
    }
}
