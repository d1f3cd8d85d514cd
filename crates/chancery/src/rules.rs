//! `chancery rules`

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use chancery_game::judge::Rules;
use chancery_game::{Camp, HouseRule, Preset, Rulebook, Ruling, Setup};
use chancery_notation::{Notation, describe_preset, rules_page};
use serde_json::{Value, json};

use crate::season::{self, RuleArgs, Season, SeasonArgs};
use crate::{Format, Status, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the presets, and every house rule with its values
    List,
    /// Print a set of rules as a page for players, with an example of each ruling
    Show {
        /// The same as --rules
        #[arg(value_name = "PRESET|FILE", conflicts_with = "rules")]
        name: Option<String>,

        #[command(flatten)]
        rules: RuleArgs,

        /// Start from this variant's usual rules
        #[arg(long, value_name = "NAME|FILE", default_value = "standard")]
        variant: String,
    },
    /// Judge one season under every preset, and name the rules behind each difference
    Compare(SeasonArgs),
}

pub fn run(command: &Command, format: Format) -> Result<Status> {
    match (command, format) {
        (Command::List, Format::Text) => print(&list()?)?,
        (Command::List, Format::Json) => print_json(&list_json())?,
        (
            Command::Show {
                name,
                rules,
                variant,
            },
            _,
        ) => {
            let variant = crate::variant::load(variant)?;
            let named = name.as_deref().map(season::rulebook).transpose()?;
            let usual = variant.adapt(named.unwrap_or(Rulebook::new(variant.preset())));
            let rulebook = rules.rulebook(&variant, usual)?;
            match format {
                Format::Text => print(&rules_page(&rulebook))?,
                Format::Json => print_json(&json!({
                    "title": rulebook.title(),
                    "rules": rulebook.preset().name(),
                    "options": options(rulebook.rules()),
                }))?,
            }
        }
        (Command::Compare(args), _) => {
            let season = Season::read(args, &RuleArgs::default())?;
            let camps = chancery_game::compare_presets(&season.game, &season.orders);
            let notation = &season.setting.notation;
            match format {
                Format::Text => print(&comparison(notation, &camps)?)?,
                Format::Json => {
                    let camps: Vec<_> =
                        camps.iter().map(|camp| camp_json(notation, camp)).collect();
                    print_json(&json!({ "groups": camps }))?;
                }
            }
        }
    }
    Ok(Status::Done)
}

fn list() -> Result<String> {
    let mut text = "Presets, for --rules\n".to_owned();
    for preset in Preset::all() {
        writeln!(text, "  {:16} {}", preset.name(), describe_preset(preset))?;
    }
    text += "\nHouse rules, for --rule KEY=VALUE (the first value is the modern one)\n";
    for rule in HouseRule::all() {
        let values: Vec<_> = rule.rulings().map(Ruling::value).collect();
        writeln!(text, "  {:19} {}", rule.key(), values.join(", "))?;
    }
    Ok(text + "\n`chancery rules show PRESET` explains each ruling, with an example.\n")
}

fn options(rules: Rules) -> BTreeMap<&'static str, &'static str> {
    let rulings = HouseRule::all().map(|rule| (rule.key(), rule.ruling_in(rules).value()));
    rulings.collect()
}

fn list_json() -> Value {
    let preset = |preset: &Preset| {
        let (name, description) = (preset.name(), describe_preset(preset));
        json!({ "name": name, "description": description, "options": options(preset.rules()) })
    };
    let option = |house_rule: &'static HouseRule| {
        let values: Vec<_> = house_rule.rulings().map(Ruling::value).collect();
        json!({ "key": house_rule.key(), "values": values })
    };
    json!({
        "presets": Preset::all().map(preset).collect::<Vec<_>>(),
        "options": HouseRule::all().map(option).collect::<Vec<_>>(),
    })
}

fn names(presets: &[&Preset]) -> Vec<&'static str> {
    presets.iter().map(|preset| preset.name()).collect()
}

/// Prints only what the camps do not all agree on.
fn comparison(notation: &Notation, camps: &[Camp]) -> Result<String> {
    if camps.len() == 1 {
        return Ok("Every preset gives the same result.\n".to_owned());
    }
    let summaries: Vec<_> = camps
        .iter()
        .map(|camp| notation.summary(camp.game.full_view()))
        .collect();
    let disputed = |sentence: &&String| summaries.iter().any(|summary| !summary.contains(sentence));
    let mut text = format!("The presets give {} different results.\n", camps.len());
    for (camp, summary) in camps.iter().zip(&summaries) {
        writeln!(text, "\nUnder {}:", names(&camp.presets).join(", "))?;
        let sentences: Vec<_> = summary.iter().filter(disputed).collect();
        for sentence in &sentences {
            writeln!(text, "  {sentence}")?;
        }
        if sentences.is_empty() {
            writeln!(text, "  Nothing happens that the others do not agree on.")?;
        }
        for dissent in &camp.dissents {
            let rulings: Vec<_> = dissent.rulings.iter().map(Ruling::to_string).collect();
            let (rulings, presets) = (rulings.join(" with "), names(&dissent.presets).join(", "));
            writeln!(text, "  Because of {rulings} ({presets}).")?;
        }
    }
    Ok(text)
}

fn camp_json(notation: &Notation, camp: &Camp) -> Value {
    let causes = camp.dissents.iter().map(|dissent| {
        let rulings = dissent
            .rulings
            .iter()
            .map(|ruling| (ruling.rule().key(), ruling.value()));
        let options: BTreeMap<_, _> = rulings.collect();
        json!({ "presets": names(&dissent.presets), "options": options })
    });
    json!({
        "presets": names(&camp.presets),
        "because": causes.collect::<Vec<_>>(),
        "summary": notation.summary(camp.game.full_view()),
        "position": Setup::of(camp.game.full_view()),
    })
}
