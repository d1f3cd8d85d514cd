//! An exercise in which the other powers' orders are fixed.

use chancery_judge::Order;
use serde::Deserialize;

use crate::aim::Aim;
use crate::exercise::{Attempt, Exercise, Kind};
use crate::{notation, orders, position};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    key: String,
    title: String,
    text: Vec<String>,
    task: String,
    power: String,
    position: String,
    /// The other powers' orders.
    #[serde(default)]
    replies: String,
    aim: Aim,
    /// What is said after a failure.
    hint: String,
    pub answer: String,
    /// What is said after a success.
    moral: String,
}

impl Lesson {
    pub fn exercise(self) -> Exercise {
        Exercise {
            key: self.key.clone(),
            title: self.title.clone(),
            text: self.text.clone(),
            task: self.task.clone(),
            power: notation()
                .variant()
                .power(&self.power)
                .expect("the course's powers are tested"),
            game: position(&self.position),
            kind: Kind::Lesson(Box::new(self)),
        }
    }

    pub fn attempt(&self, exercise: &Exercise, own: &[Order]) -> Attempt {
        let game = exercise.judged(
            own,
            orders(exercise.game.full_view(), &self.replies).standard(),
        );
        let is_solved = self.aim.is_met(game.full_view());
        Attempt {
            game,
            is_solved,
            remark: if is_solved { &self.moral } else { &self.hint }.clone(),
        }
    }
}
