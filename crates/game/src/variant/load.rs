//! Checks a variant file, and makes a [`Variant`] of it.

use chancery_judge::variations::Variations;
use chancery_judge::{PhaseKind, Position, Power};

use super::board::{board, sorted_spaces};
use super::file::{PowerEntry, SpaceEntry, Start, Text, VariantFile};
use super::layers::Layers;
use super::mistakes::{Mistakes, VariantError};
use super::{PowerNames, SpaceNames, Variant, seasons, seating, twin, variations};
use crate::mechanics::para_time::economy;
use crate::mechanics::para_time::economy::Economy;
use crate::mechanics::para_time::levels::Stack;
use crate::{FileError, Preset, Ruling};

/// Whether a variant must be one that somebody could win.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Finished,
    Draft,
}

pub(super) fn load(sources: Vec<String>, stage: Stage) -> Result<Variant, VariantError> {
    let layers = Layers::new(sources)?;
    make(&layers, stage).map_err(|error| error.map(|error| layers.in_own_file(error)))
}

fn make(layers: &Layers, stage: Stage) -> Result<Variant, VariantError> {
    let mistakes = &mut Mistakes::default();
    let mut file = layers.merged()?;
    if let Some(twin) = file.twin.take() {
        twin::double(&mut file, twin.get_ref())
            .map_err(|code| FileError::at(&twin, format!("a space already has the code {code}")))?;
        file.twin = Some(twin);
    }
    check_names(&file, mistakes);
    let mut variant = lay_out(&file, layers, mistakes)?;
    if let Some(levels) = file.levels.take() {
        // Each mistake in the one board is told once, and not for every level.
        levels.check(&file, mistakes);
        mistakes.stop()?;
        levels.multiply(&mut file);
        check_powers(&file, mistakes);
        let ground = Box::new(variant);
        variant = lay_out(&file, layers, mistakes)?;
        variant.stack = Some(Stack {
            ground,
            spaces: variant.board.spaces().collect(),
            rotates: levels.players.is_some(),
        });
        variant.level_rules = levels.rules(mistakes);
        variant.takes_proposals = levels.proposals;
        if levels.proposals && levels.players.is_none() {
            mistakes.add(&levels.count, "`proposals` needs `players`");
        }
    }
    if stage == Stage::Finished {
        check_victory(&file, &variant, mistakes);
    }
    let foe = file.victory.allied_against.as_ref();
    variant.common_foe =
        foe.and_then(|foe| mistakes.check(foe, variant.power_named(foe.get_ref())));
    variant.seat_plan = seating::plan(&variant, &file, mistakes);
    variant.economy = economy::read(&variant, &file, mistakes);
    check_mechanics(&file, mistakes);
    mistakes.stop()?;
    Ok(variant)
}

/// The board, the calendar and the start.
fn lay_out(
    file: &VariantFile,
    layers: &Layers,
    mistakes: &mut Mistakes,
) -> Result<Variant, VariantError> {
    let preset = file.rules.as_ref();
    let preset = preset.and_then(|preset| mistakes.check(preset, Preset::named(preset.get_ref())));
    let house_rules = file.house_rules.iter().filter_map(|(key, value)| {
        mistakes.check(key, Ruling::named(key.get_ref(), value.get_ref()))
    });
    let house_rules = house_rules.collect();
    let calendar = seasons::calendar(&file.calendar, mistakes)?;
    let (board, codes) = board(file, layers, mistakes)?;

    let neutrals = (!file.neutral_units.is_empty()).then(neutral_names);
    let mut variant = Variant {
        sources: layers.sources.clone(),
        name: file.name.get_ref().clone(),
        title: file.title.get_ref().clone(),
        designer: file.designer.clone(),
        miller: file.miller.as_ref().map(|miller| miller.get_ref().clone()),
        about: file.about.trim().to_owned(),
        rulings: file.rulings.clone(),
        example: file.example.trim().to_owned(),
        preset: preset.unwrap_or(Preset::modern()),
        house_rules,
        victory: *file.victory.count.get_ref(),
        victory_alone: file.victory.alone.as_ref().map(|alone| *alone.get_ref()),
        common_foe: None,
        needs_majority: file.victory.majority,
        spread: file.victory.levels.as_ref().map(|level| *level.get_ref()),
        economy: Economy::default(),
        stack: None,
        level_rules: Vec::new(),
        takes_proposals: false,
        variations: Variations::default(),
        opening: Variations::default(),
        arrivals: Vec::new(),
        provinces: Vec::new(),
        mechanics: file
            .mechanics
            .as_ref()
            .map(|mechanic| *mechanic.get_ref())
            .unwrap_or_default(),
        twin: file
            .twin
            .as_ref()
            .map(|twin| twin.get_ref().code.to_ascii_uppercase()),
        calendar,
        start: Position::empty(&board),
        choices: Vec::new(),
        seat_plan: seating::one_each(&board),
        board,
        spaces: sorted_spaces(file).into_iter().map(space_names).collect(),
        powers: file
            .powers
            .iter()
            .map(power_names)
            .chain(neutrals)
            .collect(),
        codes,
    };
    set_out(&mut variant, file, mistakes);
    variations::read(&mut variant, file, mistakes);
    Ok(variant)
}

fn check_names(file: &VariantFile, mistakes: &mut Mistakes) {
    mistakes.check_names("title", [&file.title].into_iter());
    mistakes.check_names(
        "space's name",
        file.spaces.values().map(|entry| &entry.name),
    );
    check_powers(file, mistakes);
}

fn check_powers(file: &VariantFile, mistakes: &mut Mistakes) {
    let powers = || file.powers.values();
    mistakes.check_names("power's key", file.powers.keys());
    mistakes.check_names("power's name", powers().map(|entry| &entry.name));
    mistakes.check_names("adjective", powers().map(|entry| &entry.adjective));
    mistakes.check_names("letter", powers().map(|entry| &entry.letter));
    for letter in powers().map(|entry| &entry.letter) {
        if letter.get_ref().chars().count() > 2 {
            mistakes.add(letter, "a power's letter has one character, or two");
        }
    }
    let is_plain = |text: &Text| {
        let mut letters = text.get_ref().chars();
        !text.get_ref().is_empty()
            && letters.all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
    };
    for key in file.powers.keys().chain([&file.name]).chain(&file.miller) {
        if !is_plain(key) {
            mistakes.add(key, "this may hold only letters, digits, `-` and `_`");
        }
    }
    let is_neutral = |key: &&Text| key.get_ref().eq_ignore_ascii_case(&neutral_names().key);
    if let Some(key) = file
        .powers
        .keys()
        .find(is_neutral)
        .filter(|_| !file.neutral_units.is_empty())
    {
        mistakes.add(key, "this key is kept for the neutral units");
    }
}

fn check_victory(file: &VariantFile, variant: &Variant, mistakes: &mut Mistakes) {
    let (count, centers) = (&file.victory.count, variant.board.centers().count());
    if let Some(spread) = &file.victory.levels {
        let (levels, each) = (
            variant.levels().count(),
            variant.ground().board.centers().count(),
        );
        if !(1..=levels).contains(&spread.get_ref().count) || spread.get_ref().centers > each {
            let message =
                format!("this is out of reach of {levels} levels with {each} centres each");
            mistakes.add(spread, message);
        }
    }
    if !(1..=centers).contains(count.get_ref()) {
        let message = format!(
            "the victory count is out of reach: it must be from 1 to {centers}, the number of supply centres"
        );
        mistakes.add(count, message);
    }
    if let Some(alone) = &file.victory.alone
        && !(1..*count.get_ref()).contains(alone.get_ref())
    {
        mistakes.add(
            alone,
            "the count for one power alone must be from 1 to less than `count`",
        );
    }
}

fn check_mechanics(file: &VariantFile, mistakes: &mut Mistakes) {
    if let Some(mechanics) = &file.mechanics
        && let Some(rule) = mechanics.get_ref().named_homes
        && !(1..=rule.centers).contains(&rule.homes)
    {
        mistakes.add(
            mechanics,
            "in `named-homes`, `homes` must be from 1 to `centers`",
        );
    }
    if let Some(mechanics) = &file.mechanics
        && mechanics.get_ref().moves_at_sea.is_some()
        && mechanics.get_ref().army_fleets.is_none()
    {
        mistakes.add(mechanics, "`moves-at-sea` needs `army-fleets`");
    }
    if let Some(mechanics) = &file.mechanics
        && mechanics.get_ref().blind
        && mechanics.get_ref().fog
    {
        mistakes.add(mechanics, "choose `blind` or `fog`, and not both");
    }
}

fn space_names((code, entry): (&Text, &SpaceEntry)) -> SpaceNames {
    SpaceNames {
        code: code.get_ref().to_ascii_uppercase(),
        name: match entry.level {
            Some(level) => format!("{} {level}", entry.name.get_ref()),
            None => entry.name.get_ref().clone(),
        },
        aliases: entry.aliases.clone(),
    }
}

fn power_names((key, entry): (&Text, &PowerEntry)) -> PowerNames {
    PowerNames {
        key: key.get_ref().to_ascii_uppercase(),
        name: entry.name.get_ref().clone(),
        adjective: entry.adjective.get_ref().clone(),
        letter: entry.letter.get_ref().clone(),
        color: entry.color.map(|color| color.0),
        aliases: entry.aliases.clone(),
    }
}

fn neutral_names() -> PowerNames {
    PowerNames {
        key: "NEUTRAL".to_owned(),
        name: "Neutral forces".to_owned(),
        adjective: "Neutral".to_owned(),
        letter: "–".to_owned(),
        color: None,
        aliases: Vec::new(),
    }
}

/// Places the starting units, and hands out the centres.
fn set_out(variant: &mut Variant, file: &VariantFile, mistakes: &mut Mistakes) {
    let built = file
        .start
        .as_ref()
        .filter(|start| *start.get_ref() != Start::Fixed);
    let opening = variant.calendar.start().kind();
    if let Some(built) = built.filter(|_| opening != PhaseKind::Adjustment) {
        let message = "such a start needs a `calendar.start` in adjustments, such as W1900A";
        mistakes.add(built, message);
    }
    let mut start = variant.start.clone();
    let mut place = |start: &mut Position, power: Power, units: &[Text]| {
        for text in units {
            mistakes.check(text, variant.place(start, power, text.get_ref()));
        }
    };
    let powers = || variant.board.powers().zip(file.powers.values());
    // Nobody would build for an unplayed power.
    let is_placed = |power| built.is_none() || !variant.board.is_played(power);
    for (power, entry) in powers().filter(|power| is_placed(power.0)) {
        place(&mut start, power, &entry.units);
    }
    if let Some(neutral) = variant.board.powers().last() {
        place(&mut start, neutral, &file.neutral_units);
    }
    let mut choices = Vec::new();
    for (power, entry) in powers() {
        for text in entry.centers.as_ref().unwrap_or(&entry.homes) {
            let granted = variant.grant(&mut start, power, text.get_ref());
            // A bad home has been reported already.
            if entry.centers.is_some() {
                mistakes.check(text, granted);
            }
        }
        for text in entry.choices.iter().filter(|_| built.is_none()) {
            let unit = variant
                .space(text.get_ref())
                .and_then(|space| start.unit_at(space));
            match unit.filter(|unit| unit.power == power) {
                _ if opening != PhaseKind::Movement => {
                    mistakes.add(
                        text,
                        "units can be chosen only in a game that starts with moves",
                    );
                }
                Some(unit) => choices.push(unit.space()),
                None => mistakes.add(
                    text,
                    "list in `units` what stands here if nothing is chosen",
                ),
            }
        }
    }
    choices.sort_unstable();
    choices.dedup();
    (variant.start, variant.choices) = (start, choices);
}
