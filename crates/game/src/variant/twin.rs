//! Doubles a board, and joins each space to its twin.

use toml::Spanned;

use super::file::{Kind, SpaceEntry, Text, TwinEntry, VariantFile};

/// The same place in the file, with other words.
fn reworded(text: &Text, words: String) -> Text {
    Spanned::new(text.span(), words)
}

impl TwinEntry {
    /// The twin of `PAR`, `SPA/SC` or `A PAR`.
    fn of(&self, text: &Text) -> Text {
        let words = text.get_ref().trim();
        let (letter, place) = words.split_at(words.rfind(' ').map_or(0, |it| it + 1));
        reworded(text, [letter, &self.code, place].concat())
    }

    fn double(&self, list: &mut Vec<Text>) {
        let twins: Vec<_> = list.iter().map(|it| self.of(it)).collect();
        list.extend(twins);
    }

    fn space(&self, code: &Text, original: &SpaceEntry) -> SpaceEntry {
        let mut twin = original.clone();
        let named = |name: &String| format!("{} {name}", self.name);
        twin.name = reworded(&original.name, named(original.name.get_ref()));
        let others = original.aliases.iter().chain([code.get_ref()]);
        let short = original.aliases.iter().filter(|alias| alias.len() <= 4);
        let short = short.map(|short| format!("{}{short}", self.code));
        twin.aliases = short.chain(others.map(named)).collect();
        let lists = twin.army.iter_mut().chain(&mut twin.fleet);
        for text in lists
            .chain(twin.coasts.values_mut())
            .flat_map(Spanned::get_mut)
        {
            *text = self.of(text);
        }
        twin
    }
}

/// Lets units pass from `entry` to the like place in the space whose code is `other`.
fn join(entry: &mut SpaceEntry, other: &Text) {
    let kind = *entry.kind.get_ref();
    let add = |list: &mut Option<Spanned<Vec<Text>>>| {
        let list = list.get_or_insert_with(|| Spanned::new(other.span(), Vec::new()));
        list.get_mut().push(other.clone());
    };
    if matches!(kind, Kind::Land | Kind::Coast | Kind::Port) {
        add(&mut entry.army);
    }
    if matches!(kind, Kind::Sea | Kind::Coast | Kind::Port) && entry.coasts.is_empty() {
        add(&mut entry.fleet);
    }
    for (coast, list) in &mut entry.coasts {
        let place = format!("{}/{}", other.get_ref(), coast.get_ref());
        list.get_mut().push(reworded(other, place));
    }
}

/// Fails with the code of a space that a twin would need.
pub(super) fn double(file: &mut VariantFile, twin: &TwinEntry) -> Result<(), String> {
    let mut twins = Vec::new();
    for (code, original) in &mut file.spaces {
        let (twin_code, mut copy) = (twin.of(code), twin.space(code, original));
        join(original, &twin_code);
        join(&mut copy, code);
        twins.push((twin_code, copy));
    }
    for (code, copy) in twins {
        if file.spaces.insert(code.clone(), copy).is_some() {
            return Err(code.into_inner());
        }
    }
    for power in file.powers.values_mut() {
        let lists = [&mut power.homes, &mut power.units, &mut power.choices];
        lists
            .into_iter()
            .chain(&mut power.centers)
            .chain(&mut power.regions)
            .for_each(|list| twin.double(list));
    }
    twin.double(&mut file.neutral_units);
    let weak = file.weak_borders.clone();
    (file.weak_borders).extend(
        weak.iter()
            .map(|ends| ends.each_ref().map(|end| twin.of(end))),
    );
    Ok(())
}
