//! The copies that wait to be mailed.

use crate::{Done, ZineContext};

/// Says how many had been refused or delayed.
pub fn retry(context: &ZineContext) -> Done<usize> {
    Ok(context.office.store.retry_zine_mail(context.name())?)
}

pub fn mark_passed_on(context: &ZineContext, newest: i64) -> Done {
    let unsent = context.unsent()?;
    unsent
        .iter()
        .filter(|queued| queued.id <= newest)
        .try_for_each(|queued| context.office.mark_delivered(queued))
}
