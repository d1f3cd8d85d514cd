//! What is offered while an option is being typed. It holds only what the caller may know.

use chancery_game::Variant;
use chancery_office::{GameContext, OrderKind};
use twilight_model::application::command::{CommandOptionChoice, CommandOptionChoiceValue};
use twilight_model::application::interaction::application_command::CommandOptionValue;

use super::call::{Call, Reply};
use super::playing::EVERYBODY;
use super::votes;
use crate::draft::shortened;

/// Discord's limits on the choices, and on the words and the value of each.
const MAX_CHOICES: usize = 25;
const MAX_LENGTH: usize = 100;

/// Each with its words and its value.
type Choices = Vec<(String, String)>;

fn same(words: impl IntoIterator<Item = impl Into<String>>) -> Choices {
    words
        .into_iter()
        .map(Into::into)
        .map(|words: String| (words.clone(), words))
        .collect()
}

fn squeezed(text: &str) -> String {
    text.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn matching(mut choices: Choices, typed: &str) -> Choices {
    let typed = squeezed(typed);
    choices.retain(|(words, value)| {
        squeezed(words).contains(&typed) || squeezed(value).starts_with(&typed)
    });
    choices.sort_by_key(|(words, _)| !squeezed(words).starts_with(&typed));
    choices
}

/// Completes the last item of a list. A choice replaces all that is typed, so each holds the items before it.
fn continuing(items: Vec<String>, typed: &str) -> Choices {
    let (done, last) = typed
        .rsplit_once(',')
        .map_or((String::new(), typed), |(done, last)| {
            (format!("{done}, "), last)
        });
    let fresh = items.into_iter().filter(|item| {
        done.split(',')
            .all(|earlier| squeezed(earlier) != squeezed(item))
    });
    same(
        matching(same(fresh), last)
            .into_iter()
            .map(|(item, _)| format!("{done}{item}")),
    )
}

fn legal_orders(call: &Call, game: &GameContext) -> Reply<Vec<String>> {
    let sheets = game.desk.filed_sheets(
        &game.reader,
        call.power(game)?,
        OrderKind::Orders,
        game.desk.phase(),
    )?;
    let choices = Vec::from_iter(sheets.iter().flat_map(|sheet| sheet.editor.choices(None)));
    Ok(choices
        .iter()
        .flat_map(|choice| choice.orders())
        .map(str::to_owned)
        .collect())
}

fn in_game(call: &Call, option: &str, typed: &str) -> Reply<Choices> {
    let game = call.game()?;
    let (desk, variant) = (&game.desk, game.desk.variant());
    let powers = Vec::from_iter(
        variant
            .board()
            .played_powers()
            .map(|power| desk.power_name(power).to_owned()),
    );
    Ok(match option {
        "text" => continuing(legal_orders(call, &game)?, typed),
        "powers" => continuing(powers, typed),
        "to" => {
            let own = call
                .power_if_any(&game)
                .ok()
                .flatten()
                .map(|power| desk.power_name(power));
            let mut choices = continuing(
                powers
                    .into_iter()
                    .filter(|name| Some(&**name) != own && desk.allows_letters())
                    .collect(),
                typed,
            );
            choices.extend(matching(
                vec![(
                    "Everybody, with the next results".to_owned(),
                    EVERYBODY.to_owned(),
                )],
                typed,
            ));
            choices
        }
        "power" if call.command == "replace" => matching(same(powers), typed),
        "power" => matching(
            same(game.parts().iter().map(|part| desk.power_name(part.power))),
            typed,
        ),
        "season" => {
            let judged = desk
                .reports()
                .iter()
                .rev()
                .filter(|report| report.judged.is_some() && !report.struck);
            matching(
                judged
                    .map(|report| {
                        (
                            desk.title(report.from),
                            variant.calendar().code(report.from),
                        )
                    })
                    .collect(),
                typed,
            )
        }
        "space" => matching(
            variant
                .board()
                .spaces()
                .map(|space| variant.space_names(space))
                .map(|names| (names.name.clone(), names.code.clone()))
                .collect(),
            typed,
        ),
        "choice" => matching(votes::choices(&game), typed),
        "by" => matching(
            same(["1 hour", "6 hours", "12 hours", "1 day", "2 days", "1 week"]),
            typed,
        ),
        _ => Vec::new(),
    })
}

pub fn choices(call: &Call) -> Reply<Vec<CommandOptionChoice>> {
    let focused = call.options.iter().find_map(|option| match &option.value {
        CommandOptionValue::Focused(typed, _) => Some((&*option.name, typed)),
        _ => None,
    });
    let choices = match focused {
        Some(("variant", typed)) => {
            let built_in = Variant::all_built_in()
                .map(|variant| (variant.title().to_owned(), variant.name().to_owned()));
            matching(
                built_in
                    .chain(
                        call.office
                            .bank()?
                            .into_iter()
                            .map(|banked| (banked.title.clone(), banked.key())),
                    )
                    .collect(),
                typed,
            )
        }
        Some((option, typed)) => in_game(call, option, typed)?,
        None => Vec::new(),
    };
    let choice = |(words, value): (String, String)| CommandOptionChoice {
        name: shortened(&words, MAX_LENGTH),
        name_localizations: None,
        value: CommandOptionChoiceValue::String(value),
    };
    Ok(choices
        .into_iter()
        .filter(|(_, value)| value.chars().count() <= MAX_LENGTH)
        .take(MAX_CHOICES)
        .map(choice)
        .collect())
}
