//! `chancery variant check`

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use chancery_atlas::Geometry;
use chancery_game::Variant;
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
            variant.passable_spaces(),
            variant.board().centers().count(),
            variant.victory_count(),
        ))?,
        (Format::Text, None) => {}
    }
    Ok(Status::failed_if(variant.is_none()))
}

/// What is allowed, but likely to be a slip.
fn doubts(variant: Arc<Variant>, geometry: &Geometry) -> Vec<Diagnostic> {
    let mut doubts = chancery_design::doubts(&variant);
    let faults = geometry
        .disagreements(&variant)
        .into_iter()
        .map(|fault| fault.message);
    doubts.extend(faults.map(|fault| format!("on the map, {fault}")));
    Diagnostics::first_of(&doubts, Diagnostic::warning).0
}
