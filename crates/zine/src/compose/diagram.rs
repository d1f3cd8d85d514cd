//! A fenced block of orders becomes a map and its judged results.

use std::sync::Arc;

use chancery_atlas::{Picture, Subject};
use chancery_document::Block;
use chancery_game::{Game, Orders, Preset, Rulebook, Variant};
use chancery_judge::{Command, Judge, Rules, Space};
use chancery_notation::{Notation, Problem, Severity};

use super::Composer;

/// What is wrong, and where in the block.
pub type Flaw = (usize, String);

/// What the words after a fence say of the game.
pub(super) struct Terms {
    pub variant: Arc<Variant>,
    pub rules: Rules,
    /// The whole board is drawn.
    pub is_whole: bool,
}

pub fn words(info: &str) -> impl Iterator<Item = &str> {
    info.split([' ', ',', '\t']).filter(|part| !part.is_empty())
}

/// The words after the fence, if they make it a diagram.
pub fn options(info: &str) -> Option<Vec<&str>> {
    let mut words = words(info);
    let first = words.next()?.to_lowercase();
    let is_diagram = ["orders", "diplomacy", "diagram"].contains(&first.as_str());
    is_diagram.then(|| words.collect())
}

/// Whether a fence with no words holds orders all the same.
pub fn reads_as_orders(text: &str) -> bool {
    let standard = Variant::standard();
    let game = judged(&Notation::new(standard.clone()), text, standard.rules());
    game.is_ok_and(|game| {
        game.view()
            .last_turn()
            .is_some_and(|turn| !turn.verdicts().is_empty())
    })
}

fn flaw(problem: Problem) -> Flaw {
    (problem.span.map_or(0, |span| span.start), problem.message)
}

/// The position that `text` shows, and its orders unless it only lists units.
pub fn read(notation: &Notation, text: &str, rules: Rules) -> Result<(Game, Option<Orders>), Flaw> {
    let sheet = notation.read(text).map_err(flaw)?;
    if sheet.is_position() {
        return Ok((sheet.position(rules).map_err(flaw)?, None));
    }
    let (game, problems) = sheet.game(rules).map_err(flaw)?;
    let reading = sheet.orders(game.view()).map_err(flaw)?;
    let mut problems = problems.iter().chain(reading.problems());
    if let Some(error) = problems.find(|problem| problem.severity == Severity::Error) {
        return Err(flaw(error.clone()));
    }
    Ok((game, Some(reading.orders().clone())))
}

fn judged(notation: &Notation, text: &str, rules: Rules) -> Result<Game, Flaw> {
    let (mut game, orders) = read(notation, text, rules)?;
    if let Some(orders) = orders {
        game.play(&mut Judge::new(), &orders);
    }
    Ok(game)
}

/// The spaces that have units, or that units are ordered to.
fn scene(game: &Game) -> Vec<Space> {
    let view = game.full_view();
    let turn = view.last_turn();
    let units = turn.map_or(view.position(), |turn| turn.before()).units();
    let goals = turn
        .into_iter()
        .flat_map(|turn| turn.verdicts())
        .filter_map(|verdict| match verdict.order.command {
            Command::Move { to, .. } => Some(to.space),
            Command::Ferry(ferry) => ferry.goal(),
            _ => None,
        });
    units.map(|unit| unit.space()).chain(goals).collect()
}

impl Composer<'_> {
    fn variant_named(&self, name: &str) -> Option<Arc<Variant>> {
        let mut played = self
            .material
            .games
            .iter()
            .map(|carried| carried.desk.variant());
        Variant::built_in(name).or_else(|| played.find(|variant| variant.name() == name).cloned())
    }

    pub(super) fn terms(&self, options: &[&str]) -> Result<Terms, Flaw> {
        let (mut variant, mut preset, mut is_whole) = (Variant::standard(), None, false);
        for word in options {
            let word = word.rsplit('=').next().unwrap_or_default();
            match (self.variant_named(word), Preset::named(word).ok()) {
                _ if word == "whole" => is_whole = true,
                (Some(named), _) => variant = named,
                (None, Some(named)) => preset = Some(named),
                (None, None) => return Err((0, format!("`{word}` is no variant or rulebook"))),
            }
        }
        let rulebook = variant.adapt(Rulebook::new(preset.unwrap_or(variant.preset())));
        Ok(Terms {
            variant,
            rules: rulebook.rules(),
            is_whole,
        })
    }

    pub(super) fn diagram(&mut self, options: &[&str], text: &str) -> Result<Vec<Block>, Flaw> {
        let Terms {
            variant,
            rules,
            is_whole,
        } = self.terms(options)?;
        let notation = Notation::new(variant);
        let game = judged(&notation, text, rules)?;
        let view = game.full_view();
        let picture = Picture {
            subject: Subject::Orders,
            crop: if is_whole { Vec::new() } else { scene(&game) },
            hides_chart: true,
            ..Picture::default()
        };
        let mut blocks = Vec::from_iter(self.map(picture, view, "").map(Block::Figure));
        let style = self.settings.notation;
        // The season of a diagram is seldom meant, so its title is left out.
        let mut report = notation.results_block(view, style, None);
        if let Block::Results { text, .. } = &mut report {
            match text.split_once("\n\n") {
                Some((_, results)) => *text = results.to_owned(),
                None => {
                    report = Block::SmallPrint {
                        text: text.trim().to_owned(),
                    }
                }
            }
        }
        blocks.push(report);
        Ok(blocks)
    }
}
