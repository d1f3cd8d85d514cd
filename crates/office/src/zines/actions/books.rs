//! The list of subscribers.

use chancery_desk::Name;
use chancery_zine::{FIELDS, ZineError};

use crate::stale::changes;
use crate::{Done, Edit, ZineContext, require};

pub fn add(context: &ZineContext, name: &Name, edits: Vec<Edit>) -> Done {
    require(
        context.books()?.subscriber(name).is_err(),
        ZineError::SubscriberTaken(name.clone()),
    )?;
    edit(context, name, None, edits)
}

pub fn edit(context: &ZineContext, name: &Name, new_name: Option<Name>, edits: Vec<Edit>) -> Done {
    context.edit_books(|books, _| {
        let current = books.subscriber(name).map(|known| {
            FIELDS
                .map(|field| (field.to_owned(), known.get(field)))
                .to_vec()
        });
        let changes = changes(edits, &current.unwrap_or_default())?;
        if let Some(new_name) = &new_name {
            books.rename(name, new_name)?;
        }
        let fields = Vec::from_iter(
            changes
                .iter()
                .map(|(field, value)| (field.as_str(), value.as_str())),
        );
        books.enrol(new_name.as_ref().unwrap_or(name), &fields)?;
        Ok(())
    })
}

/// Says how many issues had them.
pub fn withdraw_address(context: &ZineContext, name: &Name) -> Done<usize> {
    let amended = context
        .office
        .store
        .amend_issues(Some(context.name()), |issue| issue.withdraw_address(name))?;
    context.edit_books(|books, _| match books.subscriber(name) {
        Ok(_) => Ok(books
            .enrol(name, &[("print-email", ""), ("print-address", "")])
            .map(|_| amended)?),
        Err(_) if amended > 0 => Ok(amended),
        Err(error) => Err(error.into()),
    })
}
