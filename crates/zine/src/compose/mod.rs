//! Makes the draft into an issue. Every game is read as a spectator.

mod carried;
mod diagram;
mod documents;
mod game;
mod markdown;
mod news;
mod notices;
mod proof;
mod rules;

use std::collections::BTreeMap;
use std::sync::Arc;

use chancery_atlas::{Geometry, Theme};
use chancery_document::{Document, Figure};
use chancery_game::{Variant, View};
use jiff::Timestamp;

pub use self::carried::{Carried, Unprinted};
pub use self::markdown::pictures_in;
use crate::issue::Rank;
use crate::{Article, Books, Done, Edition, Files, Ink, Issue, Picture, Section, Settings, Zine};

/// All that an issue is made from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub zine: &'a Zine,
    pub books: &'a Books,
    /// Any that were closed have been released.
    pub games: &'a [Carried],
    /// One for each of [`Zine::subjects`], or why there is none.
    pub documents: &'a [Result<Document, String>],
    /// By the number of its article, and its key.
    pub pictures: &'a BTreeMap<(u32, String), Picture>,
    pub now: Timestamp,
}

/// The draft as it would be published.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub edition: Edition,
    /// What the editor may want to see to.
    pub warnings: Vec<String>,
    /// What stands in the way of publishing.
    pub faults: Vec<String>,
    /// It has more than the notices that every issue has.
    pub has_news: bool,
}

struct Composer<'a> {
    material: Material<'a>,
    settings: &'a Settings,
    files: Files,
    warnings: Vec<String>,
    faults: Vec<String>,
    /// A map that is not built in takes long to make.
    geometries: BTreeMap<Vec<String>, Option<Arc<Geometry>>>,
    /// What the prover may still spend.
    steps_left: u64,
}

/// Articles and notices come first, then the sections with maps, and last letters and sub-zines.
pub fn compose(material: Material) -> Done<Proof> {
    let Material { zine, now, .. } = material;
    let settings = zine.settings();
    let mut composer = Composer {
        material,
        settings,
        files: Files::new(),
        warnings: Vec::new(),
        faults: Vec::new(),
        geometries: BTreeMap::new(),
        steps_left: proof::MAX_STEPS,
    };
    let is_own = |article: &&Article| article.sub_zine.is_none() && !article.is_letter;
    let articles = zine.articles().iter().filter(is_own);
    let mut sections: Vec<_> = articles
        .map(|article| composer.article(article, Rank::Main))
        .collect();
    let (mut starts, mut reports) = (Vec::new(), Vec::new());
    for game in material.games {
        starts.extend(composer.game_start(game));
        reports.extend(composer.game_report(game)?);
    }
    let (rules, departments) = (composer.rules(), composer.departments());
    let pieces = [reports, starts, composer.documents(), rules]
        .into_iter()
        .flatten();
    let (pages, short): (Vec<_>, Vec<_>) = pieces.partition(|section| section.map.is_some());
    let has_news = [&sections, &pages, &short, &departments]
        .iter()
        .any(|it| !it.is_empty());
    sections.extend([short, composer.notices(), pages, departments].concat());
    composer.check_deadlines();
    let unreachable = material.books.unreachable(settings);
    if !unreachable.is_empty() {
        let names = chancery_document::list(unreachable.iter().map(|name| name.as_str()), "and");
        composer
            .warnings
            .push(format!("no copy can go to {names}, for want of an address"));
    }
    let issue = Issue {
        zine: zine.name().to_owned(),
        motto: settings.motto.clone(),
        editor: settings.editor.clone(),
        number: settings.number,
        date: settings.time_zone.wall(now).date(),
        paper: settings.paper,
        ink: settings.ink,
        front: composer.front(),
        sections,
    };
    Ok(Proof {
        edition: Edition {
            issue,
            files: composer.files,
        },
        warnings: composer.warnings,
        faults: composer.faults,
        has_news,
    })
}

impl Composer<'_> {
    fn article(&mut self, article: &Article, rank: Rank) -> Section {
        let place = format!("“{}”", article.title);
        let blocks = self.markdown(article.body(), &place, Some(article.number));
        let word = if article.is_letter { "from" } else { "by" };
        Section {
            rank,
            subtitle: article
                .author
                .as_ref()
                .map(|author| format!("{word} {author}")),
            ..Section::new(&article.title, blocks)
        }
    }

    /// The letter column, and then each sub-zine.
    fn departments(&mut self) -> Vec<Section> {
        let articles = self.material.zine.articles();
        let key = |article: &Article| {
            article
                .sub_zine
                .as_ref()
                .map(|sub_zine| sub_zine.to_lowercase())
        };
        let mut keys = vec![None];
        for key in articles.iter().map(key) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        let mut sections = Vec::new();
        for wanted in keys {
            let belongs = |article: &&Article| {
                key(article) == wanted && (wanted.is_some() || article.is_letter)
            };
            let own: Vec<_> = articles.iter().filter(belongs).collect();
            let Some(first) = own.first() else {
                continue;
            };
            let editor = own.iter().find_map(|article| article.sub_editor.as_ref());
            sections.push(Section {
                rank: Rank::Banner,
                subtitle: editor.map(|editor| format!("edited by {editor}")),
                ..Section::new(first.sub_zine.as_deref().unwrap_or("Letters"), Vec::new())
            });
            sections.extend(own.iter().map(|article| self.article(article, Rank::Under)));
        }
        sections
    }

    fn figure(&mut self, extension: &str, bytes: Vec<u8>, caption: &str) -> Figure {
        let name = || format!("figure-{}.{extension}", self.files.len() + 1);
        let known = self.files.iter().find(|file| *file.1 == bytes);
        let file = known.map_or_else(name, |it| it.0.clone());
        self.files.insert(file.clone(), bytes);
        let caption = caption.to_owned();
        Figure { file, caption }
    }

    fn geometry(&mut self, variant: &Variant) -> Option<Arc<Geometry>> {
        let known = self.geometries.entry(variant.sources().to_vec());
        let survey = || {
            let title = variant.title();
            let warn = |error: &_| (self.warnings).push(format!("{title} has no map: {error}"));
            Geometry::of(variant).inspect_err(warn).ok()
        };
        known.or_insert_with(survey).clone()
    }

    /// A report goes out even if its map cannot be drawn.
    fn map(
        &mut self,
        picture: chancery_atlas::Picture,
        view: View,
        caption: &str,
    ) -> Option<Figure> {
        let theme = match self.settings.ink {
            Ink::Color => Theme::Color,
            Ink::Black => Theme::Print,
        };
        let picture = chancery_atlas::Picture { theme, ..picture };
        let svg = picture.svg(&*self.geometry(view.variant())?, view);
        Some(self.figure("svg", svg.into_bytes(), caption))
    }

    fn position_map(&mut self, view: View, caption: &str) -> Option<Figure> {
        let picture = chancery_atlas::Picture {
            subject: chancery_atlas::Subject::Position,
            ..Default::default()
        };
        self.map(picture, view, caption)
    }
}
