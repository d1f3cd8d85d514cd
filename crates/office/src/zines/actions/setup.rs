//! A zine's settings, its editors and its games.

use chancery_desk::{Keyed, Name};
use chancery_zine::Money;

use crate::stale::changes;
use crate::{AccessError, Done, Edit, OfficeError, ZineContext, require};

pub fn configure(context: &mut ZineContext, edits: Vec<Edit>, name: Option<String>) -> Done {
    context.edit(|zine| {
        let changes = changes(edits, &zine.settings().entries())?;
        zine.configure(zine.settings().clone().with_all(&changes)?)?;
        Ok(name.map_or(Ok(()), |name| zine.rename(&name))?)
    })
}

pub fn set_editor(context: &ZineContext, name: &Name, edits: bool) -> Done {
    let account = context.office.account_named(name)?;
    let is_own = context
        .caller
        .account()
        .is_some_and(|own| own.id == account.id);
    require(edits || !is_own, AccessError::OwnEditorship)?;
    Ok(context
        .office
        .store
        .set_editor(context.name(), &account, edits)?)
}

pub fn carry(
    context: &mut ZineContext,
    game: &str,
    fee: Option<Money>,
    deposit: Option<Money>,
) -> Done {
    let desk = context.office.desk(game)?;
    if context.zine.listed(game).is_err() {
        context
            .caller
            .require(context.runs(game)?, "that game's gamesmaster")?;
        if let Some(other) = context.office.store.zine_of(game)? {
            return Err(OfficeError::Carried {
                game: desk.name().to_owned(),
                zine: other.name().to_owned(),
            });
        }
    }
    context.edit(|zine| {
        zine.carry(&desk)?;
        Ok(zine.listing(game)?.set_charges(fee, deposit)?)
    })
}
