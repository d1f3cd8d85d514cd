//! Who runs a game, and who else may read it.

use askama::Template;
use chancery_office::{Post, Term};

use crate::pages::Handout;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/staff.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    terms: Vec<Term>,
}

pub fn page(at: &Table) -> Answer {
    let terms = at.office.staff(at.desk.name())?;
    at.page(Page { at, terms })
}

fn offer(at: &Table, post: Post) -> Answer {
    let name = at.desk.name();
    let secret = at.office.game_link(name, post.purpose(), None, at.now)?;
    let handout = Handout {
        at,
        title: format!("A link for the next {} of {name}", post.name()),
        secret: at.address()?.entrance(&secret),
        advice: "Whoever uses it takes the post, and everybody can see that. \
            It works once, within two weeks.",
        next: at.link("staff"),
    };
    handout.show()
}

pub fn hand_over(at: &Table) -> Answer {
    offer(at, Post::Gamesmaster)
}

pub fn invite_ombudsman(at: &Table) -> Answer {
    offer(at, Post::Ombudsman)
}

pub fn dismiss_ombudsman(at: &Table) -> Answer {
    at.office.dismiss_ombudsman(at.desk.name(), at.now)?;
    at.go_to("staff", "The game has no ombudsman.")
}
