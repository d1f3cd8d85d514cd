//! A game at a glance, as text.

use chancery_document::Document;

use super::{Attendance, OpenProposal, Reader, Standing};
use crate::{Desk, DeskError, Stage, Zone};

impl Desk {
    /// The overview, with the position, as a page.
    pub fn front_page<'z>(&self, reader: &Reader, zone: impl Into<Option<&'z Zone>>) -> Document {
        let (overview, view) = (self.overview(reader), self.view(reader));
        let mut doc = Document::new(format!(
            "{}: {}, {}",
            self.name,
            self.variant().title(),
            self.title(self.phase())
        ));
        match (&overview.ending, self.stage()) {
            (Some(ending), _) => doc.text(format!("The game is over. {ending}")),
            (None, Stage::Playing) if !self.is_closed() => {
                doc.text(self.deadline_words(&self.round(), overview.deadline, zone));
            }
            _ => {}
        }
        overview
            .waiting
            .iter()
            .for_each(|text| doc.text(format!("The game is waiting for {text}.")));
        doc.list(Some("Waiting list"), overview.applicants);
        let row = |standing: &Standing| {
            let others = [
                ("substitute", &standing.substitute),
                ("standby", &standing.standby),
            ];
            let others = others.map(|(role, who)| {
                who.iter()
                    .map(|text| format!(" ({role}: {text})"))
                    .collect::<String>()
            });
            let player = standing
                .who()
                .unwrap_or(if standing.secret { "(secret)" } else { "-" }.to_owned());
            let count = |number: usize| {
                if view.is_fogged() && number == 0 {
                    "-".to_owned()
                } else {
                    number.to_string()
                }
            };
            let orders = standing.orders.map_or("", Attendance::words).to_owned();
            vec![
                standing.name.clone(),
                player + &others.concat(),
                count(standing.centers),
                count(standing.units),
                orders,
            ]
        };
        let head = ["power", "player", "centres", "units", "orders"]
            .map(str::to_owned)
            .to_vec();
        if !overview.powers.is_empty() {
            doc.table(&Vec::from_iter(
                [head].into_iter().chain(overview.powers.iter().map(row)),
            ));
            doc.verbatim(&self.notation.position(view));
            (self.notation.holdings(view).iter())
                .for_each(|document| doc.verbatim(&document.indented()));
        }
        let proposal = |proposal: &OpenProposal| {
            let votes: String = proposal
                .votes
                .iter()
                .map(|vote| format!(" {} votes {}.", vote.0, if vote.1 { "yes" } else { "no" }))
                .collect();
            format!("Proposal {}: {}.{votes}", proposal.number, proposal.motion)
        };
        doc.list(
            Some("Open to a vote"),
            overview.proposals.iter().map(proposal).collect(),
        );
        doc.list(Some("Standbys"), overview.standbys);
        doc.list(Some("Contacts"), overview.contacts);
        doc
    }

    /// The deadline and who has yet to order, for everybody to read.
    pub fn reminder<'z>(&self, zone: impl Into<Option<&'z Zone>>) -> Result<Document, DeskError> {
        match self.stage() {
            Stage::Forming => return Err(DeskError::NotStarted),
            Stage::Ended(_) => return Err(DeskError::Over),
            Stage::Playing => self.closure().map_or(Ok(()), Err)?,
        }
        let mut doc = Document::new(format!("{}: reminder", self.name));
        doc.text(self.deadline_words(&self.round(), self.deadline(), zone));
        let late =
            self.state.assignments.iter().filter(|assignment| {
                self.attends_in_public(assignment) && self.is_late(assignment)
            });
        let late: Vec<_> = late
            .flat_map(|assignment| assignment.powers.clone())
            .collect();
        if !late.is_empty() {
            doc.text(format!("Still to order: {}.", self.power_names(&late)));
        }
        Ok(doc)
    }
}
