//! The rules of the game, for somebody who has never played.

use chancery_game::Game;
use chancery_judge::{Command, Judge, Space};
use serde::Deserialize;

use crate::aim::Aim;
use crate::{notation, orders};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    pub text: Vec<String>,
    #[serde(default, rename = "diagram")]
    pub diagrams: Vec<Diagram>,
    /// The key of the lesson that goes with it.
    pub lesson: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diagram {
    pub caption: String,
    /// Only the units that they name are on the board.
    pub orders: String,
    /// What the caption claims.
    after: Aim,
}

impl Diagram {
    pub fn judged(&self) -> Game {
        let text = format!("Spring 1902\n{}", self.orders);
        let sheet = notation()
            .read(&text)
            .and_then(|sheet| sheet.game(notation().variant().rules()));
        let (mut game, _) = sheet.expect("the diagrams are tested");
        game.play(&mut Judge::new(), &orders(game.full_view(), &text));
        game
    }

    /// Those that its orders begin and end in.
    pub fn spaces(&self) -> Vec<Space> {
        let game = self.judged();
        let ends = |command| match command {
            Command::Move { unit, to, .. } => [Some(unit), Some(to.space)],
            _ => [command.subject(), None],
        };
        let verdicts = game
            .full_view()
            .last_turn()
            .into_iter()
            .flat_map(|turn| turn.verdicts());
        verdicts
            .flat_map(|verdict| ends(verdict.order.command))
            .flatten()
            .collect()
    }

    /// Whether the judge agrees with the caption.
    pub fn is_true(&self) -> bool {
        self.after.is_met(self.judged().full_view())
    }
}
