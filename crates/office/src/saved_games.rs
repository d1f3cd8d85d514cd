//! Reads a file of saved games: one, or one to a line, as data sets have them.

use chancery_notation::SavedGame;
use serde_json::value::RawValue;

use crate::export::values_in;
use crate::{Done, OfficeError};

/// The most lists and values in one game. Each takes many times its room in the file.
const MAX_VALUES: usize = 500_000;

/// Each is read only when it is wanted.
pub fn saved_games(text: &str) -> impl Iterator<Item = Done<SavedGame>> {
    let games = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    games.map(|game| {
        let game = game
            .map_err(|it| OfficeError::NotJson(it.to_string()))?
            .get();
        match values_in(game) {
            ..=MAX_VALUES => {
                serde_json::from_str(game).map_err(|it| OfficeError::NotASavedGame(it.to_string()))
            }
            _ => Err(OfficeError::NotASavedGame(
                "it is larger than any game".to_owned(),
            )),
        }
    })
}
