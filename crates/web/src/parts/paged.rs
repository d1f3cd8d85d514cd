//! A document of the records, a page at a time.

use std::ops::Range;

use askama::Template;
use chancery_document::{Cell, Document, Link};

use super::Graph;
use crate::failure::Failure;
use crate::visit::{Visit, segment};

/// The most rows of one table on a page.
const PAGE_LENGTH: usize = 100;

#[derive(Template)]
#[template(path = "parts/paged.html")]
pub struct PagedDocument {
    pub document: Document,
    graph: Option<Graph>,
    /// The page's own address, to which one more field can be added.
    address: String,
    page: usize,
    has_more: bool,
}

pub fn record_path(name: &str) -> String {
    format!("/records/game?name={}", segment(name))
}

impl PagedDocument {
    /// The rows of the page that the visitor asks for.
    pub fn rows(at: &Visit) -> Result<Range<usize>, Failure> {
        let page = at.form.parsed::<u16>("page")?.map_or(1, usize::from).max(1);
        Ok((page - 1) * PAGE_LENGTH..page * PAGE_LENGTH)
    }

    /// `colors` are those of the powers, if its curves are of any.
    pub fn new(
        at: &Visit,
        path: &str,
        mut document: Document,
        colors: &[String],
    ) -> Result<Self, Failure> {
        let page = Self::rows(at)?.end / PAGE_LENGTH;
        let rows = document.keep_rows((page - 1) * PAGE_LENGTH, PAGE_LENGTH);
        let fields = at
            .form
            .fields()
            .filter(|field| field.0 != "page" && (!at.head.is_post || field.0 == "name"));
        let query: String = fields
            .map(|field| format!("{}={}&", segment(field.0), segment(field.1)))
            .collect();
        Ok(Self {
            graph: document
                .plot()
                .filter(|_| page == 1)
                .map(|plot| Graph::new(plot, colors)),
            address: format!("{path}?{query}"),
            has_more: rows > page * PAGE_LENGTH,
            document,
            page,
        })
    }

    /// Whether the graph fits beside the first table.
    fn has_room_beside(&self) -> bool {
        self.graph.is_some()
            && self
                .document
                .tables()
                .next()
                .is_some_and(|table| table.head.len() <= 5)
    }

    fn link(&self, cell: &Cell) -> Option<String> {
        let Cell::Linked(text, link) = cell else {
            return None;
        };
        Some(match link {
            Link::Game(name) => record_path(name),
            Link::Player => format!("/records/player?name={}", segment(text)),
            Link::Trace => format!("{}trace={}", self.address, segment(text)),
        })
    }
}
