//! Writing articles and letters.

use askama::Template;
use chancery_office::{ZineAction, ZineSubject};
use chancery_zine::{Article, Issue, Picture};

use super::ZineVisit;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/article.html")]
struct Page<'a> {
    at: &'a ZineVisit<'a>,
    article: Article,
    pictures: Vec<String>,
}

impl Page<'_> {
    fn kept(&self, name: &str, saved: &Option<String>) -> String {
        self.at.kept(name, saved.as_deref().unwrap_or_default())
    }

    fn is_letter(&self) -> bool {
        match self.at.head.is_post {
            true => self.at.form.has("letter"),
            false => self.article.is_letter,
        }
    }
}

pub fn page(at: &ZineVisit) -> Answer {
    let number = at.form.parsed("number")?.filter(|&it| it > 0);
    let article = number.map(|number| at.context.zine.article(number).cloned());
    let article = article.transpose()?.unwrap_or_default();
    let pictures = at.context.picture_names(article.number)?;
    at.page(Page {
        at,
        article,
        pictures,
    })
}

/// A picture that the text does not show yet is put at its end.
pub fn save(at: &ZineVisit) -> Answer {
    let field = |name| at.form.given(name).map(str::to_owned);
    let uploads = at.form.files("pictures").map(|file| {
        Picture::new(&file.name, &file.bytes).map(|picture| (file.name.clone(), picture))
    });
    let article = Article {
        number: at.form.parsed("number")?.unwrap_or_default(),
        title: field("title").unwrap_or_default(),
        author: field("author"),
        is_letter: at.form.has("letter"),
        sub_zine: field("sub-zine"),
        sub_editor: field("sub-editor"),
        text: at.form.text("text").to_owned(),
    };
    let write = ZineAction::WriteArticle {
        article,
        pictures: Vec::new(),
        uploads: uploads.collect::<Result<_, _>>()?,
    };
    at.ask(write, "desk", "The article is saved.")
}

pub fn remove(at: &ZineVisit) -> Answer {
    at.ask(
        ZineAction::RemoveArticle(at.form.needed("number")?),
        "desk",
        "It is taken out.",
    )
}

#[derive(Template)]
#[template(path = "zine/published.html")]
struct Published<'a> {
    at: &'a ZineVisit<'a>,
    issue: Issue,
}

pub fn published(at: &ZineVisit) -> Answer {
    let issue = at.context.issue(at.form.needed("issue")?)?;
    at.page(Published { at, issue })
}

pub fn withdraw(at: &ZineVisit) -> Answer {
    let (issue, place) = (at.form.needed("issue")?, at.form.needed("place")?);
    at.execute(ZineAction::WithdrawArticle { issue, place })?;
    at.go_to(&format!("desk/published?issue={issue}"), "It is withdrawn.")
}

pub fn shift(at: &ZineVisit) -> Answer {
    let (number, place) = (at.form.needed("number")?, at.form.needed("place")?);
    at.ask(ZineAction::MoveArticle { number, place }, "desk", "")
}
