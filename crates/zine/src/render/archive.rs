//! All the published issues: their list, and their feed.

use askama::Template;
use atom_syndication::{Entry, Feed, FixedDateTime, Link, Person, Text};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::html::Style;
use crate::issue::Rank;
use crate::{Issue, Section, Zine};

/// How many issues the feed has.
const FEED_LENGTH: usize = 30;

/// What a list says of one issue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IssueSummary {
    pub number: u32,
    pub published: Timestamp,
    pub date: String,
    pub contents: Vec<String>,
}

impl IssueSummary {
    pub fn of(issue: &Issue, published: Timestamp) -> Self {
        let sections = issue
            .sections
            .iter()
            .filter(|section| section.rank != Rank::Under);
        Self {
            number: issue.number,
            published,
            date: issue.date_words(),
            contents: sections.map(Section::full_title).collect(),
        }
    }

    pub fn summary(&self) -> String {
        self.contents.join(" · ")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Archive<'a> {
    pub zine: &'a Zine,
    /// The newest first.
    pub summaries: &'a [IssueSummary],
}

#[derive(Template)]
#[template(path = "archive.html")]
struct Page<'a> {
    zine: &'a Zine,
    summaries: &'a [IssueSummary],
    style: Style,
}

fn time(moment: Timestamp) -> FixedDateTime {
    let text = moment.strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
    text.parse().unwrap_or_default()
}

fn link(rel: &str, kind: &str, href: String) -> Link {
    Link {
        href,
        rel: rel.to_owned(),
        mime_type: Some(kind.to_owned()),
        ..Link::default()
    }
}

impl Archive<'_> {
    /// The front page of a static site, in which each issue has a folder named by its number.
    pub fn html(&self) -> String {
        let Self { zine, summaries } = *self;
        let words: String = summaries.iter().map(IssueSummary::summary).collect();
        let style = Style::for_text(&(words + zine.name()));
        Page {
            zine,
            summaries,
            style,
        }
        .to_string()
    }

    /// A UUID of version 8, which stays the same wherever the zine is hosted.
    fn urn(&self, serial: u32) -> String {
        let id = self.zine.id;
        let (high, middle, low) = (id >> 24 & 0xffff_ffff, id >> 8 & 0xffff, id & 0xff);
        format!("urn:uuid:{high:08x}-{middle:04x}-8{low:03x}-8000-{serial:012x}")
    }

    /// In Atom. `base` is the folder that holds the feed and the issues, or empty if unknown.
    pub fn feed(&self, base: &str) -> String {
        let (name, settings) = (self.zine.name(), self.zine.settings());
        let base = match base.trim_end_matches('/') {
            "" => ".",
            base => base,
        };
        let entry = |summary: &IssueSummary| Entry {
            id: self.urn(summary.number + 1),
            title: Text::plain(format!("{name} {}", summary.number)),
            updated: time(summary.published),
            published: Some(time(summary.published)),
            summary: Some(Text::plain(summary.summary())),
            links: vec![link(
                "alternate",
                "text/html",
                format!("{base}/{}/index.html", summary.number),
            )],
            ..Entry::default()
        };
        let editor = Person {
            name: settings.editor.as_deref().unwrap_or(name).to_owned(),
            ..Person::default()
        };
        let feed = Feed {
            id: self.urn(0),
            title: Text::plain(name),
            subtitle: settings.motto.as_ref().map(Text::plain),
            updated: time(
                self.summaries
                    .first()
                    .map_or(Timestamp::UNIX_EPOCH, |summary| summary.published),
            ),
            authors: vec![editor],
            links: vec![link(
                "self",
                "application/atom+xml",
                format!("{base}/feed.xml"),
            )],
            entries: self.summaries.iter().take(FEED_LENGTH).map(entry).collect(),
            ..Feed::default()
        };
        feed.to_string()
    }
}
