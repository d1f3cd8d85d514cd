//! A game's start, its reports, and its end.

use std::collections::BTreeMap;

use chancery_desk::{Bulletin, EndGame, PressItem, Reader, Standing};
use chancery_game::View;
use chancery_game::judge::PhaseKind;
use chancery_notation::{Annex, Notation, Passage, Style};

use super::tidings::Tidings;
use super::{Carried, Composer};
use crate::issue::{Figure, Mark, Press, Span, Table};
use crate::{Block, Done, Section};

/// How many years of a centre chart fit across a column.
const YEARS_ACROSS: usize = 11;
/// The most that is printed of one item of press, which is about two pages.
const MAX_PRESS_LETTERS: usize = 12_000;
const MAX_PRESS_LINES: usize = 240;

/// What lies between two underscores is underlined.
fn spans(text: &str) -> Vec<Span> {
    let parts = text.split('_').zip([false, true].into_iter().cycle());
    let span = |(text, is_marked): (&str, bool)| Span {
        marks: Vec::from_iter(is_marked.then_some(Mark::Underlined)),
        ..Span::plain(text)
    };
    parts.map(span).collect()
}

pub(super) fn passages(notation: &Notation, view: View, style: Style) -> Vec<Block> {
    let mut blocks = Vec::new();
    for passage in notation.passages(view, style) {
        match (passage, blocks.last_mut()) {
            (Passage::Heading { text }, _) => blocks.push(Block::Rubric { text }),
            (Passage::Entry { head, text }, _) => {
                let spans = spans(&text);
                blocks.push(Block::Entry { head, spans });
            }
            (Passage::Verdict { order, result }, Some(Block::Table(table))) => {
                table.rows.push(vec![order, result]);
            }
            (Passage::Verdict { order, result }, _) => {
                let table = Table::new(Vec::new(), 2, vec![vec![order, result]]);
                blocks.push(Block::Table(table));
            }
        }
    }
    blocks
}

fn annex(annex: Annex) -> Vec<Block> {
    let table =
        (!annex.rows.is_empty()).then(|| Block::Table(Table::new(annex.head, 1, annex.rows)));
    let sentences = annex.sentences.into_iter().map(Block::text);
    let title = Block::Rubric { text: annex.title };
    [title].into_iter().chain(sentences).chain(table).collect()
}

/// The report of a phase, or of one level in it.
fn results(notation: &Notation, view: View, style: Style) -> Block {
    let title = match view.level() {
        Some(level) => Some(notation.level_title(view, level)),
        None => view
            .last_turn()
            .map(|it| view.variant().calendar().title(it.phase())),
    };
    let title = title.map(Block::heading).into_iter();
    let annexes = notation.annexes(view).into_iter().flat_map(annex);
    Block::Results {
        text: notation.results_of(view, style),
        blocks: title
            .chain(passages(notation, view, style))
            .chain(annexes)
            .collect(),
    }
}

fn headed_list(heading: &str, items: Vec<String>) -> Vec<Block> {
    match items.is_empty() {
        true => Vec::new(),
        false => vec![Block::heading(heading), Block::list(items)],
    }
}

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
        .filter_map(|it| Some(format!(" ({}: {})", it.0, it.1.as_ref()?)));
    standing.player.as_deref().unwrap_or(unnamed).to_owned() + &others.collect::<String>()
}

fn roster(game: &Carried, with_counts: bool) -> Option<Block> {
    let mut powers = game.overview().powers;
    let with_counts = with_counts && !game.desk.view(&Reader::Spectator).is_fogged();
    powers.retain(|it| !with_counts || it.player.is_some() || it.centers + it.units > 0);
    let with_players = powers
        .iter()
        .any(|it| it.player.is_some() || it.standby.is_some());
    let shown = |cells: [String; 4]| {
        let cells = cells
            .into_iter()
            .zip([true, with_players, with_counts, with_counts]);
        Vec::from_iter(cells.filter(|it| it.1).map(|it| it.0))
    };
    let row = |it: &Standing| {
        shown([
            it.name.clone(),
            player(it),
            it.centers.to_string(),
            it.units.to_string(),
        ])
    };
    let head = shown(["Power", "Player", "Centres", "Units"].map(str::to_owned));
    let table = Table::new(
        head,
        1 + usize::from(with_players),
        powers.iter().map(row).collect(),
    );
    (!powers.is_empty() && (with_players || with_counts)).then_some(Block::Table(table))
}

fn center_chart(end: &EndGame) -> Vec<Block> {
    let mut years: Vec<_> = end.powers.iter().flat_map(|it| it.centers.keys()).collect();
    years.sort_unstable();
    years.dedup();
    let table = |years: &[&u32]| {
        let head = years.iter().map(|&it| format!("{:02}", it % 100));
        let rows = end.powers.iter().map(|career| {
            let count = |&year| {
                career
                    .centers
                    .get(year)
                    .map_or("?".to_owned(), usize::to_string)
            };
            Vec::from_iter(
                [career.power.clone()]
                    .into_iter()
                    .chain(years.iter().map(count)),
            )
        });
        let head = ["Centres".to_owned()].into_iter().chain(head).collect();
        Block::Table(Table::new(head, 1, rows.collect()))
    };
    years.chunks(YEARS_ACROSS).map(table).collect()
}

fn end_game(end: &EndGame) -> Vec<Block> {
    let mut blocks = vec![Block::heading("End-game report"), Block::text(&end.result)];
    blocks.extend(center_chart(end));
    for career in &end.powers {
        let out = career.eliminated.map(|it| format!("out in {it}"));
        let parts: Vec<_> = career.players.iter().cloned().chain(out).collect();
        blocks.extend(
            (!parts.is_empty()).then(|| Block::entry(&career.power, parts.join("; ") + ".")),
        );
    }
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
            let mut report = results(notation, part.full_view(), self.settings.notation);
            if let Block::Results { text, blocks } = &mut report {
                text.insert_str(0, &format!("{season}\n"));
                blocks[0] =
                    Block::heading(format!("{season}: {}", notation.level_title(view, level)));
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
        let annexes = notation.annexes(view);
        let title = Block::heading(format!("{season}: all levels"));
        blocks.push(Block::Results {
            text: Vec::from_iter(annexes.iter().map(Annex::text)).join("\n\n"),
            blocks: [title]
                .into_iter()
                .chain(annexes.into_iter().flat_map(annex))
                .collect(),
        });
        blocks
    }

    fn seasons(&mut self, game: &Carried, bulletins: &[Bulletin]) -> Vec<Block> {
        let (notation, style) = (game.desk.notation(), self.settings.notation);
        let mut blocks = Vec::new();
        for (index, bulletin) in bulletins.iter().enumerate() {
            for view in bulletin.views() {
                match view.variant().has_levels() {
                    true => blocks.extend(self.levels(game, view)),
                    false => blocks.push(results(notation, view, style)),
                }
            }
            if index + 1 == bulletins.len() {
                let prospects = bulletin.prospects();
                blocks.extend(headed_list("The retreats may change the chart", prospects));
            }
            blocks.extend(headed_list("Notes", bulletin.notes.clone()));
        }
        blocks
    }

    fn report_map(&mut self, game: &Carried, tidings: &Tidings) -> Option<Figure> {
        let (desk, view) = (&game.desk, game.desk.view(&Reader::Spectator));
        if view.is_fogged() || !game.is_introduced_by_now() {
            return None;
        }
        let Some(moves) = tidings
            .latest_moves()
            .filter(|_| !view.variant().has_levels())
        else {
            let caption = format!("{}: the position now", desk.name());
            return tidings
                .changes_the_board()
                .then(|| self.position_map(view, &caption))?;
        };
        let season = desk.title(moves.last_turn()?.phase());
        let caption = format!("{}: the orders of {season}", desk.name());
        self.map(Default::default(), moves, &caption)
    }

    pub(super) fn game_report(&mut self, game: &Carried) -> Done<Option<Section>> {
        let (tidings, listing) = (Tidings::of(game)?, &game.listing);
        let has_remarks = listing.headline.is_some() || listing.commentary.is_some();
        if tidings.is_empty() && (game.is_starting() || !has_remarks) {
            return Ok(None);
        }
        let (lines, mut blocks) = (tidings.errata(), Vec::new());
        if !lines.is_empty() {
            let title = "Correction".to_owned();
            blocks.push(Block::Notice { title, lines });
        }
        if game.is_playing() && !tidings.is_empty() {
            blocks.extend(roster(game, true));
        }
        if game.is_starting() {
            blocks.extend(self.addresses("Addresses", &game.players()));
        }
        blocks.extend(self.seasons(game, &tidings.bulletins));
        blocks.extend(press(game, "Press", &tidings.press));
        blocks.extend(tidings.end.iter().flat_map(end_game));
        blocks.extend(press(game, "End-game statements", &tidings.statements));
        blocks.extend(self.commentary(game));
        blocks.extend(self.deadline_of(game));
        let kind = tidings.end.as_ref().map(|_| "End-game report");
        let kind = kind.or(game.is_starting().then_some("Game start"));
        Ok(Some(Section {
            map: self.report_map(game, &tidings),
            blocks,
            ..section(game, kind, tidings.seasons())
        }))
    }
}
