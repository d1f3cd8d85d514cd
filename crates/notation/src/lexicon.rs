//! Looks up the names of spaces and powers: in full, abbreviated or misspelt.

use std::collections::HashMap;

use chancery_game::Variant;
use chancery_judge::{Power, Space};

/// Lower case, without accents.
pub(crate) fn fold(word: &str) -> String {
    match word.is_ascii() {
        true => word.to_ascii_lowercase(),
        false => {
            let plain = deunicode::deunicode(word).to_ascii_lowercase();
            plain.chars().filter(char::is_ascii_alphanumeric).collect()
        }
    }
}

/// One word of the text that may be part of a name.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    /// A hyphen comes before it.
    pub hyphen: bool,
    /// It has a meaning of its own, so it abbreviates nothing.
    pub reserved: bool,
}

/// How well words fit a name. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// A whole name or alias.
    Whole,
    /// A code, or the start of a name. These rank together: `Tyr` is both.
    Short,
    /// The start of an alias.
    ShortAlias,
    Misspelt,
}

/// The things that some words could name.
#[derive(Clone, Debug)]
pub(crate) struct Found<T> {
    pub readings: Vec<T>,
    pub words: usize,
    pub fit: Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Code,
    Name,
    Alias,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    /// Each word, and whether a hyphen comes before it.
    words: Vec<(String, bool)>,
    form: Form,
    thing: T,
}

/// Names, by their first letter.
#[derive(Clone, Debug)]
pub(crate) struct Lexicon<T>(HashMap<char, Vec<Entry<T>>>);

impl Lexicon<Space> {
    pub fn of_spaces(variant: &Variant) -> Self {
        let mut lexicon = Self(HashMap::new());
        for space in variant.board().spaces() {
            let names = variant.space_names(space);
            lexicon.add(&names.code, Form::Code, space);
            lexicon.add(&names.name, Form::Name, space);
            // The reader passes over `the`, as in `to the North Sea`, so The Wash must be known without it.
            let bare = names
                .name
                .split_once(' ')
                .filter(|(first, _)| fold(first) == "the");
            bare.into_iter()
                .for_each(|(_, rest)| lexicon.add(rest, Form::Name, space));
            // `Ire` stops meaning the Irish Sea on a board that has Ireland.
            for alias in names
                .aliases
                .iter()
                .filter(|alias| variant.space(alias).is_none_or(|other| other == space))
            {
                lexicon.add(alias, Form::Alias, space);
            }
        }
        lexicon
    }
}

impl Lexicon<Power> {
    pub fn of_powers(variant: &Variant) -> Self {
        let mut lexicon = Self(HashMap::new());
        for power in variant.board().powers() {
            let names = variant.power_names(power);
            for name in [&names.key, &names.name, &names.adjective] {
                lexicon.add(name, Form::Name, power);
            }
            for alias in &names.aliases {
                lexicon.add(alias, Form::Alias, power);
            }
        }
        lexicon
    }
}

impl<T: Copy + Ord> Lexicon<T> {
    fn add(&mut self, name: &str, form: Form, thing: T) {
        let mut words = Vec::new();
        for (index, part) in name.split('-').enumerate() {
            let part = part.split(|c: char| !c.is_alphanumeric()).map(fold);
            let part = part.filter(|word| !word.is_empty()).enumerate();
            words.extend(part.map(|(nth, word)| (word, index > 0 && nth == 0)));
        }
        let Some(initial) = words.first().and_then(|word| word.0.chars().next()) else {
            return;
        };
        let entries = self.0.entry(initial).or_default();
        if words.len() > 1 {
            let run_together = words.iter().map(|word| word.0.as_str()).collect();
            entries.push(Entry {
                words: vec![(run_together, false)],
                form: Form::Alias,
                thing,
            });
        }
        entries.push(Entry { words, form, thing });
    }

    /// What the longest run of these words names, and among those, what it fits best.
    pub fn find(&self, words: &[Word], forgive: bool) -> Option<Found<T>> {
        let entries = self.0.get(&words.first()?.text.chars().next()?)?;
        let fits = entries.iter().filter_map(|entry| {
            let (length, fit) = entry.fit(words, forgive)?;
            Some(((std::cmp::Reverse(length), fit), entry.thing))
        });
        let mut fits: Vec<_> = fits.collect();
        fits.sort_unstable();
        fits.dedup();
        let best = fits.first()?.0;
        let readings = fits.iter().take_while(|fit| fit.0 == best).map(|fit| fit.1);
        Some(Found {
            readings: readings.collect(),
            words: best.0.0,
            fit: best.1,
        })
    }

    /// Whether some name has `word` after a word that begins as `before` does.
    pub fn continues(&self, before: &str, word: &str) -> bool {
        self.0.values().flatten().any(|entry| {
            let words = entry.words.iter().map(|it| it.0.as_str());
            let mut rest = words.skip_while(|it| !it.starts_with(before)).skip(1);
            rest.any(|it| it == word)
        })
    }

    /// What one word names by itself.
    pub fn find_word(&self, text: &str) -> Option<Found<T>> {
        let word = Word {
            text,
            hyphen: false,
            reserved: false,
        };
        self.find(&[word], false)
    }
}

impl<T> Entry<T> {
    fn fit(&self, words: &[Word], forgive: bool) -> Option<(usize, Fit)> {
        let (mut length, mut shortened, mut misspelt) = (0, false, false);
        for (word, (wanted, hyphen)) in words.iter().zip(&self.words) {
            let free = !word.reserved && self.form != Form::Code;
            if word.hyphen && !hyphen {
                break;
            } else if word.text == wanted {
            } else if free && wanted.starts_with(word.text) {
                shortened = true;
            } else if free && forgive && is_slip_for(word.text, wanted) {
                misspelt = true;
            } else {
                break;
            }
            length += 1;
        }
        let letters: usize = words[..length].iter().map(|word| word.text.len()).sum();
        let whole = !shortened && length == self.words.len();
        let fit = match self.form {
            _ if length == 0 || (letters < 2 && !whole) => return None,
            _ if misspelt => Fit::Misspelt,
            Form::Name | Form::Alias if whole => Fit::Whole,
            Form::Code | Form::Name => Fit::Short,
            Form::Alias => Fit::ShortAlias,
        };
        Some((length, fit))
    }
}

/// Three letters are too few: one slip turns most codes into several others.
fn is_slip_for(word: &str, wanted: &str) -> bool {
    let allowed = match word.len().min(wanted.len()) {
        0..4 => return false,
        4..7 => 1,
        _ => 2,
    };
    word.len().abs_diff(wanted.len()) <= allowed && strsim::osa_distance(word, wanted) <= allowed
}
