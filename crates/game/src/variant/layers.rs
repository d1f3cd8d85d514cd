//! Lays a variant's file over the files that it extends.
//!
//! The files are numbered as if they stood end to end, the variant's own first, so that a span
//! also tells which file a value came from.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::file::{Text, VariantFile};
use super::{Variant, built_in};
use crate::FileError;

const FORMAT: u32 = 1;

/// The keys that speak only of the file that has them.
const NOT_INHERITED: [&str; 7] = [
    "name", "title", "miller", "about", "rulings", "example", "map",
];

/// What must be read before the rest.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Head {
    format: Option<Spanned<u32>>,
    pub extends: Option<Text>,
    #[serde(default)]
    remove_spaces: Vec<Text>,
    #[serde(default)]
    remove_powers: Vec<Text>,
}

impl Head {
    pub fn read(source: &str) -> Result<Self, FileError> {
        let head: Self = toml::from_str(source)?;
        match &head.format {
            Some(format) if *format.get_ref() == FORMAT => Ok(head),
            Some(format) => {
                let message =
                    format!("this version of Chancery reads variant files of format {FORMAT}");
                Err(FileError::at(format, message))
            }
            None => Err(FileError {
                message: format!("a variant file begins with `format = {FORMAT}`"),
                span: 0..0,
            }),
        }
    }
}

pub(super) struct Layers {
    pub sources: Vec<String>,
    heads: Vec<Head>,
}

impl Layers {
    /// Adds the built-in files that the last of `sources` extends.
    pub fn new(mut sources: Vec<String>) -> Result<Self, FileError> {
        let mut heads = Vec::new();
        while let Some(source) = sources.get(heads.len()) {
            let head = Head::read(source)?;
            if let Some(base) = head
                .extends
                .as_ref()
                .filter(|_| heads.len() + 1 == sources.len())
            {
                let source = built_in::source(base.get_ref()).ok_or_else(|| {
                    let names: Vec<_> = Variant::built_in_names().collect();
                    let names = names.join(", ");
                    FileError::at(
                        base,
                        format!("this is not a built-in variant; choose from: {names}"),
                    )
                })?;
                sources.push(source.to_owned());
            }
            heads.push(head);
        }
        Ok(Self { sources, heads })
    }

    fn offset(&self, layer: usize) -> usize {
        self.sources[..layer]
            .iter()
            .map(|text| text.len() + 1)
            .sum()
    }

    /// Which file `span` lies in. The variant's own is 0, and older ones are greater.
    pub fn layer_of(&self, span: Range<usize>) -> usize {
        let later = 1..self.sources.len();
        later
            .take_while(|&it| self.offset(it) <= span.start)
            .count()
    }

    pub fn is_inherited<T>(&self, value: &Spanned<T>) -> bool {
        self.layer_of(value.span()) > 0
    }

    /// A mistake in something inherited is shown at `extends`.
    pub fn in_own_file(&self, error: FileError) -> FileError {
        let Some(base) = self.heads.first().and_then(|head| head.extends.as_ref()) else {
            return error;
        };
        match self.layer_of(error.span.clone()) {
            0 => error,
            layer => {
                let (offset, Range { start, end }) = (self.offset(layer), error.span);
                let text = self.sources[layer].get(start - offset..end - offset);
                let text = text
                    .and_then(|text| text.lines().next())
                    .unwrap_or_default();
                FileError::at(base, format!("{text} is inherited, but {}", error.message))
            }
        }
    }

    pub fn merged(&self) -> Result<VariantFile, FileError> {
        let mut merged = DeTable::new();
        for (layer, (source, head)) in self.sources.iter().zip(&self.heads).enumerate().rev() {
            for key in NOT_INHERITED {
                merged.remove(key);
            }
            remove(&mut merged, "spaces", &head.remove_spaces)?;
            remove(&mut merged, "powers", &head.remove_powers)?;
            let mut table = DeTable::parse(source)?.into_inner();
            table.remove("map");
            merge(&mut merged, shifted_table(table, self.offset(layer)), 0);
        }
        let whole = Deserializer::from(Spanned::new(0..0, merged));
        Ok(VariantFile::deserialize(whole)?)
    }
}

fn remove(file: &mut DeTable, list: &str, codes: &[Text]) -> Result<(), FileError> {
    for code in codes {
        let removed = match file.get_mut(list).map(Spanned::get_mut) {
            Some(DeValue::Table(table)) => {
                let key = spelt_in(table, code.get_ref());
                table.remove(key.as_str())
            }
            _ => None,
        };
        let message = format!("this is none of the {list} of the variant that is extended");
        removed.ok_or_else(|| FileError::at(code, message))?;
    }
    Ok(())
}

/// `key`, in the letter case in which `table` has it.
fn spelt_in(table: &DeTable, key: &str) -> String {
    let mut keys = table.keys().map(|key| key.get_ref().as_ref());
    let known = keys.find(|it: &&str| it.eq_ignore_ascii_case(key));
    known.unwrap_or(key).to_owned()
}

/// Tables merge down to the keys of one space or power. Anything else is replaced.
fn merge<'a>(base: &mut DeTable<'a>, changes: DeTable<'a>, depth: usize) {
    // A space's fleet borders are one thing, whichever way they are written.
    if depth == 2 && (changes.contains_key("fleet") || changes.contains_key("coasts")) {
        base.remove("fleet");
        base.remove("coasts");
    }
    let inherited = base.clone();
    for (key, value) in changes {
        let name = match depth {
            1 => spelt_in(&inherited, key.get_ref()),
            _ => key.get_ref().to_string(),
        };
        let span = value.span();
        match (
            base.get_mut(name.as_str()).map(Spanned::get_mut),
            value.into_inner(),
        ) {
            (Some(DeValue::Table(old)), DeValue::Table(new)) if depth < 2 && name != "seats" => {
                merge(old, new, depth + 1);
            }
            (_, value) => {
                base.remove(name.as_str());
                base.insert(key, Spanned::new(span, value));
            }
        }
    }
}

fn shifted<T>(item: Spanned<T>, by: usize, within: impl FnOnce(T) -> T) -> Spanned<T> {
    let Range { start, end } = item.span();
    Spanned::new(start + by..end + by, within(item.into_inner()))
}

fn shifted_table(table: DeTable, by: usize) -> DeTable {
    let entry = |(key, value)| (shifted(key, by, |text| text), shifted_value(value, by));
    table.into_iter().map(entry).collect()
}

fn shifted_value(value: Spanned<DeValue>, by: usize) -> Spanned<DeValue> {
    shifted(value, by, |value| match value {
        DeValue::Table(table) => DeValue::Table(shifted_table(table, by)),
        DeValue::Array(items) => DeValue::Array(
            items
                .into_iter()
                .map(|item| shifted_value(item, by))
                .collect(),
        ),
        plain => plain,
    })
}
