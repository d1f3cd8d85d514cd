//! All that Typst can see.

use std::collections::BTreeMap;

use typst::diag::{FileError, FileResult};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, Source, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};

use crate::fonts;

pub struct Shop {
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    fonts: Vec<Font>,
    main: Source,
    files: BTreeMap<String, Bytes>,
}

impl Shop {
    pub fn new(markup: &str, files: &BTreeMap<String, Vec<u8>>) -> Self {
        let (files, fonts) = (files.clone().into_iter(), fonts::embedded());
        Self {
            library: LazyHash::new(Library::default()),
            book: LazyHash::new(FontBook::from_fonts(&fonts)),
            fonts,
            main: Source::detached(markup),
            files: files.map(|file| (file.0, Bytes::new(file.1))).collect(),
        }
    }

    /// Says whether there were any.
    pub fn add_fonts(&mut self, fonts: Vec<Font>) -> bool {
        let before = self.fonts.len();
        self.fonts.extend(fonts);
        self.book = LazyHash::new(FontBook::from_fonts(&self.fonts));
        self.fonts.len() > before
    }
}

impl World for Shop {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        self.main.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let main = (id == self.main.id()).then(|| self.main.clone());
        main.ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let file = self.files.get(id.vpath().get_without_slash());
        let own = file.filter(|_| *id.root() == VirtualRoot::Project);
        own.cloned().ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
