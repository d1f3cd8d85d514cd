//! Checks a variant file, and makes a [`Variant`] of it.

use std::collections::{HashMap, HashSet};

use chancery_judge::{Board, BoardBuilder, Location, Position, Power, Space, Terrain, UnitKind};

use super::codes::{parse_coast, parse_location};
use super::file::{Kind, PowerEntry, SpaceEntry, Text, VariantFile};
use super::{PowerNames, SpaceNames, Variant};
use crate::{Calendar, FileError, Preset};

const FORMAT: u32 = 1;

type Loaded<T = ()> = Result<T, FileError>;

pub(super) fn load(source: &str) -> Loaded<Variant> {
    let file: VariantFile = toml::from_str(source)?;
    if *file.format.get_ref() != FORMAT {
        let message = format!("this version of Chancery reads variant files of format {FORMAT}");
        return Err(FileError::at(&file.format, message));
    }
    let preset = Preset::named(file.rules.get_ref()).map_err(|e| FileError::at(&file.rules, e))?;
    let start = &file.calendar.start;
    let calendar = Calendar::new(file.calendar.seasons, start.get_ref())
        .ok_or_else(|| FileError::at(start, "this is not a phase of the calendar"))?;

    let mut spaces: Vec<_> = file.spaces.into_iter().collect();
    spaces.sort_by_cached_key(|(_, entry)| entry.name.to_lowercase());
    let powers: Vec<_> = file.powers.into_iter().collect();
    let mut draft = Draft::default();
    for (code, entry) in &spaces {
        draft.add_space(code, entry)?;
    }
    for (_, entry) in &powers {
        draft.add_power(entry)?;
    }
    let (board, codes) = draft.finish(&spaces, &file.format)?;

    let mut variant = Variant {
        source: source.to_owned(),
        name: file.name,
        title: file.title,
        designer: file.designer,
        preset,
        victory: *file.victory.count.get_ref(),
        calendar,
        start: Position::empty(&board),
        board,
        spaces: spaces.into_iter().map(space_names).collect(),
        powers: powers.iter().map(power_names).collect(),
        codes,
    };
    for (power, (_, entry)) in variant.board.powers().zip(&powers) {
        set_out(&mut variant, power, entry)?;
    }
    Ok(variant)
}

fn space_names((code, entry): (Text, SpaceEntry)) -> SpaceNames {
    SpaceNames {
        code: code.get_ref().to_ascii_uppercase(),
        name: entry.name,
        aliases: entry.aliases,
    }
}

fn power_names((key, entry): &(Text, PowerEntry)) -> PowerNames {
    PowerNames {
        key: key.get_ref().to_ascii_uppercase(),
        name: entry.name.clone(),
        adjective: entry.adjective.clone(),
        letter: entry.letter,
        aliases: entry.aliases.clone(),
    }
}

fn set_out(variant: &mut Variant, power: Power, entry: &PowerEntry) -> Loaded {
    let mut start = variant.start.clone();
    for text in &entry.units {
        let placed = variant.place(&mut start, power, text.get_ref());
        placed.map_err(|error| FileError::at(text, error))?;
    }
    for text in &entry.homes {
        let owned = variant.grant(&mut start, power, text.get_ref());
        owned.map_err(|error| FileError::at(text, error))?;
    }
    variant.start = start;
    Ok(())
}

#[derive(Default)]
struct Draft {
    board: BoardBuilder,
    codes: HashMap<String, Space>,
    centers: HashSet<Space>,
}

/// One side of a border, and where the file states it.
struct Border<'a> {
    kind: UnitKind,
    from: Location,
    to: Location,
    text: &'a Text,
}

impl Draft {
    fn add_space(&mut self, code: &Text, entry: &SpaceEntry) -> Loaded {
        let space = self.board.space(match entry.kind {
            Kind::Land => Terrain::Land,
            Kind::Coast => Terrain::Coast,
            Kind::Sea => Terrain::Sea,
            Kind::Impassable => Terrain::Impassable,
        });
        let key = code.get_ref().to_ascii_uppercase();
        if self.codes.insert(key, space).is_some() {
            return Err(FileError::at(code, "another space has this code"));
        }
        if entry.center {
            self.board.center(space, None);
            self.centers.insert(space);
        }
        for name in entry.coasts.keys() {
            let coast = parse_coast(name.get_ref()).map_err(|e| FileError::at(name, e))?;
            self.board.coast(space, coast);
        }
        Ok(())
    }

    fn add_power(&mut self, entry: &PowerEntry) -> Loaded {
        let power = self.board.power();
        for home in &entry.homes {
            let space = self.location(home)?.space;
            if !self.centers.contains(&space) {
                return Err(FileError::at(home, "a home must be a supply centre"));
            }
            self.board.center(space, Some(power));
        }
        Ok(())
    }

    fn location(&self, text: &Text) -> Loaded<Location> {
        parse_location(&self.codes, text.get_ref()).map_err(|error| FileError::at(text, error))
    }

    fn borders<'a>(&self, code: &Text, entry: &'a SpaceEntry) -> Loaded<Vec<Border<'a>>> {
        let here = self.location(code)?;
        let mut lists = vec![
            (UnitKind::Army, here, &entry.army),
            (UnitKind::Fleet, here, &entry.fleet),
        ];
        for (name, list) in &entry.coasts {
            let coast = parse_coast(name.get_ref()).map_err(|e| FileError::at(name, e))?;
            lists.push((UnitKind::Fleet, Location::on_coast(here.space, coast), list));
        }
        let mut borders = Vec::new();
        for (kind, from, list) in lists {
            for text in list {
                let to = self.location(text)?;
                borders.push(Border {
                    kind,
                    from,
                    to,
                    text,
                });
            }
        }
        Ok(borders)
    }

    fn finish<T>(
        mut self,
        spaces: &[(Text, SpaceEntry)],
        head: &toml::Spanned<T>,
    ) -> Loaded<(Board, HashMap<String, Space>)> {
        let build = |board: BoardBuilder| board.build().map_err(|e| FileError::at(head, e));
        let bare = build(self.board.clone())?;
        let mut borders = Vec::new();
        for (code, entry) in spaces {
            borders.extend(self.borders(code, entry)?);
        }
        let stated: HashSet<_> = borders.iter().map(|it| (it.kind, it.from, it.to)).collect();
        for border in borders {
            let Border { kind, from, to, .. } = border;
            if !bare.admits(kind, from) || !bare.admits(kind, to) {
                let message = "this kind of unit cannot stand on both sides of the border";
                return Err(FileError::at(border.text, message));
            }
            if !stated.contains(&(kind, to, from)) {
                let message = "this border is one-way: the other space does not list it";
                return Err(FileError::at(border.text, message));
            }
            match kind {
                UnitKind::Army => self.board.army_border(from.space, to.space),
                UnitKind::Fleet => self.board.fleet_border(from, to),
            };
        }
        Ok((build(self.board)?, self.codes))
    }
}
