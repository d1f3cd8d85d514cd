//! Makes the board that a variant file describes.

use std::collections::HashSet;

use chancery_judge::{Board, BoardBuilder, Control, Location, Space, Terrain, UnitKind};
use toml::Spanned;

use super::codes::{Codes, parse_coast, parse_location};
use super::file::{SpaceEntry, Text, VariantFile};
use super::layers::Layers;
use super::mistakes::{Mistakes, VariantError};
use crate::FileError;

/// The spaces of `file`, in the order that the judge wants.
pub(super) fn sorted_spaces(file: &VariantFile) -> Vec<(&Text, &SpaceEntry)> {
    let mut spaces: Vec<_> = file.spaces.iter().collect();
    spaces.sort_by_cached_key(|(_, entry)| (entry.level, entry.name.get_ref().to_lowercase()));
    spaces
}

pub(super) fn board(
    file: &VariantFile,
    layers: &Layers,
    mistakes: &mut Mistakes,
) -> Result<(Board, Codes), VariantError> {
    let mut draft = Draft {
        board: BoardBuilder::new(),
        codes: Codes::default(),
        layers,
        mistakes,
    };
    let spaces = sorted_spaces(file);
    for &(code, entry) in &spaces {
        draft.add_space(code, entry);
    }
    let bare = draft.build(file)?;
    draft.add_powers(file, &bare);
    draft.add_borders(&spaces, &bare);
    draft.board.build_rule(file.builds.rule());
    Ok((draft.build(file)?, draft.codes))
}

struct Draft<'a> {
    board: BoardBuilder,
    codes: Codes,
    layers: &'a Layers,
    mistakes: &'a mut Mistakes,
}

/// One side of a border, and where the file states it.
struct Border<'a> {
    kind: UnitKind,
    from: Location,
    to: Location,
    code: &'a Text,
    text: &'a Text,
}

impl Draft<'_> {
    fn build(&mut self, file: &VariantFile) -> Result<Board, VariantError> {
        let built = self.board.clone().build();
        built.map_err(|error| self.mistakes.fatal(FileError::at(&file.name, error)))
    }

    fn add_space(&mut self, code: &Text, entry: &SpaceEntry) {
        let terrain = entry.terrain();
        let space = self.board.space(terrain);
        let key = code.get_ref().to_ascii_uppercase();
        let is_plain = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !is_plain && entry.level.is_none() {
            self.mistakes
                .add(code, "a space's code is made of the letters A to Z");
        }
        if self.codes.insert(key, space).is_some() {
            self.mistakes.add(code, "another space has this code");
        }
        if entry.center && terrain == Terrain::Impassable {
            let message = "an impassable space cannot be a supply centre; add `center = false`";
            self.mistakes.add(&entry.kind, message);
        } else if entry.center {
            self.board.center(space, None);
        }
        for name in entry.coasts.keys() {
            match self.mistakes.check(name, parse_coast(name.get_ref())) {
                Some(coast) if terrain == Terrain::Coast => drop(self.board.coast(space, coast)),
                Some(_) => self.reject(name, "only a space of the kind `coast` has named coasts"),
                None => {}
            }
        }
    }

    /// An inherited border that the changes have made impossible is simply gone.
    fn reject(&mut self, text: &Text, message: impl std::fmt::Display) {
        if !self.layers.is_inherited(text) {
            self.mistakes.add(text, message);
        }
    }

    fn add_powers(&mut self, file: &VariantFile, bare: &Board) {
        let mut taken = HashSet::new();
        for entry in file.powers.values() {
            let power = self.board.power_under(match entry.is_played() {
                true => Control::Played,
                false => Control::Unplayed,
            });
            for home in &entry.homes {
                let found = parse_location(&self.codes, home.get_ref());
                match self
                    .mistakes
                    .check(home, found)
                    .map(|location| location.space)
                {
                    Some(space) if !bare.is_center(space) => {
                        self.mistakes.add(home, "a home must be a supply centre");
                    }
                    Some(space) if !taken.insert(space) => {
                        self.mistakes.add(home, "this centre is already a home");
                    }
                    Some(space) => drop(self.board.center(space, Some(power))),
                    None => {}
                }
            }
        }
        if !file.neutral_units.is_empty() {
            self.board.power_under(Control::Neutral);
        }
    }

    /// One of its two spaces is enough to list a border. If the other's list is in a later file,
    /// that list has the last word.
    fn add_borders(&mut self, spaces: &[(&Text, &SpaceEntry)], bare: &Board) {
        let mut borders = Vec::new();
        for (space, &(code, entry)) in bare.spaces().zip(spaces) {
            for (kind, from, list) in lists(space, entry) {
                for text in list.get_ref() {
                    match parse_location(&self.codes, text.get_ref()) {
                        Ok(to) => borders.push(Border {
                            kind,
                            from,
                            to,
                            code,
                            text,
                        }),
                        Err(error) => self.reject(text, error),
                    }
                }
            }
        }
        let stated: HashSet<_> = borders
            .iter()
            .map(|border| (border.kind, border.from, border.to))
            .collect();
        for border in borders {
            let Border {
                kind,
                from,
                to,
                text,
                ..
            } = border;
            if let Some(why) = impossibility(&border, bare) {
                self.reject(text, why);
                continue;
            }
            let (other, entry) = spaces[to.space.index()];
            let mut replies = lists(to.space, entry).filter(|list| list.0 == kind);
            let reply = replies.next().map_or(other.span(), |it| it.2.span());
            let [own, theirs] = [text.span(), reply].map(|it| self.layers.layer_of(it));
            if own <= theirs || stated.contains(&(kind, to, from)) {
                match kind {
                    UnitKind::Army => self.board.army_border(from.space, to.space),
                    UnitKind::Fleet => self.board.fleet_border(from, to),
                };
            }
        }
    }
}

/// Each list of neighbours that a space has: for whom, and from where.
fn lists(
    space: Space,
    entry: &SpaceEntry,
) -> impl Iterator<Item = (UnitKind, Location, &Spanned<Vec<Text>>)> {
    let whole = [
        (UnitKind::Army, &entry.army),
        (UnitKind::Fleet, &entry.fleet),
    ]
    .into_iter();
    let whole = whole.filter_map(move |(kind, list)| Some((kind, space.into(), list.as_ref()?)));
    whole.chain(entry.coasts.iter().filter_map(move |(name, list)| {
        let coast = parse_coast(name.get_ref()).ok()?;
        Some((UnitKind::Fleet, Location::on_coast(space, coast), list))
    }))
}

fn impossibility(border: &Border, bare: &Board) -> Option<String> {
    if border.from.space == border.to.space {
        return Some("a space cannot border itself".to_owned());
    }
    let ends = [(border.from, border.code), (border.to, border.text)];
    let (end, code) = ends
        .into_iter()
        .find(|end| !bare.admits(border.kind, end.0))?;
    let (code, split) = (code.get_ref(), bare.coasts(end.space).next().is_some());
    Some(match border.kind {
        UnitKind::Army => format!("an army cannot stand in {code}"),
        UnitKind::Fleet if split && end.coast.is_none() => {
            format!("{code} has several coasts, so a fleet's border must name one")
        }
        UnitKind::Fleet => format!("a fleet cannot stand in {code}"),
    })
}
