//! A game's start, its reports, and its end.

use std::collections::BTreeMap;

use chancery_desk::{Bulletin, EndGame, PressItem, Reader, Standing};
use chancery_document::{Block, Figure, Press, Table};
use chancery_game::View;
use chancery_game::judge::PhaseKind;

use super::news::GameNews;
use super::{Carried, Composer};
use crate::{Done, Section};

/// How many years of a centre chart fit across a column.
const YEARS_ACROSS: usize = 11;
/// The most that is printed of one item of press, which is about two pages.
const MAX_PRESS_LETTERS: usize = 12_000;
const MAX_PRESS_LINES: usize = 240;

fn player(standing: &Standing) -> String {
    let unnamed = if standing.secret {
        "a secret"
    } else {
        "unnamed"
    };
    let others = [
        ("substitute", &standing.substitute),
        ("standby", &standing.standby),
    ];
    let others = others
        .into_iter()
        .filter_map(|other| Some(format!(" ({}: {})", other.0, other.1.as_ref()?)));
    standing.who().unwrap_or(unnamed.to_owned()) + &others.collect::<String>()
}

fn roster(game: &Carried, with_counts: bool) -> Option<Block> {
    let mut powers = game.overview().powers;
    let with_counts = with_counts && !game.desk.view(&Reader::Spectator).is_fogged();
    powers.retain(|standing| {
        !with_counts || standing.player.is_some() || standing.centers + standing.units > 0
    });
    let with_players = powers
        .iter()
        .any(|standing| standing.who().is_some() || standing.standby.is_some());
    let shown = |cells: [String; 4]| {
        let cells = cells
            .into_iter()
            .zip([true, with_players, with_counts, with_counts]);
        Vec::from_iter(cells.filter(|cell| cell.1).map(|cell| cell.0))
    };
    let row = |standing: &Standing| {
        shown([
            standing.name.clone(),
            player(standing),
            standing.centers.to_string(),
            standing.units.to_string(),
        ])
    };
    let head = shown(["Power", "Player", "Centres", "Units"].map(str::to_owned));
    let table = Table::of_text(
        head,
        1 + usize::from(with_players),
        powers.iter().map(row).collect(),
    );
    (!powers.is_empty() && (with_players || with_counts)).then_some(Block::Table(table))
}

fn end_game(end: &EndGame) -> Vec<Block> {
    let mut blocks = vec![Block::heading("End-game report"), Block::text(&end.result)];
    blocks.extend(
        end.center_chart("Centres", YEARS_ACROSS)
            .into_iter()
            .map(Block::Table),
    );
    blocks.extend(
        end.powers
            .iter()
            .filter_map(|career| Some(Block::entry(&career.power, career.story()?))),
    );
    blocks
}

/// No player may make an issue too long to typeset.
fn within_bounds(mut text: String) -> String {
    let letters = text.char_indices().nth(MAX_PRESS_LETTERS).map(|it| it.0);
    let lines = text
        .match_indices('\n')
        .nth(MAX_PRESS_LINES - 1)
        .map(|it| it.0);
    if let Some(end) = letters.into_iter().chain(lines).min() {
        text.replace_range(
            end..,
            "\n(Cut for length. The game's own report has it all.)",
        );
    }
    text
}

fn press(game: &Carried, heading: &str, items: &BTreeMap<u32, PressItem>) -> Vec<Block> {
    let block = |(number, item): (u32, PressItem)| {
        Block::Press(Press {
            game: game.listing.game.clone(),
            number,
            dateline: item.dateline,
            signature: item.signature,
            text: within_bounds(item.text),
        })
    };
    let blocks: Vec<_> = items.clone().into_iter().map(block).collect();
    let heading = (!blocks.is_empty()).then(|| Block::heading(heading));
    heading.into_iter().chain(blocks).collect()
}

fn section(game: &Carried, kind: Option<&str>, subtitle: String) -> Section {
    let number = game.number.as_deref().filter(|&it| it != game.desk.name());
    let words = kind
        .into_iter()
        .chain(number)
        .chain([game.desk.variant().title()]);
    Section {
        kicker: Some(Vec::from_iter(words).join(" · ")),
        subtitle: Some(subtitle),
        headline: game.listing.headline.clone(),
        ..Section::new(game.desk.name(), Vec::new())
    }
}

impl Composer<'_> {
    pub(super) fn game_start(&mut self, game: &Carried) -> Option<Section> {
        // A start that has had no issue of its own is told with the first report.
        if !game.is_starting() || !game.reports.is_empty() {
            return None;
        }
        let (desk, variant) = (&game.desk, game.desk.variant());
        let mut section = section(game, Some("Game start"), "a new game".to_owned());
        let roster = roster(game, false);
        let unnamed = "No player is named until the game ends.";
        section
            .blocks
            .extend(roster.or(desk.is_anonymous().then(|| Block::text(unnamed))));
        section
            .blocks
            .extend(self.addresses("Addresses", &game.players()));
        if variant.name() != "standard" {
            let view = desk.view(&Reader::Spectator);
            let caption = format!("{} at its start", desk.name());
            section.map = self.position_map(view, &caption);
            let credit = variant.designer().trim_end_matches('.');
            section
                .blocks
                .push(Block::text(format!("{} is by {credit}.", variant.title())));
        }
        section.blocks.extend(self.commentary(game));
        section.blocks.extend(self.deadline_of(game));
        Some(section)
    }

    fn commentary(&mut self, game: &Carried) -> Vec<Block> {
        let Some(text) = &game.listing.commentary else {
            return Vec::new();
        };
        let place = format!("the commentary on {}", game.desk.name());
        [
            vec![Block::heading("Commentary")],
            self.markdown(text, &place, None),
        ]
        .concat()
    }

    /// Each level's results, with its map in a season of moves, and then what concerns them all.
    fn levels(&mut self, game: &Carried, view: View) -> Vec<Block> {
        let (notation, Some(turn)) = (game.desk.notation(), view.last_turn()) else {
            return Vec::new();
        };
        let season = game.desk.title(turn.phase());
        let mut blocks = Vec::new();
        for (level, part) in notation.levels_with_news(view) {
            let title = format!("{season}: {}", notation.level_title(view, level));
            let mut report =
                notation.results_block(part.full_view(), self.settings.notation, Some(title));
            if let Block::Results { text, .. } = &mut report {
                text.insert_str(0, &format!("{season}\n"));
            }
            if turn.phase().kind() == PhaseKind::Movement && !view.is_fogged() {
                let caption = format!("The orders of {season} on level {level}");
                blocks.extend(
                    self.map(Default::default(), part.full_view(), &caption)
                        .map(Block::Figure),
                );
            }
            blocks.push(report);
        }
        blocks.push(notation.annexes_block(view, format!("{season}: all levels")));
        blocks
    }

    fn seasons(&mut self, game: &Carried, bulletins: &[Bulletin]) -> Vec<Block> {
        let (notation, style) = (game.desk.notation(), self.settings.notation);
        let mut blocks = Vec::new();
        for (index, bulletin) in bulletins.iter().enumerate() {
            for view in bulletin.views() {
                match view.variant().has_levels() {
                    true => blocks.extend(self.levels(game, view)),
                    false => blocks.push(notation.results_block(
                        view,
                        style,
                        view.last_turn().map(|turn| game.desk.title(turn.phase())),
                    )),
                }
            }
            blocks.extend(bulletin.remarks(index + 1 == bulletins.len()));
        }
        blocks
    }

    fn report_map(&mut self, game: &Carried, news: &GameNews) -> Option<Figure> {
        let (desk, view) = (&game.desk, game.desk.view(&Reader::Spectator));
        if view.is_fogged() || !game.is_introduced_by_now() {
            return None;
        }
        let Some(moves) = news.latest_moves().filter(|_| !view.variant().has_levels()) else {
            let caption = format!("{}: the position now", desk.name());
            return news
                .changes_the_board()
                .then(|| self.position_map(view, &caption))?;
        };
        let season = desk.title(moves.last_turn()?.phase());
        let caption = format!("{}: the orders of {season}", desk.name());
        self.map(Default::default(), moves, &caption)
    }

    pub(super) fn game_report(&mut self, game: &Carried) -> Done<Option<Section>> {
        let (news, listing) = (GameNews::of(game)?, &game.listing);
        let has_remarks = listing.headline.is_some() || listing.commentary.is_some();
        if news.is_empty() && (game.is_starting() || !has_remarks) {
            return Ok(None);
        }
        let (lines, mut blocks) = (news.errata(), Vec::new());
        if !lines.is_empty() {
            let title = "Correction".to_owned();
            blocks.push(Block::Notice { title, lines });
        }
        if game.is_playing() && !news.is_empty() {
            blocks.extend(roster(game, true));
        }
        if game.is_starting() {
            blocks.extend(self.addresses("Addresses", &game.players()));
        }
        blocks.extend(self.seasons(game, &news.bulletins));
        blocks.extend(press(game, "Press", &news.press));
        blocks.extend(news.end.iter().flat_map(end_game));
        blocks.extend(press(game, "End-game statements", &news.statements));
        blocks.extend(self.commentary(game));
        blocks.extend(self.deadline_of(game));
        let kind = news.end.as_ref().map(|_| "End-game report");
        let kind = kind.or(game.is_starting().then_some("Game start"));
        Ok(Some(Section {
            map: self.report_map(game, &news),
            blocks,
            ..section(game, kind, news.seasons())
        }))
    }
}
