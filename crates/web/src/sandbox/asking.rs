//! Asks the prover about the sandbox's position.

use chancery_atlas::Picture;
use chancery_document::Document;
use chancery_notation::Severity;
use chancery_notation::proof::{Ask, Diagram, Effort, Finding, Inquiry, Progress};

use super::trial::{Sandbox, Trial};
use super::{Shown, show};
use crate::failure::Failure;
use crate::form::Form;
use crate::limits::MAX_PROOF_STEPS;
use crate::parts::{Choice, terms};
use crate::visit::{Answer, Visit};

pub fn questions() -> Vec<Choice> {
    Choice::list(&[
        ("take", "Take the space"),
        ("keep", "Keep the space"),
        ("dislodge", "Dislodge its unit"),
        ("destroy", "Destroy its unit"),
        ("line", "Hold a stalemate line"),
    ])
}

pub fn spans() -> Vec<Choice> {
    Choice::list(&[("1", "This season"), ("2", "Two seasons")])
}

/// The fields of a question, which its link carries.
const FIELDS: [&str; 5] = ["ask", "about", "side", "seasons", "no-fleets"];

impl Sandbox {
    /// Answers within the site's budget. Those of `orders` that are the side's are tested.
    pub fn prove(&self, inquiry: Inquiry, orders: &str) -> Result<Finding, Failure> {
        let (view, mut inquiry) = (self.game.full_view(), inquiry);
        if !orders.trim().is_empty() {
            let placed = |problem: &_| Failure::within("the orders", orders, problem);
            let reading = self
                .notation
                .read(orders)
                .and_then(|sheet| sheet.orders(view));
            let reading = reading.map_err(|problem| placed(&problem))?;
            if let Some(error) = reading
                .problems()
                .iter()
                .find(|problem| problem.severity == Severity::Error)
            {
                return Err(placed(error));
            }
            inquiry.orders = reading.orders().standard().to_vec();
        }
        let progress = Progress::default();
        (self
            .notation
            .prove(view, &inquiry, Effort::new(MAX_PROOF_STEPS, &progress)))
        .map_err(Failure::refused)
    }
}

/// What the page shows of an answer.
pub struct Answered {
    pub words: Document,
    /// The sandbox with the diagram's position and orders, if it has any orders.
    pub link: Option<String>,
}

/// The address of the answer to the question in `form`.
pub fn link(at: &Visit, trial: &Trial) -> Result<String, Failure> {
    let ((field, packed), mut query) = (
        trial.packed(at)?,
        form_urlencoded::Serializer::new(String::new()),
    );
    let asked = at
        .form
        .fields()
        .filter(|(name, value)| FIELDS.contains(name) && !value.is_empty());
    Ok(format!(
        "/sandbox/prove?{}",
        query
            .append_pair(field, &packed)
            .extend_pairs(asked)
            .finish()
    ))
}

fn inquiry(form: &Form) -> Result<Inquiry, Failure> {
    let ask: Ask = form.text("ask").parse().map_err(Failure::refused)?;
    let no_fleets = form
        .text("no-fleets")
        .split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty());
    Ok(Inquiry {
        space: form.given("about").map(str::to_owned),
        seasons: form.parsed("seasons")?.unwrap_or(1),
        no_fleets_from: no_fleets.map(str::to_owned).collect(),
        ..Inquiry::new(ask, form.all("side").map(str::to_owned).collect())
    })
}

pub fn page(at: &Visit) -> Answer {
    let trial = Trial::of(at)?;
    let sandbox = trial.lay(at)?;
    // A map that has yet to be made must not cost a second proof.
    let geometry = at.site.geometry(sandbox.notation.variant())?;
    let Finding { words, diagram, .. } =
        match inquiry(&at.form).and_then(|inquiry| sandbox.prove(inquiry, &trial.orders)) {
            Ok(finding) => finding,
            Err(failure) => return show(at, &trial, &sandbox, Shown::Unanswered(failure.message)),
        };
    let link = (!diagram.orders.is_empty())
        .then(|| tried(&sandbox, &trial, &diagram).link(at))
        .transpose()?;
    let picture = Picture {
        plans: Some(diagram.orders),
        has_places: true,
        ..Picture::default()
    };
    let map = picture.svg(&geometry, diagram.game.full_view());
    show(
        at,
        &trial,
        &sandbox,
        Shown::Answer(Answered { words, link }, map),
    )
}

fn tried(sandbox: &Sandbox, trial: &Trial, diagram: &Diagram) -> Trial {
    let (notation, view) = (&sandbox.notation, diagram.game.full_view());
    let name = |power| &notation.variant().power_names(power).name;
    let lines = diagram
        .orders
        .iter()
        .map(|&order| format!("{}: {}\n", name(order.power), notation.order(view, order)));
    let mut tried = Trial {
        orders: lines.collect(),
        ..trial.clone()
    };
    if view.position() != sandbox.game.full_view().position() {
        tried.past_of = tried.past_of.or(trial.game.clone());
        // Supposed units are no part of any game, or of the seasons played so far.
        (tried.position, tried.game, tried.line, tried.name) = (
            terms::write_position(notation, view),
            None,
            Default::default(),
            None,
        );
    }
    tried
}
