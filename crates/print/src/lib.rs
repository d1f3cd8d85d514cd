//! Typst markup to PDF. This crate is internal: its interface may change in any release.
//!
//! The markup can read the files that come with it, and nothing else: no disk, and no packages.

mod fonts;
mod world;

use std::collections::{BTreeMap, BTreeSet};

use typst::diag::SourceDiagnostic;
use typst::foundations::Smart;
use typst::layout::{Frame, FrameItem};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

use self::world::Shop;

/// A finished PDF.
#[derive(Clone, Debug)]
pub struct Printed {
    /// The file.
    pub pdf: Vec<u8>,
    /// What did not come out as it should, a sentence each.
    pub warnings: Vec<String>,
}

/// Why there is no PDF, in Typst's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PrintError(String);

fn failure(faults: impl IntoIterator<Item = SourceDiagnostic>) -> PrintError {
    let first = faults.into_iter().next();
    PrintError(
        first
            .map(|problem| problem.message.into())
            .unwrap_or_default(),
    )
}

/// Typesets `markup`. The machine's fonts are used only for letters that the embedded ones lack.
pub fn typeset(markup: &str, files: &BTreeMap<String, Vec<u8>>) -> Result<Printed, PrintError> {
    let printed = print(Shop::new(markup, files));
    // Typst would otherwise keep every page that a server has ever set.
    typst::comemo::evict(0);
    printed
}

fn print(mut shop: Shop) -> Result<Printed, PrintError> {
    let (mut document, mut warnings) = compile(&shop)?;
    if shop.add_fonts(fonts::installed_with(&missing_letters(&document))) {
        (document, warnings) = compile(&shop)?;
    }
    let missing = missing_letters(&document);
    if !missing.is_empty() {
        let letters: String = missing.iter().take(20).collect();
        warnings.push(format!(
            "the PDF lacks these characters, which no font on this machine has: {letters}"
        ));
    }
    let options = PdfOptions {
        creator: Smart::Custom(Some("Chancery".to_owned())),
        ..PdfOptions::default()
    };
    let pdf = typst_pdf::pdf(&document, &options).map_err(failure)?;
    Ok(Printed { pdf, warnings })
}

fn compile(shop: &Shop) -> Result<(PagedDocument, Vec<String>), PrintError> {
    let compiled = typst::compile(shop);
    let warnings = compiled
        .warnings
        .iter()
        .map(|problem| problem.message.to_string());
    Ok((compiled.output.map_err(failure)?, warnings.collect()))
}

fn missing_letters(document: &PagedDocument) -> BTreeSet<char> {
    fn search(frame: &Frame, missing: &mut BTreeSet<char>) {
        for (_, item) in frame.items() {
            match item {
                FrameItem::Group(group) => search(&group.frame, missing),
                FrameItem::Text(run) => {
                    let boxes = run.glyphs.iter().filter(|glyph| glyph.id == 0);
                    let texts = boxes.filter_map(|glyph| run.text.get(glyph.range()));
                    missing.extend(texts.flat_map(str::chars));
                }
                _ => {}
            }
        }
    }
    let mut missing = BTreeSet::new();
    for page in document.pages() {
        search(&page.frame, &mut missing);
    }
    missing
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(markup: &str) -> Result<Printed, PrintError> {
        let files = BTreeMap::from([("own.txt".to_owned(), b"Vienna".to_vec())]);
        typeset(&format!("#set text(font: \"Alegreya\")\n{markup}"), &files)
    }

    #[test]
    fn markup_reads_its_own_files_and_no_others() {
        assert!(set("#read(\"own.txt\")").unwrap().pdf.starts_with(b"%PDF"));
        for markup in [
            "#read(\"Cargo.toml\")",
            "#read(\"../print/Cargo.toml\")",
            concat!("#read(\"", env!("CARGO_MANIFEST_DIR"), "/Cargo.toml\")"),
            "#import \"@preview/cetz:0.4.0\"",
        ] {
            assert!(set(markup).is_err(), "{markup}");
        }
    }

    #[test]
    fn a_letter_that_no_font_has_is_named() {
        assert_eq!(set("Αθήνα Москва Łódź").unwrap().warnings, [""; 0]);
        let warnings = set("\u{10fffd}").unwrap().warnings;
        assert!(warnings[0].ends_with("has: \u{10fffd}"), "{warnings:?}");
    }
}
