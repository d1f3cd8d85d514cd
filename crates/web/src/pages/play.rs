//! A member opens a game, on one page.

use askama::Template;
use chancery_office::{Keyed, NewGame, Settings, Visibility};

use crate::failure::Failure;
use crate::game_visit::game_path;
use crate::parts::{Choice, terms};
use crate::variants::Listing;
use crate::visit::{Answer, Visit};

/// Each is a named set of settings.
const PACES: [(&str, &str, &str); 3] = [
    ("live", "Live", "10 minutes a move"),
    ("daily", "Daily", "24 hours a move"),
    ("weekly", "Weekly", "Moves on Fridays"),
];

struct Press {
    value: &'static str,
    title: &'static str,
    about: &'static str,
    settings: &'static [(&'static str, &'static str)],
}

const PRESSES: [Press; 3] = [
    Press {
        value: "full",
        title: "Full",
        about: "Private letters",
        settings: &[],
    },
    Press {
        value: "public",
        title: "Public",
        about: "Only what all can read",
        settings: &[("letters", "no"), ("press", "white")],
    },
    Press {
        value: "gunboat",
        title: "Gunboat",
        about: "No talk, no names",
        settings: &[("letters", "no"), ("press", "none"), ("anonymous", "yes")],
    },
];

/// The settings that the folded part of the form has, under their own keys.
const FOLDED: [&str; 5] = [
    "visibility",
    "start-time",
    "reliability",
    "last-year",
    "anonymous",
];

fn settings(at: &Visit, pace: &str) -> Result<Settings, Failure> {
    let (form, mut settings) = (&at.form, Settings::named(pace)?.without_gamesmaster());
    let zone = at
        .own_account()?
        .zone
        .clone()
        .or_else(|| form.parsed("zone").ok().flatten());
    (settings.time_zone, settings.visibility) =
        (zone.unwrap_or(settings.time_zone), Visibility::Unlisted);
    let press = PRESSES
        .iter()
        .find(|press| press.value == form.text("talk"))
        .map_or(&[][..], |press| press.settings);
    let folded = FOLDED
        .into_iter()
        .filter_map(|key| Some((key, form.given(key)?)));
    for (key, value) in folded.chain(press.iter().copied()) {
        settings = settings.with(key, value)?;
    }
    if let Some(length) = form.optional(crate::fields::MOVE_TIME)? {
        settings = settings.with_moves_in(length);
    }
    settings.check()?;
    Ok(settings)
}

#[derive(Template)]
#[template(path = "play.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    variants: Vec<Listing>,
}

impl Page<'_> {
    fn is_chosen(&self, field: &str, value: &str, usual: &str) -> bool {
        self.at.form.given(field).unwrap_or(usual) == value
    }

    fn deadlines(&self, pace: &str) -> String {
        match settings(self.at, pace) {
            Ok(settings) => {
                let times = settings
                    .deadlines_from(self.at.now)
                    .take(3)
                    .map(|time| settings.time_zone.wall(time));
                let times = chancery_document::list(
                    times.map(|time| time.strftime("%a %-d %b %H:%M").to_string()),
                    "and",
                );
                let start = if settings.start_time.is_some() {
                    "on time"
                } else {
                    "now"
                };
                format!(
                    "If it started {start}, the first moves would be due {times} ({}).",
                    settings.time_zone
                )
            }
            Err(_) if self.at.complaint.is_some() => String::new(),
            Err(failure) => failure.message,
        }
    }

    fn visibilities(&self) -> Vec<Choice> {
        Choice::list(&[
            ("unlisted", "Unlisted: by invitation, and others may watch"),
            ("private", "Private: by invitation, and nobody else sees it"),
            ("public", "Public: listed, and anybody may join"),
        ])
    }

    fn is_unfolded(&self) -> bool {
        self.at.form.has("again") || self.at.complaint.is_some()
    }
}

pub fn page(at: &Visit) -> Answer {
    at.office.check_may_found(at.own_account()?)?;
    at.page(Page {
        at,
        variants: Listing::all(at)?,
    })
}

pub fn open(at: &Visit) -> Answer {
    let (form, founder) = (&at.form, at.own_account()?);
    if form.has("again") {
        return page(at);
    }
    let notation = at.notation(form.given("variant").unwrap_or("standard"))?;
    let variant = notation.variant();
    let name = form.given("title").map_or_else(
        || at.office.name_for_game(variant),
        |name| Ok(name.to_owned()),
    )?;
    let settings = settings(at, form.given("pace").unwrap_or("daily"))?;
    let is_open = settings.visibility == Visibility::Public;
    let game = NewGame {
        is_open,
        ..NewGame::new(
            &name,
            variant,
            terms::rulebook(variant, form.given("rules"), &[])?,
            settings,
        )?
    };
    match form.has("one-table") {
        true => at.done(
            &(game_path(
                at.office
                    .open_round_one_table(founder, game, at.now)?
                    .name(),
            ) + "/desk"),
            "The game has started.",
        ),
        false => at.done(
            &game_path(at.office.create_game(&at.caller(), game, at.now)?.name()),
            "",
        ),
    }
}
