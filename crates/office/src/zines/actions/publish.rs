//! Publishes the draft.

use chancery_store::IssueCopy;
use chancery_zine::{Dispatch, IssueSummary, Printer, Proof, ZineError, typeset};

use crate::{Done, OfficeError, ZineContext};

/// How often to start again when a draft changes while it is being typeset.
const MAX_TRIES: usize = 3;

#[derive(Clone, Debug)]
pub enum Publishing {
    Done {
        number: u32,
        dispatches: Vec<Dispatch>,
        warnings: Vec<String>,
    },
    /// Nothing was sent or charged.
    Already(u32),
}

impl Publishing {
    pub fn number(&self) -> u32 {
        match *self {
            Self::Done { number, .. } | Self::Already(number) => number,
        }
    }

    pub fn words(&self) -> String {
        let number = self.number();
        let Self::Done { dispatches, .. } = self else {
            return format!("Issue {number} is already published. Nothing was sent or charged.");
        };
        let mailed = dispatches
            .iter()
            .filter(|copy| copy.email.is_some())
            .count();
        let posted = dispatches
            .iter()
            .filter(|copy| copy.address.is_some())
            .count();
        format!("Issue {number} is published: {mailed} by e-mail, and {posted} to be posted.")
    }
}

pub fn publish(
    context: &mut ZineContext,
    number: Option<u32>,
    printer: Option<Printer>,
) -> Done<Publishing> {
    let tries = (0..MAX_TRIES).map(|_| try_once(context, number, printer));
    let mut settled = tries.filter(|tried| !matches!(tried, Err(OfficeError::DraftChanged)));
    settled.next().unwrap_or(Err(OfficeError::DraftChanged))
}

fn try_once(
    context: &mut ZineContext,
    number: Option<u32>,
    printer: Option<Printer>,
) -> Done<Publishing> {
    context.zine = context.office.store.zine(context.name())?;
    let (draft, last) = (context.zine.number(), context.zine.last_published());
    if let Some(asked) = number.filter(|&asked| asked != draft) {
        return match context
            .summaries()?
            .iter()
            .any(|summary| summary.number == asked)
        {
            true => Ok(Publishing::Already(asked)),
            false => Err(ZineError::NotTheDraft { draft, asked }.into()),
        };
    }
    let mut proof = context.proof()?;
    if let Some(last) = last.filter(|_| number.is_none() && !proof.has_news) {
        return Ok(Publishing::Already(last));
    } else if !proof.has_news && (last.is_some() || context.zine.games().is_empty()) {
        // A first issue may have nothing but its games' openings.
        return Err(
            ZineError::Unfit(vec!["it has no article, report or extra yet".to_owned()]).into(),
        );
    } else if !proof.faults.is_empty() {
        return Err(ZineError::Unfit(proof.faults).into());
    }
    let pdf = match typeset(&proof.edition.manuscript(), printer) {
        Ok(mut printed) => {
            proof.warnings.append(&mut printed.warnings);
            Some(printed.pdf)
        }
        Err(lack @ ZineError::NoPrinter) => {
            proof.warnings.push(format!("it has no PDF, since {lack}"));
            None
        }
        Err(error) => return Err(error.into()),
    };
    let dispatches = context
        .office
        .writing(|| send_out(context, &proof, pdf.as_deref()))?;
    Ok(Publishing::Done {
        number: draft,
        dispatches,
        warnings: proof.warnings,
    })
}

/// Judges the closed seasons, and publishes the issue if that is still the one that was typeset.
fn send_out(context: &mut ZineContext, proof: &Proof, pdf: Option<&[u8]>) -> Done<Vec<Dispatch>> {
    let (store, issue, now) = (&context.office.store, &proof.edition.issue, context.now);
    context.zine = store.zine(context.name())?;
    context.release_results()?;
    let (again, games) = context.compose()?;
    if again.edition != proof.edition {
        return Err(OfficeError::DraftChanged);
    }
    store.add_issue(
        context.name(),
        &proof.edition,
        &IssueSummary::of(issue, now),
        pdf,
    )?;
    let dispatches = context
        .edit_books(|books, today| Ok(books.mail(context.zine.settings(), &games, today)?))?;
    context.edit(|zine| {
        zine.begin_next_issue(&games);
        Ok(())
    })?;
    store.save_mailing(context.name(), &dispatches)?;
    for Dispatch {
        name,
        code,
        statement,
        email,
        ..
    } in &dispatches
    {
        let copy = IssueCopy {
            zine: issue.zine.clone(),
            number: issue.number,
            statement: format!("For {name} ({code}). {statement}"),
        };
        email.as_ref().map_or(Ok(()), |address| {
            store.queue_issue(copy, name, address, now)
        })?;
    }
    Ok(dispatches)
}
