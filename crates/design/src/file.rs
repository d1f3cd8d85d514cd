//! Writes into a variant file, and leaves the rest of it as its designer wrote it.

use std::collections::BTreeMap;

use chancery_judge::UnitKind;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::board::{Board, Kind, Place};
use crate::{DesignError, Done};

pub(crate) struct File(DocumentMut);

/// The keys of one space or power. Nothing stands for a key that is absent.
type Entry = Vec<(&'static str, Option<Value>)>;

pub(crate) fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    Array::from_iter(items).into()
}

/// `key`, in the letter case in which `table` has it.
fn spelt_in(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|entry| entry.0)
        .find(|it| it.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned()
}

impl File {
    pub fn read(text: &str) -> Done<Self> {
        text.parse()
            .map(Self)
            .map_err(|error| DesignError::File(format!("{error}")))
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    fn table(&mut self, path: &[&str], makes: bool) -> Option<&mut dyn TableLike> {
        path.iter()
            .try_fold(self.0.as_table_mut() as &mut dyn TableLike, |table, key| {
                let key = spelt_in(table, key);
                if makes && !table.contains_key(&key) {
                    let mut new = Table::new();
                    new.set_implicit(true);
                    table.insert(&key, Item::Table(new));
                }
                table.get_mut(&key)?.as_table_like_mut()
            })
    }

    pub fn set(&mut self, path: &[&str], key: &str, value: impl Into<Value>) {
        let item = Item::Value(value.into());
        // Inserting afresh would lose the comment above the key.
        match self.table(path, true) {
            Some(table) if table.contains_key(key) => table
                .get_mut(key)
                .into_iter()
                .for_each(|old| *old = item.clone()),
            Some(table) => drop(table.insert(key, item)),
            None => {}
        }
    }

    /// A table that is left empty goes too.
    pub fn remove(&mut self, path: &[&str], key: &str) {
        let Some(table) = self.table(path, false) else {
            return;
        };
        table.remove(&spelt_in(table, key));
        if let (true, ["map", ..], [outer @ .., last]) = (table.is_empty(), path, path) {
            self.remove(outer, last);
        }
    }

    pub fn strings(&mut self, path: &[&str], key: &str) -> Vec<String> {
        let items = self
            .table(path, false)
            .and_then(|table| table.get(key)?.as_array());
        items
            .into_iter()
            .flatten()
            .filter_map(|item| Some(item.as_str()?.to_ascii_uppercase()))
            .collect()
    }

    /// Whether the file says nothing of the power with `key` that [`File::write`] would not say again under another.
    pub fn has_plain_power(&mut self, key: &str) -> bool {
        const WRITTEN: [&str; 7] = [
            "name",
            "adjective",
            "letter",
            "color",
            "homes",
            "centers",
            "units",
        ];
        let is_named_once = self.text().matches(key).count() == 1;
        is_named_once
            && self
                .table(&["powers", key], false)
                .is_some_and(|entry| entry.iter().all(|(key, _)| WRITTEN.contains(&key)))
    }

    /// Where the space with `code` is to be. Whatever else was wished for it belonged to its old place.
    pub fn place(&mut self, code: &str, site: [f64; 2]) {
        self.remove(&["map", "spaces"], code);
        self.set(&["map", "spaces", code], "sites", list([list(site)]));
    }

    /// Writes what differs between two boards. `base` is the one that the file extends.
    pub fn write(&mut self, before: &Board, after: &Board, base: &Board) {
        for code in before
            .spaces
            .keys()
            .filter(|code| !after.spaces.contains_key(*code))
        {
            self.drop_entry("spaces", code, base.spaces.contains_key(code));
            self.remove(&["map", "spaces"], code);
        }
        for key in before
            .powers
            .keys()
            .filter(|key| !after.powers.contains_key(*key))
        {
            self.drop_entry("powers", key, base.powers.contains_key(key));
            self.remove(&["map", "countries"], key);
        }
        for code in after.spaces.keys() {
            self.write_entry(
                &["spaces", code],
                space_entry(before, code),
                space_entry(after, code),
            );
        }
        for key in after.powers.keys() {
            self.write_entry(
                &["powers", key],
                power_entry(before, key),
                power_entry(after, key),
            );
        }
        if before.weak != after.weak {
            self.set(&[], "weak-borders", list(after.weak.iter().map(list)));
        }
    }

    fn drop_entry(&mut self, table: &str, key: &str, is_inherited: bool) {
        let list_key = format!("remove-{table}");
        let removed = self.strings(&[], &list_key);
        self.remove(&[table], key);
        if is_inherited && !removed.iter().any(|it| it == key) {
            self.set(
                &[],
                &list_key,
                list(removed.iter().map(String::as_str).chain([key])),
            );
        }
    }

    fn write_entry(&mut self, path: &[&str], before: Entry, after: Entry) {
        let text = |value: &Option<Value>| value.as_ref().map(Value::to_string);
        for (index, (key, value)) in after.into_iter().enumerate() {
            match value {
                _ if before
                    .get(index)
                    .is_some_and(|old| text(&old.1) == text(&value)) => {}
                Some(value) => self.set(path, key, value),
                None => self.remove(path, key),
            }
        }
    }
}

fn space_entry(board: &Board, code: &str) -> Entry {
    let Some(province) = board.spaces.get(code) else {
        return Entry::new();
    };
    let mut sailings = BTreeMap::<_, Vec<_>>::new();
    board.sailings(code).for_each(|[from, to]| {
        sailings
            .entry(from.coast.clone())
            .or_default()
            .push(to.code());
    });
    let has_fleet = province
        .unit
        .as_ref()
        .is_some_and(|unit| unit.kind == UnitKind::Fleet);
    let kind = match province.kind {
        Kind::Land if sailings.is_empty() && !has_fleet => "land",
        Kind::Land => "coast",
        Kind::Sea => "sea",
        Kind::Port => "port",
        Kind::Impassable => "impassable",
    };
    let whole = sailings.remove(&None).unwrap_or_default();
    let coasts = InlineTable::from_iter(
        sailings
            .into_iter()
            .filter_map(|(coast, ends)| Some((coast?, list(ends)))),
    );
    let (fleet, coasts) = if coasts.is_empty() {
        (Some(list(whole)), None)
    } else {
        (None, Some(coasts.into()))
    };
    vec![
        ("name", Some(province.name.as_str().into())),
        ("kind", Some(kind.into())),
        ("center", Some(province.is_center.into())),
        ("army", Some(list(board.marches(code)))),
        ("fleet", fleet),
        ("coasts", coasts),
    ]
}

fn power_entry(board: &Board, key: &str) -> Entry {
    let Some(nation) = board.powers.get(key) else {
        return Entry::new();
    };
    let homes: Vec<_> = board
        .spaces
        .iter()
        .filter(|space| space.1.home.as_deref() == Some(key))
        .map(|space| space.0)
        .collect();
    let owned: Vec<_> = board
        .spaces
        .iter()
        .filter(|space| space.1.owner.as_deref() == Some(key))
        .map(|space| space.0)
        .collect();
    let units = board.spaces.iter().filter_map(|(code, province)| {
        let unit = province.unit.as_ref().filter(|unit| unit.power == key)?;
        let letter = if unit.kind == UnitKind::Army {
            'A'
        } else {
            'F'
        };
        Some(format!(
            "{letter} {}",
            Place {
                space: code.clone(),
                coast: unit.coast.clone()
            }
            .code()
        ))
    });
    vec![
        ("name", Some(nation.name.as_str().into())),
        ("adjective", Some(nation.adjective.as_str().into())),
        ("letter", Some(nation.letter.as_str().into())),
        ("color", nation.color.as_deref().map(Value::from)),
        ("homes", Some(list(homes))),
        ("centers", Some(list(owned))),
        ("units", Some(list(units))),
    ]
}
