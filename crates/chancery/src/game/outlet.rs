//! Who a page is for, and how it is written.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chancery_atlas::{Geometry, Picture};
use chancery_document::{Document, Markup};
use chancery_game::View;
use chancery_notation::Style;
use chancery_office::{Bulletin, Desk, GameContext, Reader, Zone};
use clap::ValueEnum;
use serde_json::{Value, json};

use super::Open;
use crate::adjudicate::{judged, styles};
use crate::map::{picture_file, write_picture};
use crate::{Format, Status, print, print_json};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Place {
    Text,
    Markdown,
    /// Split into messages of at most 2,000 characters
    Discord,
    Bbcode,
}

#[derive(Default, clap::Args)]
pub struct Paste {
    /// Write it ready to paste there
    #[arg(long = "for", value_enum, value_name = "PLACE")]
    place: Option<Place>,

    /// Give times in this zone, such as Europe/Paris, and not in the game's
    #[arg(long)]
    zone: Option<Zone>,
}

#[derive(Default, clap::Args)]
pub struct Eyes {
    /// Who is looking: a power, a player's name, `gamesmaster` or `spectator`
    #[arg(long = "as", value_name = "WHO")]
    reader: Option<String>,
}

impl Eyes {
    pub fn look<'a>(&self, game: &GameContext<'a>, usual: Reader) -> Result<GameContext<'a>> {
        Ok(game.seen_by(
            self.reader
                .as_ref()
                .map_or(Ok(usual), |name| reader_named(&game.desk, name))?,
        )?)
    }
}

fn reader_named(desk: &Desk, name: &str) -> Result<Reader> {
    let player = name
        .parse()
        .ok()
        .and_then(|name| desk.roster().named(&name));
    match (name.to_lowercase().as_str(), player) {
        ("gamesmaster" | "gm", _) => Ok(Reader::Gamesmaster),
        ("spectator", _) => Ok(Reader::Spectator),
        (_, Some(player)) if desk.knows(&player) && desk.variant().power(name).is_none() => {
            Ok(Reader::Player(player))
        }
        _ => desk
            .variant()
            .power_named(name)
            .map(Reader::Power)
            .context("there is no such player"),
    }
}

impl Paste {
    pub fn zone<'a>(&'a self, desk: &'a Desk) -> &'a Zone {
        self.zone.as_ref().unwrap_or(&desk.settings().time_zone)
    }

    fn messages(&self, docs: &[Document]) -> Vec<String> {
        let markup = match self.place {
            None | Some(Place::Text) => Markup::Text,
            Some(Place::Markdown) => Markup::Markdown,
            Some(Place::Discord) => Markup::Discord,
            Some(Place::Bbcode) => Markup::Bbcode,
        };
        docs.iter()
            .flat_map(|document| document.render(markup))
            .collect()
    }

    /// Prints `docs`, or as JSON the `facts` that they were made from.
    pub fn show(&self, format: Format, docs: &[Document], mut facts: Value) -> Result<Status> {
        let messages = self.messages(docs);
        if format == Format::Json {
            if self.place.is_some() || facts.is_null() {
                facts["messages"] = json!(messages);
            }
            print_json(&facts)?;
            return Ok(Status::Done);
        }
        for (index, message) in messages.iter().enumerate() {
            let gap = match self.place {
                _ if index == 0 => String::new(),
                Some(Place::Discord) => format!(
                    "\n---------- message {} of {} ----------\n\n",
                    index + 1,
                    messages.len()
                ),
                _ => "\n".to_owned(),
            };
            print(&format!("{gap}{message}\n"))?;
        }
        Ok(Status::Done)
    }
}

#[derive(Default, clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub eyes: Eyes,

    #[command(flatten)]
    pub paste: Paste,

    /// The style of the results, if not the game's
    #[arg(long, value_name = "STYLE", ignore_case = true, value_parser = styles())]
    notation: Option<Style>,

    /// Draw the season in this file, ending in .svg or .png; with --for, a PNG goes to the data
    /// folder unless this is given
    #[arg(long, value_name = "FILE", value_parser = picture_file)]
    map: Option<PathBuf>,
}

impl ReportArgs {
    pub(super) fn show(
        &self,
        game: &Open,
        desk: &Desk,
        bulletin: &Bulletin,
        reader: &Reader,
    ) -> Result<Status> {
        let style = self.notation.unwrap_or(desk.settings().notation);
        let (mut docs, mut facts) = (
            bulletin.docs(style, self.paste.zone(desk)),
            facts(desk, bulletin),
        );
        // A correction of the open position has no results to show it by.
        if bulletin.main_view().is_none()
            && !bulletin.errata.is_empty()
            && desk.revision() > game.desk.revision()
        {
            docs[0].verbatim(&desk.notation().position(desk.view(reader)));
        }
        facts["end_game"] = json!(bulletin.end_game());

        let view = bulletin.main_view().unwrap_or(desk.view(reader));
        let is_stored = game.call.data.game(desk.name())?.desk.revision() >= desk.revision();
        let path = self
            .map
            .clone()
            .or_else(|| self.usual_map(game, view).filter(|_| is_stored));
        facts["map"] = json!(path);
        // The season is judged by now, so its results are printed even if the map cannot be written.
        let drawn = path.as_ref().map(|path| draw(view, path)).transpose();
        let status = self.paste.show(game.call.format, &docs, facts)?;
        drawn?;
        if let Some(path) = path.filter(|_| self.map.is_none() && game.call.format == Format::Text)
        {
            eprintln!("The map is in {}", path.display());
        }
        Ok(status)
    }

    fn usual_map(&self, game: &Open, view: View) -> Option<PathBuf> {
        self.paste.place.filter(|&it| it != Place::Text)?;
        let phase = view.last_turn().map_or(view.phase(), |turn| turn.phase());
        // A player's own map must not take the place of the one that gets posted.
        let whose = self.eyes.reader.as_ref().map(|reader| {
            format!(
                "-{}",
                reader.replace(|letter: char| !letter.is_alphanumeric(), "")
            )
        });
        let code = view.variant().calendar().code(phase);
        Some(game.call.data.folder().ok()?.join(format!(
            "{}-{code}{}.png",
            game.desk.name(),
            whose.unwrap_or_default()
        )))
    }
}

/// Each level is drawn too, in a file whose name ends with its numeral.
pub fn draw(view: View, path: &Path) -> Result<()> {
    let geometry = Geometry::of(view.variant())?;
    for level in view.variant().levels() {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{level}."));
        name.push(path.extension().unwrap_or_default());
        let picture = Picture {
            level: Some(level),
            ..Picture::default()
        };
        write_picture(
            &path.with_file_name(name),
            &picture.svg(&geometry, view),
            1600,
        )?;
    }
    write_picture(path, &Picture::default().svg(&geometry, view), 1600)
}

fn facts(desk: &Desk, bulletin: &Bulletin) -> Value {
    let seasons: Vec<_> = bulletin
        .views()
        .map(|view| judged(desk.notation(), view, None, &[]))
        .collect();
    let next: Vec<_> = bulletin
        .next
        .iter()
        .map(|&it| desk.variant().calendar().code(it))
        .collect();
    json!({
        "title": bulletin.title,
        "corrected": bulletin.struck,
        "errata": bulletin.errata,
        "seasons": seasons,
        "prospects": bulletin.prospects(),
        "notes": bulletin.notes,
        "press": bulletin.press,
        "next": next,
        "deadline": bulletin.deadline,
        "ending": bulletin.ending,
    })
}
