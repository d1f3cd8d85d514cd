//! All that a sandbox holds. It lives in its link, so the site stores nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chancery_game::{Game, Rulebook, Ruling};
use chancery_notation::Notation;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::parts::terms::{self, RulingsForm};
use crate::visit::Visit;

/// The most bytes in the position, and in the orders.
pub const MAX_TEXT: usize = 16 << 10;

/// Links that hold this are passed around for years: a field may be added, and none changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    /// A built-in variant's name, or `game:` and the name of a game whose variant it borrows.
    pub variant: String,
    /// With none, the variant's own.
    pub rules: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    /// If it is blank, the variant's start.
    pub position: String,
    pub orders: String,
    /// The game whose open season it was copied from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
}

pub fn options(rulings: impl IntoIterator<Item = Ruling>) -> BTreeMap<String, String> {
    let option = |ruling: Ruling| (ruling.rule().key().to_owned(), ruling.value().to_owned());
    rulings.into_iter().map(option).collect()
}

pub fn check_length(text: &str) -> Result<(), Failure> {
    let words = || {
        format!(
            "a position, its orders or a plan may hold at most {} KiB",
            MAX_TEXT >> 10
        )
    };
    let refusal = || Failure::new(StatusCode::PAYLOAD_TOO_LARGE, words());
    (text.len() <= MAX_TEXT).then_some(()).ok_or_else(refusal)
}

/// A trial that has been set up.
pub struct Sandbox {
    pub notation: Arc<Notation>,
    pub rulebook: Rulebook,
    pub game: Game,
}

impl Trial {
    /// From the link, or else from the fields of the form.
    pub fn of(at: &Visit) -> Result<Self, Failure> {
        if let Some(packed) = at.form.given("s") {
            let broken = || Failure::refused("this sandbox link is not whole; copy all of it");
            return Self::unpack(packed).ok_or_else(broken);
        }
        Ok(Self {
            variant: at.form.given("variant").unwrap_or("standard").to_owned(),
            rules: at.form.given("rules").map(str::to_owned),
            options: options(RulingsForm::read(&at.form)?),
            position: at.form.text("text-position").to_owned(),
            orders: at.form.text("text-orders").to_owned(),
            game: at.form.given("game").map(str::to_owned),
        })
    }

    fn unpack(packed: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(packed).ok()?;
        serde_json::from_slice(&decompress_to_vec_with_limit(&bytes, 8 * MAX_TEXT).ok()?).ok()
    }

    pub fn link(&self) -> String {
        let json = serde_json::to_vec(self).unwrap_or_default();
        format!(
            "/sandbox?s={}",
            URL_SAFE_NO_PAD.encode(compress_to_vec(&json, 9))
        )
    }

    pub fn rulings(&self) -> Result<Vec<Ruling>, Failure> {
        let rulings = self
            .options
            .iter()
            .map(|option| Ruling::named(option.0, option.1));
        Ok(rulings.collect::<Result<_, _>>()?)
    }

    pub fn lay(&self, at: &Visit) -> Result<Sandbox, Failure> {
        check_length(&self.position)?;
        check_length(&self.orders)?;
        let notation = match self.variant.strip_prefix("game:") {
            Some(game) => Arc::new(
                at.office
                    .game(&at.caller(), game, at.now)?
                    .desk
                    .notation()
                    .clone(),
            ),
            None => at.site.notation(&self.variant)?,
        };
        let variant = notation.variant();
        let rulebook = terms::rulebook(variant, self.rules.as_deref(), &self.rulings()?)?;
        let game = match self.position.trim() {
            "" => Game::new(variant.clone(), rulebook.rules()),
            _ => terms::read_position(&notation, rulebook.rules(), &self.position)?,
        };
        Ok(Sandbox {
            notation,
            rulebook,
            game,
        })
    }
}
