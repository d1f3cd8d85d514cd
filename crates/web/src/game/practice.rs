//! The end of a practice game, and what can be learnt from it.

use askama::Template;
use chancery_atlas::Picture;
use chancery_game::Game;
use chancery_notation::advice::TurningPoint;
use chancery_office::Action;

use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::Answer;

pub fn end(at: &GameVisit) -> Answer {
    at.ask(Action::CallOff, "review", "")
}

pub fn delete(at: &GameVisit) -> Answer {
    at.game.delete_practice()?;
    at.done("/mine", "The game is deleted.")
}

#[derive(Template)]
#[template(path = "game/review.html")]
struct Review<'a> {
    at: &'a GameVisit<'a>,
    points: Vec<TurningPoint>,
}

impl Review<'_> {
    fn map(&self, point: &TurningPoint, game: &Game) -> Result<String, askama::Error> {
        let picture = Picture {
            crop: point.spaces.clone(),
            hides_chart: true,
            ..Picture::default()
        };
        self.at
            .svg(&picture, game.full_view())
            .map_err(|failure: Failure| askama::Error::custom(failure.message))
    }
}

pub fn review(at: &GameVisit) -> Answer {
    // A map that has yet to be made must not cost a second review.
    at.site.geometry(at.game.desk.variant())?;
    at.page(Review {
        at,
        points: at.game.review()?,
    })
}
