//! What the site has answered, as a person reads it.

use axum::http::HeaderMap;
use serde_json::Value;

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

pub fn unescaped(html: &str) -> String {
    let entities = [
        ("&#34;", "\""),
        ("&#39;", "'"),
        ("&#60;", "<"),
        ("&#62;", ">"),
        ("&#38;", "&"),
    ];
    entities
        .iter()
        .fold(html.to_owned(), |text, it| text.replace(it.0, it.1))
}

impl Reply {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.words());
        self
    }

    /// What can be read, without the tags and the map.
    pub fn words(&self) -> String {
        let (before, map) = self
            .body
            .split_once("<svg xmlns")
            .unwrap_or((&self.body, ""));
        let page = [before, map.split_once("</svg>").map_or("", |it| it.1)].concat();
        let pieces = page
            .split('<')
            .map(|part| part.split_once('>').map_or(part, |part| part.1));
        unescaped(&Vec::from_iter(pieces.collect::<String>().split_whitespace()).join(" "))
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.words().contains(words),
            "no “{words}” in: {}",
            self.words()
        );
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        assert!(
            !self.words().contains(words),
            "“{words}” is in: {}",
            self.words()
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    /// The value of the first input or box with this name.
    #[track_caller]
    pub fn field(&self, name: &str) -> String {
        let (before, after) = self.body.split_once(&format!(" name=\"{name}\"")).unwrap();
        let (start, end) = if before.ends_with("<textarea") {
            (">", "<")
        } else {
            ("value=\"", "\"")
        };
        unescaped(
            after
                .split_once(start)
                .unwrap()
                .1
                .split_once(end)
                .unwrap()
                .0,
        )
    }

    /// The text that the page offers to copy, with no scheme or host.
    #[track_caller]
    pub fn handout(&self) -> String {
        let (_, rest) = self
            .body
            .split_once(" readonly>")
            .unwrap_or_else(|| panic!("{}", self.words()));
        unescaped(rest.split_once('<').unwrap().0).replace("http://localhost", "")
    }
}
