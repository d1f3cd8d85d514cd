//! What the editor writes in the draft, or has printed there.

use chancery_zine::{Article, Extra, Picture, ZineError, picture_key, pictures_in};

use crate::{Done, OfficeError, ZineContext, require};

/// The most pictures in one article.
const MAX_PICTURES: usize = 30;

fn shown_in(text: &str) -> Vec<String> {
    pictures_in(text)
        .iter()
        .map(|name| picture_key(name))
        .collect()
}

/// Gives its number. Pictures that its text no longer shows are dropped.
pub fn write(
    context: &mut ZineContext,
    mut article: Article,
    mut pictures: Vec<(String, Picture)>,
    uploads: Vec<(String, Picture)>,
) -> Done<u32> {
    let mut taken = context.picture_names(article.number)?;
    let shown = shown_in(&article.text);
    taken.retain(|key| shown.contains(key));
    for (name, picture) in uploads {
        // A phone calls every picture `image.jpg`.
        let name = picture_key(&name).replace(['<', '>'], "");
        let mut keys = [name.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{number}-{name}")));
        let key = keys.find(|key| !taken.contains(key)).unwrap_or_default();
        if !shown.contains(&key) {
            article.text += &format!("\n\n![](<{key}>)");
        }
        taken.push(key.clone());
        pictures.push((key, picture));
    }
    if article.title.trim().is_empty() {
        article.title = Article::heading_of(&article.text)
            .ok_or(OfficeError::NoTitle)?
            .to_owned();
    }
    let (shown, mut number) = (shown_in(&article.text), 0);
    context.edit(|zine| Ok(zine.write(article).map(|written| number = written)?))?;
    let (store, name) = (&context.office.store, context.name());
    for (key, picture) in &pictures {
        store.save_picture(name, number, &picture_key(key), picture)?;
    }
    store.keep_pictures(name, number, &shown)?;
    let too_many = ZineError::TooMany(MAX_PICTURES, "pictures in an article");
    require(
        store.picture_keys(name, number)?.len() <= MAX_PICTURES,
        too_many,
    )
    .map(|()| number)
}

pub fn withdraw(context: &ZineContext, number: u32, place: usize) -> Done {
    context.issue(number)?;
    context
        .office
        .store
        .amend_issues(Some(context.name()), |issue| {
            issue.number == number && issue.withdraw_article(place)
        })?;
    Ok(())
}

pub fn remark(
    context: &mut ZineContext,
    game: &str,
    headline: Option<String>,
    commentary: Option<String>,
) -> Done {
    context.edit(|zine| {
        let listing = zine.listing(game)?;
        headline.map_or(Ok(()), |text| listing.set_headline(&text))?;
        Ok(commentary.map_or(Ok(()), |text| listing.set_commentary(&text))?)
    })
}

pub fn include(context: &mut ZineContext, extra: Extra) -> Done {
    // What cannot be shown is refused now, and not when the issue is due.
    if let Extra::Records(subject) = &extra {
        context.office.document(subject, context.now)?;
    }
    context.edit(|zine| Ok(zine.include(extra)?))
}
