//! One issue, as plain data. A published one is stored so, and its serde names are for good.

use std::collections::BTreeMap;

use chancery_desk::Name;
use chancery_document::{Block, Figure};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{Ink, Paper};

/// The title of what is left of a withdrawn article.
const WITHDRAWN: &str = "Withdrawn";

/// Maps and pictures, by name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// An issue with its files, which is all that any renderer needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Edition {
    pub issue: Issue,
    pub files: Files,
}

/// All its text is plain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issue {
    pub zine: String,
    pub motto: Option<String>,
    pub editor: Option<String>,
    pub number: u32,
    pub date: Date,
    pub paper: Paper,
    pub ink: Ink,
    /// What stands beside the contents: the deadline and the colophon.
    pub front: Vec<Block>,
    pub sections: Vec<Section>,
}

/// One line of the contents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub rank: Rank,
    /// It stands above the title.
    pub kicker: Option<String>,
    pub title: String,
    /// The season, or the author.
    pub subtitle: Option<String>,
    pub headline: Option<String>,
    /// With one, the section has a page to itself.
    pub map: Option<Figure>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    #[default]
    Main,
    /// The masthead of a sub-zine, or of the letter column.
    Banner,
    /// It belongs to the banner before it.
    Under,
}

impl Section {
    pub(crate) fn new(title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self {
            title: title.into(),
            blocks,
            ..Self::default()
        }
    }

    /// `Vienna: Fall 1903`.
    pub fn full_title(&self) -> String {
        match &self.subtitle {
            Some(subtitle) => format!("{}, {subtitle}", self.title),
            None => self.title.clone(),
        }
    }
}

impl Issue {
    /// `Erehwon 57`.
    pub fn title(&self) -> String {
        format!("{} {}", self.zine, self.number)
    }

    pub fn date_words(&self) -> String {
        self.date.strftime("%-d %B %Y").to_string()
    }

    /// Says whether `change` changed anything.
    fn amend(&mut self, change: impl FnMut(&mut Block)) -> bool {
        let before = self.sections.clone();
        let blocks = self
            .sections
            .iter_mut()
            .flat_map(|section| &mut section.blocks);
        blocks.for_each(change);
        self.sections != before
    }

    /// Leaves a mark in its place, and says whether it was there.
    pub fn withdraw_press(&mut self, game: &str, number: u32) -> bool {
        self.amend(|block| {
            if let Block::Press(press) = block
                && (press.game.as_str(), press.number) == (game, number)
            {
                (press.dateline, press.signature) = (None, None);
                press.text = chancery_desk::WITHDRAWN_MARK.to_owned();
            }
        })
    }

    /// The places of the sections that may be articles: all but games, maps and mastheads.
    pub fn articles(&self) -> impl Iterator<Item = (usize, &Section)> {
        let is_article = |section: &Section| {
            section.kicker.is_none()
                && section.map.is_none()
                && section.rank != Rank::Banner
                && section.title != WITHDRAWN
        };
        self.sections
            .iter()
            .enumerate()
            .filter(move |it| is_article(it.1))
    }

    /// Leaves a mark in place of the article at `place`, and says whether there was one.
    pub fn withdraw_article(&mut self, place: usize) -> bool {
        let is_there = self.articles().any(|article| article.0 == place);
        if is_there {
            let (rank, mark) = (
                self.sections[place].rank,
                Block::text("The editor has withdrawn this article."),
            );
            self.sections[place] = Section {
                rank,
                ..Section::new(WITHDRAWN, vec![mark])
            };
        }
        is_there
    }

    /// Heads its report of `season` in `game` with `erratum`, and says whether it has one.
    pub fn mark_corrected(&mut self, game: &str, season: &str, erratum: &str) -> bool {
        let is_heading =
            |block: &Block| matches!(block, Block::Heading { text } if text.contains(season));
        let is_results = |block: &Block| matches!(block, Block::Results { blocks, .. } if blocks.iter().any(is_heading));
        let has_season = |section: &Section| {
            section
                .subtitle
                .as_ref()
                .is_some_and(|subtitle| subtitle.contains(season))
                || section.blocks.iter().any(is_results)
        };
        let report = self.sections.iter_mut().find(|section| {
            section.kicker.is_some() && section.title == game && has_season(section)
        });
        let notice = Block::Notice {
            title: "Since corrected".to_owned(),
            lines: vec![erratum.to_owned()],
        };
        report
            .map(|section| section.blocks.insert(0, notice))
            .is_some()
    }

    /// Leaves a mark in place of the addresses of `whose`.
    pub fn withdraw_address(&mut self, whose: &Name) -> bool {
        self.amend(|block| {
            if let Block::Address { person, text } = block
                && person.parse().is_ok_and(|person: Name| person == *whose)
            {
                *text = "(This address has been withdrawn.)".to_owned();
            }
        })
    }
}
