//! `chancery variant check`

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use chancery_atlas::Geometry;
use chancery_game::Variant;
use chancery_game::judge::Terrain;
use chancery_notation::Notation;
use serde_json::json;

use super::find;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::{Format, Status, files, print, print_json};

pub fn run(name: &str, format: Format) -> Result<Status> {
    let found = match name {
        "-" => find::from_source(&files::read(None)?, Path::new(name), 1).map(Arc::new),
        _ => find::load(name),
    };
    let drawn = found.and_then(|variant| match Geometry::of(&variant) {
        Ok(geometry) => Ok((variant, geometry)),
        Err(error) => Err(Diagnostics(vec![find::mistake(name, &variant, error)]).into()),
    });
    let (variant, problems) = match drawn {
        Ok((variant, geometry)) => (Some(variant.clone()), doubts(variant, &geometry)),
        Err(error) => (None, error.downcast::<Diagnostics>()?.0),
    };
    problems.iter().for_each(Diagnostic::show);
    match (format, &variant) {
        (Format::Json, _) => print_json(&json!({ "ok": variant.is_some(), "problems": problems }))?,
        (Format::Text, Some(variant)) => print(&format!(
            "{} can be played: {} spaces, {} centres, {} to win.\n",
            variant.title(),
            variant.board().spaces().len(),
            variant.board().centers().count(),
            variant.victory_count(),
        ))?,
        (Format::Text, None) => {}
    }
    Ok(Status::failed_if(variant.is_none()))
}

/// What is allowed, but likely to be a slip.
fn doubts(variant: Arc<Variant>, geometry: &Geometry) -> Vec<Diagnostic> {
    let (notation, board) = (Notation::new(variant.clone()), variant.board());
    let name = |space| &variant.space_names(space).name;
    let mut doubts = Vec::new();
    let mut reached: BTreeSet<_> = board
        .powers()
        .flat_map(|power| board.homes(power))
        .collect();
    reached.extend(variant.start().units().map(|unit| unit.space()));
    let mut frontier = Vec::from_iter(reached.clone());
    while let Some(space) = frontier.pop() {
        frontier.extend(board.neighbors(space).filter(|&it| reached.insert(it)));
    }
    for space in board.spaces().filter(|space| !reached.contains(space)) {
        if board.terrain(space) != Terrain::Impassable {
            doubts.push(format!("no unit can ever reach {}", name(space)));
        }
    }
    for space in notation.unreadable_spaces() {
        doubts.push(format!(
            "no order could name {} alone; give it an alias of its own",
            name(space)
        ));
    }
    if variant.victory_count() * 2 <= board.centers().count() {
        doubts.push(
            "two players could reach the victory count at once; the larger then wins".to_owned(),
        );
    }
    let faults = geometry.disagreements(&variant).into_iter();
    doubts.extend(faults.map(|fault| format!("on the map, {fault}")));
    Diagnostics::first_of(&doubts, Diagnostic::warning).0
}
