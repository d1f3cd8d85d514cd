//! Writing articles and letters.

use askama::Template;
use chancery_zine::{Article, Issue, Picture, picture_key, pictures_in};

use super::Bureau;
use crate::failure::Failure;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/article.html")]
struct Page<'a> {
    at: &'a Bureau<'a>,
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

pub fn page(at: &Bureau) -> Answer {
    let number = at.form.parsed("number")?.filter(|&it| it > 0);
    let article = number.map(|it| at.zine.article(it).cloned());
    let article = article.transpose()?.unwrap_or_default();
    let pictures = at.office.picture_names(at.name(), article.number)?;
    at.page(Page {
        at,
        article,
        pictures,
    })
}

/// A picture that the text does not show yet is put at its end.
pub fn save(at: &Bureau) -> Answer {
    let field = |name| at.form.given(name).map(str::to_owned);
    let (mut text, mut pictures) = (at.form.text("text").to_owned(), Vec::new());
    let number = at.form.parsed("number")?.unwrap_or_default();
    let mut taken = at.office.picture_names(at.name(), number)?;
    taken.retain(|name| pictures_in(&text).iter().any(|it| picture_key(it) == *name));
    for upload in at.form.files("pictures") {
        // A phone calls every picture `image.jpg`.
        let name = picture_key(&upload.name).replace(['<', '>'], "");
        let mut names = [name.clone()]
            .into_iter()
            .chain((2..).map(|it| format!("{it}-{name}")));
        let key = names.find(|it| !taken.contains(it)).unwrap_or_default();
        taken.push(key.clone());
        if pictures_in(&text).iter().all(|it| picture_key(it) != key) {
            text += &format!("\n\n![](<{key}>)");
        }
        pictures.push((key, Picture::new(&upload.name, &upload.bytes)?));
    }
    let title = field("title").or(Article::heading_of(&text).map(str::to_owned));
    let article = Article {
        number,
        title: title.ok_or_else(|| Failure::refused("it needs a title"))?,
        author: field("author"),
        is_letter: at.form.has("letter"),
        sub_zine: field("sub-zine"),
        sub_editor: field("sub-editor"),
        text,
    };
    at.office
        .write_article(at.name(), article, &pictures, at.now)?;
    at.go_to("desk", "The article is saved.")
}

pub fn remove(at: &Bureau) -> Answer {
    let number = at.form.needed("number")?;
    at.edit(|it| it.remove_article(number))?;
    at.go_to("desk", "It is taken out.")
}

#[derive(Template)]
#[template(path = "zine/published.html")]
struct Published<'a> {
    at: &'a Bureau<'a>,
    issue: Issue,
}

pub fn published(at: &Bureau) -> Answer {
    let issue = at.office.published(at.name(), at.form.needed("issue")?)?;
    at.page(Published { at, issue })
}

pub fn withdraw(at: &Bureau) -> Answer {
    let (issue, place) = (at.form.needed("issue")?, at.form.needed("place")?);
    at.office.withdraw_article(at.name(), issue, place)?;
    at.go_to(&format!("desk/published?issue={issue}"), "It is withdrawn.")
}

pub fn shift(at: &Bureau) -> Answer {
    let (number, place) = (at.form.needed("number")?, at.form.needed("place")?);
    at.edit(|it| it.move_article(number, place))?;
    at.go_to("desk", "")
}
