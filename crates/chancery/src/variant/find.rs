//! Finds a variant by its name or its file.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use chancery_game::{FileError, Variant, VariantError};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Source};

/// The longest chain of files that extend one another.
const MAX_DEPTH: usize = 8;

pub fn load(name: &str) -> Result<Arc<Variant>> {
    if let Some(variant) = Variant::built_in(name) {
        return Ok(variant);
    }
    if !files::looks_like_path(name) {
        let names: Vec<_> = Variant::built_in_names().collect();
        let names = names.join(", ");
        bail!("`{name}` is not a variant; give a variant file, or choose from: {names}");
    }
    let path = Path::new(name);
    Ok(Arc::new(from_source(&files::read(Some(path))?, path, 1)?))
}

/// A file that `source` extends is looked for beside `path`.
pub fn from_source(source: &Source, path: &Path, depth: usize) -> Result<Variant> {
    let base = Variant::base_named_in(&source.text);
    let base = base.map_err(|error| Diagnostics(vec![Diagnostic::in_file(source, error)]))?;
    let is_file =
        |name: &str| Variant::built_in(name).is_none() && Path::new(name).extension().is_some();
    let variant = match base.filter(|base| is_file(&base.0)) {
        Some((name, span)) => {
            let refuse =
                |why: String| Diagnostics(vec![Diagnostic::error(source, Some(span.clone()), why)]);
            if depth == MAX_DEPTH {
                bail!(refuse(format!(
                    "files extend one another in a circle, or more than {MAX_DEPTH} deep"
                )));
            }
            let path = path.with_file_name("").join(name);
            let base = files::read(Some(&path)).map_err(|error| refuse(format!("{error:#}")))?;
            Variant::extending(&source.text, &from_source(&base, &path, depth + 1)?)
        }
        None => Variant::from_toml(&source.text),
    };
    Ok(variant.map_err(|error| mistakes(source, &error))?)
}

pub fn mistakes(source: &Source, error: &VariantError) -> Diagnostics {
    let placed = |error: &FileError| Diagnostic::in_file(source, error.clone());
    Diagnostics::first_of(error.mistakes(), placed)
}

/// Points at a mistake in the file of the variant called `name`.
pub fn mistake(name: &str, variant: &Variant, error: FileError) -> Diagnostic {
    let (name, text) = (name.to_owned(), variant.source().to_owned());
    Diagnostic::in_file(&Source { name, text }, error)
}
