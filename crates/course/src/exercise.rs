//! One phase for a learner to order: a lesson, or a puzzle.

use chancery_game::{Game, Orders};
use chancery_judge::{Judge, Order, Power, Space};
use chancery_notation::{Problem, Severity};
use chancery_tactics::Question;

use crate::lesson::Lesson;
use crate::{notation, puzzle};

pub struct Exercise {
    /// Its name in an address.
    pub key: String,
    pub title: String,
    /// The paragraphs that come before the task.
    pub text: Vec<String>,
    pub task: String,
    pub power: Power,
    pub game: Game,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    Lesson(Box<Lesson>),
    Puzzle(Question),
}

pub struct Attempt {
    /// After the judging.
    pub game: Game,
    pub is_solved: bool,
    pub remark: String,
}

impl Exercise {
    /// The learner's orders in `text`, and what could not be read.
    pub fn read(&self, text: &str) -> (Vec<Order>, Vec<Problem>) {
        let head = format!("{}:\n", notation().variant().power_names(self.power).name);
        let signed = head.clone() + text;
        let in_text = |mut problem: Problem| {
            problem.span = problem
                .span
                .and_then(|span| Some(span.start.checked_sub(head.len())?..span.end - head.len()));
            problem
        };
        match notation()
            .read(&signed)
            .and_then(|sheet| sheet.orders(self.game.full_view()))
        {
            _ if text.trim().is_empty() => (Vec::new(), Vec::new()),
            Ok(reading) => {
                let own = reading
                    .orders()
                    .standard()
                    .iter()
                    .filter(|order| order.power == self.power);
                let errors = reading
                    .problems()
                    .iter()
                    .filter(|problem| problem.severity == Severity::Error);
                (
                    own.copied().collect(),
                    errors.cloned().map(in_text).collect(),
                )
            }
            Err(problem) => (Vec::new(), vec![in_text(problem)]),
        }
    }

    /// Judges `orders` against the other powers'.
    pub fn attempt(&self, orders: &[Order]) -> Attempt {
        match &self.kind {
            Kind::Lesson(lesson) => lesson.attempt(self, orders),
            Kind::Puzzle(question) => puzzle::attempt(self, question, orders),
        }
    }

    /// Orders that solve it, a line each.
    pub fn answer(&self) -> String {
        match &self.kind {
            Kind::Lesson(lesson) => lesson.answer.clone(),
            Kind::Puzzle(question) => puzzle::answer(self, question),
        }
    }

    /// The spaces that a map of it should show.
    pub fn spaces(&self) -> Vec<Space> {
        let (board, position) = (
            notation().variant().board(),
            self.game.full_view().position(),
        );
        let units = || position.units().chain(position.dislodged());
        let more = match &self.kind {
            Kind::Lesson(_) => units()
                .filter(|unit| unit.power == self.power)
                .flat_map(|unit| board.neighbors(unit.space()))
                .collect(),
            Kind::Puzzle(question) => vec![question.space],
        };
        units().map(|unit| unit.space()).chain(more).collect()
    }

    pub(crate) fn judged(&self, own: &[Order], replies: &[Order]) -> Game {
        let mut game = self.game.clone();
        game.play(&mut Judge::new(), &Orders::from([own, replies].concat()));
        game
    }
}
