//! A page's form, filled in and sent as a browser would.

use crate::club::{Reply, Visitor, unescaped};

#[derive(Clone)]
pub struct Filled {
    action: String,
    fields: Vec<(String, String)>,
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    let (_, rest) = tag.split_once('>')?.0.split_once(&format!(" {name}=\""))?;
    Some(unescaped(rest.split_once('"')?.0))
}

/// What a browser would send for the control with which `html` begins.
fn control(html: &str) -> Option<(String, String)> {
    let (tag, rest) = html.split_once('>')?;
    let value = match tag.split_whitespace().next()? {
        "input" if tag.contains("checkbox") && !tag.contains(" checked") => return None,
        "input" => attribute(html, "value").unwrap_or_default(),
        "textarea" => unescaped(rest.split_once('<')?.0),
        "select" => {
            let options = Vec::from_iter(rest.split_once("</select>")?.0.split("<option").skip(1));
            attribute(
                options
                    .iter()
                    .find(|option| option.contains(" selected>"))
                    .or(options.first())?,
                "value",
            )?
        }
        _ => return None,
    };
    Some((attribute(html, "name")?, value))
}

impl Filled {
    /// The first form of `page` that has `words` in it. With no action of its own, it goes to `path`.
    #[track_caller]
    pub fn of(page: &Reply, path: &str, words: &str) -> Self {
        let mut forms = page
            .body
            .split("<form")
            .skip(1)
            .map(|form| form.split_once("</form>").unwrap().0);
        let form = forms
            .find(|form| form.contains(words))
            .unwrap_or_else(|| panic!("no form says “{words}” in: {}", page.words()));
        Self {
            action: attribute(form, "action").unwrap_or(path.to_owned()),
            fields: form
                .match_indices('<')
                .filter_map(|(start, _)| control(&form[start + 1..]))
                .collect(),
        }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.fields.retain(|(field, _)| field != name);
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }

    /// The form with which `refusal` offers to send this one again.
    pub fn offered_by(&self, refusal: &Reply) -> Self {
        Self::of(refusal, &self.action, "Replace it with mine")
    }
}

impl Visitor<'_> {
    #[track_caller]
    pub fn form(&self, path: &str, words: &str) -> Filled {
        Filled::of(&self.get(path).is(200), path, words)
    }

    pub fn submit(&self, form: &Filled) -> Reply {
        self.post_bare(
            &form.action,
            &Vec::from_iter(
                form.fields
                    .iter()
                    .map(|(name, value)| (name.as_str(), value.as_str())),
            ),
        )
    }

    /// Both answers must be the same.
    #[track_caller]
    pub fn double_tap(&self, form: &Filled) -> Reply {
        let [first, second] = [(); 2].map(|()| self.submit(form));
        assert_eq!(
            (first.status, &first.headers, &first.body),
            (second.status, &second.headers, &second.body)
        );
        second
    }
}
