//! An issue as one page of HTML, which holds its own type and pictures and has no script.

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chancery_document::{Figure, Html};

use crate::issue::Rank;
use crate::{Edition, Ink, Issue};

macro_rules! fonts {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_bytes!(concat!("../../fonts/", $name)))),*]
    };
}

/// The type for the web, by the name of each file.
pub const FONTS: [(&str, &[u8]); 6] = fonts![
    "alegreya-latin-ext.woff2",
    "alegreya-latin.woff2",
    "alegreya-latin-ext-italic.woff2",
    "alegreya-latin-italic.woff2",
    "alegreya-sc-latin-ext.woff2",
    "alegreya-sc-latin.woff2",
];

/// Where a page leads. Each is relative to the page, or absolute.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// What to call the way back, and where it goes.
    pub back: Option<(&'static str, String)>,
    pub pdf: Option<String>,
    pub text: Option<String>,
    pub feed: Option<String>,
}

impl Links {
    /// To the files that lie in the page's own folder.
    pub fn beside(has_pdf: bool) -> Self {
        Self {
            pdf: has_pdf.then(|| "issue.pdf".to_owned()),
            text: Some("issue.txt".to_owned()),
            ..Self::default()
        }
    }
}

fn data_url(name: &str, bytes: &[u8]) -> String {
    let kind = match name.rsplit('.').next() {
        Some("svg") => "image/svg+xml",
        Some("jpg") => "image/jpeg",
        Some("png") => "image/png",
        _ => "font/woff2",
    };
    format!("data:{kind};base64,{}", STANDARD.encode(bytes))
}

struct Face {
    family: &'static str,
    style: &'static str,
    is_extended: bool,
    url: String,
}

#[derive(Template)]
#[template(path = "style.html")]
pub(super) struct Style {
    faces: Vec<Face>,
}

impl Style {
    /// The wider sets of letters are left out unless `text` needs them.
    pub fn for_text(text: &str) -> Self {
        let is_wide = text
            .contains(|letter| matches!(letter, '\u{100}'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}'));
        let face = |&(name, bytes): &(&str, &[u8])| Face {
            family: if name.contains("-sc-") {
                "Alegreya SC"
            } else {
                "Alegreya"
            },
            style: if name.contains("italic") {
                "italic"
            } else {
                "normal"
            },
            is_extended: name.contains("-ext"),
            url: data_url(name, bytes),
        };
        let faces = FONTS
            .iter()
            .map(face)
            .filter(|face| is_wide || !face.is_extended);
        Self {
            faces: faces.collect(),
        }
    }
}

#[derive(Template)]
#[template(path = "issue.html")]
struct Page<'a> {
    issue: &'a Issue,
    front: Html<'a>,
    links: &'a Links,
    style: Style,
}

impl Edition {
    pub fn html(&self, links: &Links) -> String {
        let Self { issue, files } = self;
        let (blocks, style) = (&issue.front, Style::for_text(&issue.text()));
        let source = |figure: &Figure| {
            data_url(
                &figure.file,
                files.get(&figure.file).map_or(&[], Vec::as_slice),
            )
        };
        let front = Html {
            blocks,
            source: &source,
        };
        Page {
            issue,
            front,
            links,
            style,
        }
        .to_string()
    }
}
