//! All that a sandbox holds. It lives in its link, which for a private one is sealed to its owner.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chancery_design::Draft;
use chancery_game::{Game, Rulebook, Ruling};
use chancery_notation::Notation;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::line::{Line, MAX_SEASONS, Season};
use crate::failure::Failure;
use crate::parts::terms::{self, RulingsForm};
use crate::visit::Visit;

/// The most bytes in the position, and in the orders.
pub const MAX_TEXT: usize = 16 << 10;
/// The most bytes in all of a trial, and in what they are packed to.
const MAX_WHOLE: usize = 512 << 10;
const MAX_PACKED: usize = 24 << 10;

/// Links that hold this are passed around for years: a field may be added, and none changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    /// A variant's name or key, `game:` and the name of a game whose variant it borrows, or `design:` and the id of one.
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
    /// The game of which it was copied from an earlier season.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past_of: Option<String>,
    #[serde(skip_serializing_if = "Line::is_empty")]
    pub line: Line,
    /// The one that it was last kept under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// It holds what not everybody knows of a game.
    #[serde(skip)]
    pub is_private: bool,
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

fn broken<T>(_: T) -> Failure {
    Failure::refused("this sandbox link is not whole; copy all of it")
}

fn decoded(text: &str) -> Result<Vec<u8>, Failure> {
    URL_SAFE_NO_PAD.decode(text).map_err(broken)
}

/// A trial that has been set up.
pub struct Sandbox {
    pub notation: Arc<Notation>,
    pub rulebook: Rulebook,
    pub game: Game,
}

impl Trial {
    pub fn in_link(at: &Visit) -> Result<Option<Self>, Failure> {
        let Some(sealed) = at.form.given("p") else {
            return at
                .form
                .given("s")
                .map(|packed| Self::unpack(&decoded(packed)?))
                .transpose();
        };
        let packed = at
            .office
            .unseal_sandbox(at.own_account()?, &decoded(sealed)?)?;
        let packed = packed.ok_or_else(|| {
            Failure::forbidden("this sandbox is private; ask its owner for a link to share")
        })?;
        Ok(Some(Self {
            is_private: true,
            ..Self::unpack(&packed)?
        }))
    }

    /// That in the link, with whatever the fields of the form have changed.
    pub fn of(at: &Visit) -> Result<Self, Failure> {
        let (form, linked) = (&at.form, Self::in_link(at)?);
        let is_packed = linked.is_some();
        let mut trial = linked.unwrap_or_else(|| Self {
            variant: form.given("variant").unwrap_or("standard").to_owned(),
            ..Self::default()
        });
        if !is_packed || form.has("rules") {
            (trial.rules, trial.options) = (
                form.given("rules").map(str::to_owned),
                options(RulingsForm::read(form)?),
            );
        }
        // The words of a position may say less than the trial holds, so they count only once they are changed.
        let is_changed = |text: &&str| {
            form.sent("was-position")
                .is_none_or(|was| !was.trim().lines().eq(text.trim().lines()))
        };
        if let Some(position) = form.sent("text-position").filter(is_changed) {
            position.clone_into(&mut trial.position);
        }
        if let Some(orders) = form.sent("text-orders") {
            orders.clone_into(&mut trial.orders);
        }
        trial.game = trial.game.or(form.given("game").map(str::to_owned));
        Ok(trial)
    }

    fn unpack(packed: &[u8]) -> Result<Self, Failure> {
        let json = decompress_to_vec_with_limit(packed, MAX_WHOLE).map_err(broken)?;
        let trial: Self = serde_json::from_slice(&json).map_err(broken)?;
        trial
            .line
            .is_sound()
            .then_some(trial)
            .ok_or_else(|| broken(()))
    }

    /// The name and the value of the field that holds it.
    pub fn packed(&self, at: &Visit) -> Result<(&'static str, String), Failure> {
        let json = serde_json::to_vec(self).map_err(Failure::fault)?;
        let packed = compress_to_vec(&json, 9);
        if !self.line.is_sound() || json.len() > MAX_WHOLE || packed.len() > MAX_PACKED {
            return Err(Failure::refused(format!(
                "a sandbox holds at most {MAX_SEASONS} seasons, and fewer if they are large; to go on, begin anew from this one"
            )));
        }
        Ok(match self.is_private {
            true => (
                "p",
                URL_SAFE_NO_PAD.encode(at.office.seal_sandbox(at.own_account()?, &packed)?),
            ),
            false => ("s", URL_SAFE_NO_PAD.encode(packed)),
        })
    }

    pub fn link(&self, at: &Visit) -> Result<String, Failure> {
        self.packed(at)
            .map(|(field, value)| format!("/sandbox?{field}={value}"))
    }

    /// Lets `step` move along the line, with the season on the board entered in it before and taken from it after.
    pub fn travel(&mut self, title: String, step: impl FnOnce(&mut Line)) {
        self.line.settle(Season {
            title,
            position: self.position.clone(),
            orders: self.orders.clone(),
            ..Season::default()
        });
        step(&mut self.line);
        let Season {
            position, orders, ..
        } = self.line.seasons[self.line.current].clone();
        (self.position, self.orders) = (position, orders);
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
            None => match self
                .variant
                .strip_prefix("design:")
                .and_then(|id| id.parse().ok())
            {
                Some(id) => Arc::new(Notation::new(
                    Draft::read(&at.office.design(at.own_account()?, id)?.source)?.playable()?,
                )),
                None => at.notation(&self.variant)?,
            },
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
