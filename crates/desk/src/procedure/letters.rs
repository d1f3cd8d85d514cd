//! Private letters, and the swapping of contact details.

use chancery_judge::Power;

use super::{Done, Procedure, require};
use crate::event::{Contact, Event};
use crate::name::{MAX_LETTER, one_line, prose};
use crate::{Actor, DeskError, Reader};

impl Procedure<'_> {
    /// A vacant seat stays among those addressed, so that a group's conversation outlasts one member.
    pub(super) fn send_letter(
        &mut self,
        from: Power,
        mut to: Vec<Power>,
        text: &str,
        plan: &str,
    ) -> Done {
        to.sort_unstable();
        to.dedup();
        to.retain(|&power| power != from);
        let desk = &self.desk;
        let first = *to.first().ok_or(DeskError::NoAddressee)?;
        // Refusing a secret power would tell that its player has left.
        let is_empty = |&power: &Power| {
            desk.assignment(power)
                .is_ok_and(|assignment| assignment.is_empty() && !assignment.secret)
        };
        let vacant = |power| DeskError::Vacant(desk.power_name(power).to_owned());
        require(!is_empty(&from), vacant(from))?;
        let is_unread = to
            .iter()
            .all(|&power| desk.reads_no_letters(power) || is_empty(&power));
        if let Some(&computer) = to
            .iter()
            .find(|&&power| is_unread && desk.reads_no_letters(power))
        {
            return Err(DeskError::ReadsNoLetters(
                desk.power_name(computer).to_owned(),
            ));
        }
        require(!to.iter().all(is_empty), vacant(first))?;
        let mut people = Vec::new();
        for &power in to.iter().chain([&from]) {
            people.extend(desk.assignment(power)?.players().cloned());
        }
        let fits = |words: &str| words.chars().nth(MAX_LETTER).is_none();
        require(
            fits(text) && fits(plan),
            DeskError::LetterTooLong(MAX_LETTER),
        )?;
        // A gamesmaster who plays must not learn from a refusal where hidden units are.
        let writer = match self.by == Actor::Gamesmaster && !desk.sees_all(&Reader::Gamesmaster) {
            true => Reader::Spectator,
            false => Reader::Power(from),
        };
        let plan =
            (!plan.trim().is_empty()).then(|| desk.read_plan(&writer, desk.planned_phase(), plan));
        let plan = plan.transpose()?.map(Box::new);
        let text = match prose(text) {
            Err(DeskError::Empty) if plan.is_some() => String::new(),
            text => text?,
        };
        self.record(Event::LetterSent {
            from,
            to,
            people,
            text,
            plan,
        })
    }

    /// The details are passed on only once the other has offered theirs.
    pub(super) fn share_contact(&mut self, from: Power, to: Power, details: &str) -> Done {
        let known = |power| {
            let assignment = self.desk.assignment(power)?;
            let named = assignment
                .holder()
                .filter(|_| !assignment.secret && !self.desk.is_anonymous());
            named
                .cloned()
                .ok_or(DeskError::NotInThisGame("known player of that power"))
        };
        let (from, to) = (known(from)?, known(to)?);
        require(from != to, DeskError::NoAddressee)?;
        let details = one_line("contact details", details)?;
        self.record(Event::ContactOffered(Contact { from, to, details }))
    }
}
