//! Who may order for which power, and the form on which they do.

use chancery_game::{Phase, Viewer};
use chancery_judge::Power;
use chancery_notation::order_set::{OrderEditor, OrderSet};

use super::Reader;
use crate::{Absence, Actor, Complaint, Desk, DeskError, Hold, OrderKind, Player, Sealed, Stage};

/// One power that somebody may order for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub power: Power,
    pub role: Role,
    pub secret: bool,
    /// The power has something to order at this deadline.
    pub is_due: bool,
    /// Orders are wanted from them, and have not come.
    pub owes: bool,
    /// They have tapped some orders, and left others out.
    pub has_broken_off: bool,
    pub ready: Option<bool>,
    pub asks_separation: bool,
    pub absences: Vec<Absence>,
    /// With their guidance.
    pub deputy: Option<(Player, String)>,
    pub substitute: Option<Player>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Standby,
    Deputy { guidance: String },
}

/// One phase of a form of orders.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    pub editor: OrderEditor<'a>,
    /// What is on file, as it could be written, or else what was sent and is yet to be mended.
    pub text: String,
}

impl Sheet<'_> {
    /// The sheets of a form as one message.
    pub fn message<'s>(sheets: impl Iterator<Item = &'s Self>) -> String
    where
        Self: 's,
    {
        let written = sheets.filter(|sheet| !sheet.text.trim().is_empty());
        Vec::from_iter(written.map(|sheet| sheet.editor.heading() + &sheet.text)).join("\n")
    }

    /// The message that drops the orders of these sheets, and no others.
    pub fn clearing<'s>(sheets: impl Iterator<Item = &'s Self>) -> String
    where
        Self: 's,
    {
        let title =
            |editor: &OrderEditor| editor.known().variant().calendar().title(editor.phase());
        sheets
            .map(|sheet| title(&sheet.editor) + "\nCLEAR\n")
            .collect()
    }

    /// Has each sheet take the orders of those before it for granted.
    pub fn link(sheets: &mut [Self]) {
        for next in 1..sheets.len() {
            let (earlier, later) = sheets.split_at_mut(next);
            later[0]
                .editor
                .follow(&earlier[next - 1].editor, &earlier[next - 1].text);
        }
    }

    /// Gives each sheet its own part of a [`Sheet::message`].
    pub fn share_out(sheets: &mut [Self], message: &str) {
        sheets.iter_mut().for_each(|sheet| sheet.text.clear());
        let mut current = 0;
        for line in message.split_inclusive('\n') {
            match sheets
                .iter()
                .position(|sheet| sheet.editor.heading() == line)
            {
                Some(next) => current = next,
                None => sheets[current].text += line,
            }
        }
        Self::link(sheets);
    }
}

impl Desk {
    /// The powers that `reader` may order for, the public ones first. For a gamesmaster who sees
    /// all, that is every power.
    pub fn parts(&self, reader: &Reader) -> Vec<Part> {
        let (round, mut parts) = (self.round(), Vec::new());
        for assignment in &self.state.assignments {
            for &power in &assignment.powers {
                let role = match reader {
                    _ if self.is_privy(reader, assignment) => Role::Player,
                    Reader::Player(person) if assignment.standby() == Some(person) => Role::Standby,
                    Reader::Player(person) => match self.guidance_for(person, power) {
                        Some(guidance) => Role::Deputy { guidance },
                        None => continue,
                    },
                    _ => continue,
                };
                let is_player = role == Role::Player;
                let is_owed = match role {
                    Role::Standby => self.file(power).standby.is_empty(),
                    _ => self.is_late(assignment) && !self.has_ordered(power, &round),
                };
                let absences = self
                    .state
                    .clock
                    .absences
                    .iter()
                    .filter(|absence| is_player && absence.power == power);
                let deputy = match self
                    .state
                    .files
                    .get(&power)
                    .and_then(|file| file.sealed.as_ref())
                {
                    Some(Sealed::Deputy { person, guidance }) if is_player => {
                        Some((person.clone(), guidance.clone()))
                    }
                    _ => None,
                };
                parts.push(Part {
                    is_due: self.is_due(power, &round),
                    absences: absences.copied().collect(),
                    deputy,
                    substitute: assignment
                        .substitute
                        .clone()
                        .filter(|_| is_player)
                        .map(|(person, _)| person),
                    has_broken_off: is_player
                        && !self.is_over()
                        && !self.is_closed()
                        && self.has_broken_off(assignment),
                    power,
                    role,
                    secret: assignment.secret,
                    owes: is_owed
                        && self.is_due(power, &round)
                        && !self.is_over()
                        && !self.is_closed(),
                    ready: assignment.ready.filter(|_| is_player),
                    asks_separation: assignment.asks_separation && is_player,
                });
            }
        }
        parts.sort_by_key(|part| part.secret);
        parts
    }

    /// What `person` was told to do for `power`, if the season is waiting for them as its deputy.
    fn guidance_for(&self, deputy: &Player, power: Power) -> Option<String> {
        match (&self.state.clock.hold, self.file(power).sealed) {
            (Some(Hold::Deputies(awaited)), Some(Sealed::Deputy { person, guidance }))
                if awaited.contains(&power) && person == *deputy =>
            {
                Some(guidance)
            }
            _ => None,
        }
    }

    /// The phases of each later deadline that orders may be filed for.
    pub fn later_rounds(&self) -> Vec<Vec<Phase>> {
        let calendar = self.variant().calendar();
        let last = self.phase().years_later(calendar.cycle());
        let next = |round: &Vec<Phase>| Some(self.combined(calendar.after(*round.last()?)));
        let rounds = std::iter::successors(Some(self.combined(self.phase())), next);
        rounds
            .skip(1)
            .take_while(|round| round[0] <= last)
            .collect()
    }

    /// [`Desk::filed_sheets`], but with what `reader` has sent and is yet to mend.
    pub fn order_form(
        &self,
        reader: &Reader,
        power: Power,
        order_kind: OrderKind,
        phase: Phase,
    ) -> Result<Vec<Sheet<'_>>, DeskError> {
        let mut sheets = self.filed_sheets(reader, power, order_kind, phase)?;
        if let Some((text, _)) = self.unread_set(reader, power, order_kind, phase) {
            Sheet::share_out(&mut sheets, text);
        }
        Ok(sheets)
    }

    /// A sheet for each phase that shares a deadline with `phase`. Together they are a whole set.
    pub fn filed_sheets(
        &self,
        reader: &Reader,
        power: Power,
        order_kind: OrderKind,
        phase: Phase,
    ) -> Result<Vec<Sheet<'_>>, DeskError> {
        let mut parts = self.parts(reader).into_iter();
        let role = parts.find(|part| part.power == power).map(|part| part.role);
        let file = self.file(power);
        let order_sets = match (self.stage(), &role, order_kind) {
            (Stage::Forming, ..) => return Err(DeskError::NotStarted),
            (Stage::Ended(_), ..) => return Err(DeskError::Over),
            (
                _,
                Some(Role::Player),
                OrderKind::Orders | OrderKind::Sealed | OrderKind::Perpetual,
            ) => &file.orders,
            (_, Some(Role::Standby), OrderKind::Orders | OrderKind::Standby) => &file.standby,
            (_, Some(Role::Deputy { .. }), OrderKind::Orders) => &file.orders,
            _ => return Err(DeskError::NotYours),
        };
        let view = self.game.view_for(match role {
            Some(Role::Player) => self.viewer_of(power),
            _ => Viewer::Power(power),
        });
        let sheet = |phase, round, order_set: Option<&OrderSet>| Sheet {
            editor: OrderEditor::new(&self.notation, view, Some(power), phase, round),
            text: order_set
                .map(|set| set.text(&self.notation))
                .unwrap_or_default(),
        };
        let standing =
            |order_set| vec![sheet(self.next_moves(), vec![self.next_moves()], order_set)];
        let round = self.round_with(phase);
        let mut sheets = match (order_kind, &file.sealed) {
            (OrderKind::Sealed, Some(Sealed::Orders(order_set))) => standing(Some(order_set)),
            (OrderKind::Sealed, _) => standing(None),
            (OrderKind::Perpetual, _) => standing(Some(&file.perpetual)),
            (OrderKind::Orders | OrderKind::Standby, _) => {
                let phases = round.iter();
                phases
                    .map(|&it| sheet(it, round.clone(), order_sets.get(it)))
                    .collect()
            }
        };
        Sheet::link(&mut sheets);
        Ok(sheets)
    }

    /// The text that `reader` last sent on this form, and what was wrong, unless all of it was read.
    pub fn unread_set(
        &self,
        reader: &Reader,
        power: Power,
        order_kind: OrderKind,
        phase: Phase,
    ) -> Option<(&str, &[Complaint])> {
        let is_standby = matches!(reader, Reader::Player(it) if self.assignment(power).ok()?.standby() == Some(it));
        let order_kind = if is_standby {
            OrderKind::Standby
        } else {
            order_kind
        };
        let unread = self
            .state
            .files
            .get(&power)?
            .unread(order_kind, self.phase())?;
        let (first, text) = unread.set.as_ref()?;
        let is_own = match (&unread.by, reader) {
            (Actor::Player(sender), Reader::Player(person)) => sender == person,
            (sender, reader) => (sender, reader) == (&Actor::Gamesmaster, &Reader::Gamesmaster),
        };
        let is_standing = matches!(order_kind, OrderKind::Sealed | OrderKind::Perpetual);
        (is_own && (is_standing || self.round_with(phase).contains(first)))
            .then_some((text, &unread.problems))
    }

    /// Everybody who has a part now, or waits for one. It is for the gamesmaster alone.
    pub fn people(&self) -> Vec<Player> {
        let state = &self.state;
        let assignments = state.assignments.iter();
        let seated =
            assignments.flat_map(|assignment| assignment.players().chain(assignment.standby()));
        let all = (state.applicants.iter().map(|applicant| &applicant.person))
            .chain(seated)
            .chain(&state.standbys)
            .chain(state.files.values().filter_map(|file| file.deputy()));
        let mut people = Vec::new();
        for person in all {
            if !people.contains(person) {
                people.push(person.clone());
            }
        }
        // In the order of the seats, they would tell who has which.
        people.sort_by_cached_key(|player| player.name.sort_key());
        people
    }

    /// The preference list of somebody on the waiting list, if `reader` may see it.
    pub fn preferences(&self, reader: &Reader, person: &Player) -> Option<&[Vec<Power>]> {
        let may_see = self.sees_all(reader) || *reader == Reader::Player(person.clone());
        let mut applicants = self.state.applicants.iter();
        let own = applicants.find(|applicant| applicant.person == *person && may_see);
        own.map(|applicant| &applicant.preferences[..])
    }

    pub fn lists_as_standby(&self, person: &Player) -> bool {
        self.state.standbys.contains(person)
    }

    pub fn allows_letters(&self) -> bool {
        self.settings().letters && self.variant().seat_plan().allows_letters()
    }
}
