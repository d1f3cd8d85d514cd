//! The registry's short lists: its blocks of letters, its aliases and its directory of zines.

use chancery_desk::Keyed;
use chancery_records::{Block, Directory, People, RecordsError};
use chancery_store::Register;

use crate::stale::changes;
use crate::{Done, Edit, Office, require};

fn edit<T: Register>(office: &Office, change: impl FnOnce(&mut T) -> Done) -> Done {
    let mut list = office.store.register::<T>()?;
    change(&mut list)?;
    Ok(office.store.save_register(&list)?)
}

pub fn hold_block(office: &Office, block: Block, is_held: bool) -> Done {
    edit(office, |blocks: &mut Vec<Block>| {
        require(
            is_held || blocks.contains(&block),
            RecordsError::NoSuch("block", block.to_string()),
        )?;
        blocks.retain(|held| *held != block);
        blocks.extend(is_held.then_some(block));
        Ok(())
    })
}

pub fn add_aliases(office: &Office, name: &str, aliases: &[String]) -> Done {
    edit(office, |people: &mut People| {
        Ok(aliases
            .iter()
            .try_for_each(|alias| people.join(name, alias))?)
    })
}

pub fn remove_alias(office: &Office, alias: &str) -> Done {
    edit(office, |people: &mut People| Ok(people.part(alias)?))
}

pub fn list_zine(office: &Office, title: &str, edits: Vec<Edit>) -> Done {
    edit(office, |directory: &mut Directory| {
        let old = directory.listing(title).cloned().unwrap_or_default();
        let changes = changes(edits, &old.entries())?;
        Ok(directory.list(title, old.with_all(&changes)?)?)
    })
}

pub fn unlist_zine(office: &Office, title: &str) -> Done {
    edit(office, |directory: &mut Directory| {
        Ok(directory.remove(title)?)
    })
}
