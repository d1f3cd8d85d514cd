//! Who runs a game, and who else may read it.

use askama::Template;
use chancery_office::{Action, Link, Post, Term};

use super::hand_out;
use crate::game_visit::GameVisit;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/staff.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    terms: Vec<Term>,
}

pub fn page(at: &GameVisit) -> Answer {
    let terms = at.game.staff()?;
    at.page(Page { at, terms })
}

fn offer(at: &GameVisit, post: Post) -> Answer {
    let title = format!("A link for the next {} of {}", post.name(), at.game.name());
    let advice = "Whoever uses it takes the post, and everybody can see that. It works once, within two weeks.";
    hand_out(at, Link::Post(post), title, advice, "staff")
}

pub fn hand_over(at: &GameVisit) -> Answer {
    offer(at, Post::Gamesmaster)
}

pub fn invite_ombudsman(at: &GameVisit) -> Answer {
    offer(at, Post::Ombudsman)
}

pub fn dismiss_ombudsman(at: &GameVisit) -> Answer {
    at.ask(
        Action::DismissOmbudsman,
        "staff",
        "The game has no ombudsman.",
    )
}
