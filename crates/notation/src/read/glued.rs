//! Cuts up words that have been run together.

use super::vocabulary::{self, ARMY, FLEET, HOLD};
use crate::Notation;
use crate::lexicon::{Fit, fold};

/// No longer word is cut up. The bound keeps reading linear.
const MAX_LETTERS: usize = 40;

/// `SPASC`, `AVIE` and `TYOwithAVIE`.
pub(super) fn pieces<'w>(notation: &Notation, word: &'w str) -> Option<Vec<&'w str>> {
    if word.len() > MAX_LETTERS || is_known(notation, word) {
        return None;
    }
    let Some((before, after)) = word.split_once("with") else {
        return unit_in(notation, word);
    };
    let side = |text: &'w str| match text {
        "" => Some(Vec::new()),
        _ => unit_in(notation, text),
    };
    Some([side(before)?, vec!["with"], side(after)?].concat())
}

/// The `SA` of `A Mar SA Par`. `rest` is the text after it.
pub(super) fn verb_and_letter<'w>(word: &'w str, rest: &str) -> Option<Vec<&'w str>> {
    let names_unit = (rest.trim_start_matches([' ', '(', '.'])).starts_with(char::is_alphabetic);
    (names_unit && ["sa", "sf", "ca"].contains(&word)).then(|| vec![&word[..1], &word[1..]])
}

/// Where a line ended in `PicA` or `EngSent`. Some phones send a mail's lines with nothing between.
pub(super) fn lost_line_end(notation: &Notation, written: &str) -> Option<usize> {
    let capitals = written.match_indices(|letter: char| letter.is_ascii_uppercase());
    let mut cuts = capitals
        .map(|capital| capital.0)
        .filter(|&at| at > 0)
        .take(MAX_LETTERS);
    cuts.find(|&at| {
        let (before, after) = written.split_at(at);
        let is_word = after.len() > 2 && after.chars().skip(1).all(char::is_lowercase);
        let is_letter =
            after.len() == 1 && [ARMY, FLEET].iter().any(|words| words.has(&fold(after)));
        // In capitals throughout, `PICA` is the start of Picardy.
        let stands_out = || before.ends_with(char::is_lowercase) || is_word;
        let ends_order = || is_place(notation, &fold(before)) || HOLD.has(&fold(before));
        (is_word || is_letter)
            && written.len() <= MAX_LETTERS
            && ends_order()
            && !is_place(notation, &fold(written))
            && (stands_out() || !is_known(notation, &fold(written)))
    })
}

fn is_known(notation: &Notation, word: &str) -> bool {
    notation.spaces.find_word(word).is_some()
        || notation.powers.find_word(word).is_some()
        || vocabulary::is_reserved(word)
}

/// A code or a whole name, and not just the start of one.
fn is_place(notation: &Notation, word: &str) -> bool {
    let found = notation.spaces.find_word(word);
    found.is_some_and(|found| {
        found.fit == Fit::Whole || notation.variant.ground().space(word).is_some()
    })
}

fn unit_in<'w>(notation: &Notation, word: &'w str) -> Option<Vec<&'w str>> {
    let lettered = || {
        let name = word.strip_prefix(['a', 'f'])?;
        Some([vec![&word[..1]], place_in(notation, name)?].concat())
    };
    place_in(notation, word).or_else(lettered)
}

fn place_in<'w>(notation: &Notation, word: &'w str) -> Option<Vec<&'w str>> {
    if is_place(notation, word) {
        return Some(vec![word]);
    }
    let (name, coast) = word.split_at_checked(word.len().checked_sub(2)?)?;
    vocabulary::coast_code(coast).filter(|_| is_place(notation, name))?;
    let board = notation.variant.ground().board();
    let is_split = |&space| board.coasts(space).next().is_some();
    let readings = notation.spaces.find_word(name)?.readings;
    readings.iter().any(is_split).then(|| vec![name, coast])
}
