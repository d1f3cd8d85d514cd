//! House rules in plain words, each with an example that is really judged.

use std::collections::HashMap;
use std::sync::LazyLock;

use chancery_game::{Game, HouseRule, Preset, Rulebook, Ruling, Setup, Variant};
use chancery_judge::{Judge, Rules};
use serde::Deserialize;

use crate::Notation;
use crate::write::wrap;

const WIDTH: usize = 78;
const INFERRED: &str = "† The sources do not state this ruling. It is inferred.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Texts {
    presets: HashMap<String, String>,
    rules: HashMap<String, RuleText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleText {
    title: String,
    history: Option<String>,
    values: HashMap<String, ValueText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ValueText {
    meaning: String,
    example: Option<Example>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Example {
    setting: Option<String>,
    orders: Option<String>,
    position: Option<Setup>,
}

static TEXTS: LazyLock<Texts> = LazyLock::new(|| {
    toml::from_str(include_str!("../data/house-rules.toml")).expect("the tests print every rule")
});

fn text_of(rule: &HouseRule) -> &'static RuleText {
    &TEXTS.rules[rule.key()]
}

/// What a house rule is about, in a few words.
pub fn describe_rule(rule: &HouseRule) -> &'static str {
    &text_of(rule).title
}

/// What a ruling says, in a sentence or two.
pub fn describe_ruling(ruling: Ruling) -> &'static str {
    meaning(ruling)
}

pub(crate) fn meaning(ruling: Ruling) -> &'static str {
    &text_of(ruling.rule()).values[ruling.value()].meaning
}

/// The modern ruling has no example of its own, and borrows the next one's.
fn example(ruling: Ruling) -> &'static Example {
    let values = &text_of(ruling.rule()).values;
    let mut rulings = [ruling].into_iter().chain(ruling.rule().rulings());
    let example = rulings.find_map(|ruling| values[ruling.value()].example.as_ref());
    example.expect("the tests print every rule")
}

/// Where a preset comes from, in one sentence.
pub fn describe_preset(preset: &Preset) -> &'static str {
    &TEXTS.presets[preset.name()]
}

impl Example {
    fn judge(&self, notation: &Notation, rules: Rules) -> Option<Game> {
        let sheet = self.orders.as_ref().map(|text| notation.read(text));
        let sheet = sheet.transpose().ok()?;
        let mut game = match &self.position {
            Some(setup) => setup.start(notation.variant.clone(), rules).ok()?,
            None => sheet.as_ref()?.game(rules).ok()?.0,
        };
        let reading = sheet.map(|sheet| sheet.orders(game.view()));
        let reading = reading.transpose().ok()?;
        game.play(
            &mut Judge::new(),
            reading
                .as_ref()
                .map_or(&chancery_game::Orders::new(), |reading| reading.orders()),
        );
        Some(game)
    }

    fn result(&self, notation: &Notation, rules: Rules) -> String {
        let game = self
            .judge(notation, rules)
            .expect("the tests print every rule");
        notation.summary(game.view()).join(" ")
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.orders.iter().flat_map(|orders| orders.lines())
    }
}

/// A page for players, as plain text: every ruling of `rulebook`, with its example.
pub fn rules_page(rulebook: &Rulebook) -> String {
    let notation = Notation::new(Variant::standard());
    let preset = rulebook.preset();
    let title = match rulebook.title() {
        Some(title) => title.to_owned(),
        None => format!("House rules: {}", preset.name()),
    };
    let mut opening = describe_preset(preset).to_owned();
    let changes: Vec<_> = rulebook.changes().collect();
    if !changes.is_empty() {
        let changes = changes.iter().map(|ruling| format!("`{ruling}`"));
        opening += &format!(
            " The gamesmaster adds {}.",
            crate::write::list(changes, "and")
        );
    }
    let rule = "=".repeat(title.chars().count().min(WIDTH));
    let mut blocks = vec![format!("{title}\n{rule}"), wrap(&opening, WIDTH, "", "")];
    let mut footnote = None;
    for (number, rule) in (1..).zip(HouseRule::all()) {
        let (text, ruling) = (text_of(rule), rule.ruling_in(rulebook.rules()));
        let inferred = preset.infers(rule) && !changes.contains(&ruling);
        footnote = footnote.or(inferred.then(|| INFERRED.to_owned()));
        let indented = |text: &str| wrap(text, WIDTH, "    ", "    ");
        let dagger = if inferred { " †" } else { "" };
        let mut lines = vec![format!("{number:2}. {} ({ruling}){dagger}", text.title)];
        lines.push(indented(meaning(ruling)));
        lines.extend(
            text.history
                .iter()
                .map(|text| indented(&format!("Known as: {text}."))),
        );
        let example = example(ruling);
        let setting = example.setting.as_deref().unwrap_or_default();
        lines.push(indented(&format!("Example: {setting}")));
        lines.extend(example.lines().map(|line| format!("      {line}")));
        let result = example.result(&notation, rulebook.rules());
        lines.push(indented(&format!("Result: {result}")));
        blocks.push(lines.join("\n"));
    }
    blocks.extend(footnote);
    blocks.join("\n\n") + "\n"
}

/// Every preset and every value of every house rule, as Markdown.
pub fn house_rules_manual() -> String {
    let notation = Notation::new(Variant::standard());
    let mut blocks = vec![
        "## Presets".to_owned(),
        presets_table(),
        INFERRED.to_owned(),
    ];
    blocks.push("## Options".to_owned());
    for rule in HouseRule::all() {
        let text = text_of(rule);
        blocks.push(format!("### `{}`: {}", rule.key(), text.title));
        blocks.extend(text.history.iter().map(|text| format!("Known as: {text}.")));
        let values = rule
            .rulings()
            .map(|ruling| format!("- `{}`: {}", ruling.value(), meaning(ruling)));
        blocks.push(values.collect::<Vec<_>>().join("\n"));
        for example in rule.rulings().skip(1).map(example) {
            let orders = example.lines().map(|line| format!("    {line}\n"));
            let setting = example.setting.as_deref().unwrap_or_default();
            blocks.push(format!("Example: {setting}").trim_end().to_owned());
            blocks.push(orders.collect::<String>().trim_end().to_owned());
            let rows = rule.rulings().map(|ruling| {
                let result = example.result(&notation, ruling.applied_to(Rules::default()));
                format!("\n| `{}` | {result} |", ruling.value())
            });
            blocks.push(format!(
                "| value | result |\n| --- | --- |{}",
                rows.collect::<String>()
            ));
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn presets_table() -> String {
    let mut table =
        "| preset | source | differences from `modern` |\n| --- | --- | --- |".to_owned();
    for preset in Preset::all() {
        let changes = Ruling::differences(preset.rules(), Rules::default());
        let dagger = |ruling: Ruling| {
            if preset.infers(ruling.rule()) {
                "†"
            } else {
                ""
            }
        };
        let changes: Vec<_> = changes
            .map(|ruling| format!("`{ruling}`{}", dagger(ruling)))
            .collect();
        let (name, source) = (preset.name(), describe_preset(preset));
        table += &format!("\n| `{name}` | {source} | {} |", changes.join(", "));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_shows_what_its_ruling_changes() {
        let notation = Notation::new(Variant::standard());
        for ruling in HouseRule::all().flat_map(|rule| rule.rulings().skip(1)) {
            let [modern, other] = [Rules::default(), ruling.applied_to(Rules::default())];
            let result = |rules| example(ruling).result(&notation, rules);
            assert_ne!(result(modern), result(other), "{ruling}");
        }
    }
}
