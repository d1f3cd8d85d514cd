//! Reads a ballot as people write one.

use chancery_desk::{DeskError, one_line};

use super::{Ballot, MAX_NAMES, Poll, PollKind};
use crate::{Done, People, RecordsError, require};

/// Its number, if it has one, and what follows that or its bullet.
fn numbered(item: &str) -> (Option<usize>, &str) {
    let item = item.trim_start_matches(['#', '(']);
    let rest = item.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = item[..item.len() - rest.len()]
        .parse()
        .ok()
        .filter(|&it| it <= MAX_NAMES);
    let rest = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|text| rest.strip_prefix(text))
        .unwrap_or(rest);
    match rest.trim_start_matches(['.', ')', ':', '=', '-', ' ', '\t']) {
        name if number.is_some() && name != rest && !name.is_empty() => (number, name),
        _ => (None, item.trim_start_matches(['-', '*', '•']).trim()),
    }
}

/// A numbered line is cut only before the next number, so `1. Smith, John` is one name.
fn names_in(line: &str) -> Vec<&str> {
    let line = line.trim_end_matches('.');
    let Some(mut number) = numbered(line).0 else {
        let mut names = Vec::from_iter(line.split([',', ';']));
        let last = names.pop_if(|_| line.contains(','));
        names.extend(last.into_iter().flat_map(|text| text.split(" and ")));
        return names;
    };
    let (mut names, mut start) = (Vec::new(), 0);
    for (at, _) in line.match_indices([' ', ',', ';']) {
        let next = &line[at + 1..];
        if names.len() < MAX_NAMES
            && next.starts_with(char::is_numeric)
            && numbered(next).0 == Some(number + 1)
        {
            names.push(line[start..at].trim_end_matches([',', ';']));
            (start, number) = (at + 1, number + 1);
        }
    }
    names.push(line[start..].trim_end_matches([',', ';']));
    names
}

/// `Erehwon: 7.5`.
fn marked(line: &str) -> Result<(&str, u32), String> {
    let refusal = || format!("`{line}` must end in a mark from 0 to 10");
    let (name, mark) = line
        .trim_end_matches("/10")
        .rsplit_once([' ', '\t', ':', '='])
        .ok_or_else(refusal)?;
    let mark = mark
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .filter(|it| (0.0..=10.0).contains(it));
    Ok((
        name.trim_end_matches([' ', '\t', ':', '=', '-', ',']),
        (mark.ok_or_else(refusal)? * 10.0).round() as u32,
    ))
}

impl Poll {
    pub(super) fn read(&self, text: &str, people: &People) -> Done<Ballot> {
        let is_known = |name: &str| {
            self.candidates
                .iter()
                .any(|candidate| people.are_one(candidate, name))
                || people.resolve(name) != name
        };
        let mut items = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            let parts: Vec<_> = match self.kind {
                _ if is_known(line) || is_known(numbered(line).1) => vec![line],
                // A mark may have a decimal comma.
                PollKind::Marks { .. } if !line.split(", ").all(|part| marked(part).is_ok()) => {
                    line.split(';').collect()
                }
                PollKind::Marks { .. } => {
                    line.split(';').flat_map(|part| part.split(", ")).collect()
                }
                _ => names_in(line),
            };
            for part in parts
                .into_iter()
                .map(str::trim)
                .filter(|text| !text.is_empty())
            {
                require(
                    items.len() < MAX_NAMES,
                    RecordsError::TooMany(MAX_NAMES, "names on a ballot"),
                )?;
                items.push((
                    if is_known(part) {
                        (None, part)
                    } else {
                        numbered(part)
                    },
                    number,
                ));
            }
        }
        if items.iter().all(|item| item.0.0.is_some()) {
            items.sort_by_key(|item| item.0.0);
        }
        let mut ballot = Ballot::new();
        for ((_, item), line) in items {
            ballot.push(
                self.choice(item, &ballot, people)
                    .map_err(|error| RecordsError::BadLine(line, error))?,
            );
        }
        require(!ballot.is_empty(), DeskError::Empty.into()).map(|()| ballot)
    }

    fn choice(
        &self,
        line: &str,
        ballot: &Ballot,
        people: &People,
    ) -> Result<(String, u32), String> {
        let (name, tenths) = match self.kind {
            PollKind::Ranked { length } if ballot.len() >= length => {
                return Err(format!("the list may have only {length}"));
            }
            PollKind::Ranked { length } => (line, 10 * (length - ballot.len()) as u32),
            PollKind::Marks { .. } => marked(line)?,
            PollKind::Approval => (line, 10),
        };
        let name = match self
            .candidates
            .iter()
            .find(|candidate| people.are_one(candidate, name))
        {
            Some(candidate) => candidate.clone(),
            None if self.candidates.is_empty() => {
                one_line("a name", name).map_err(|error| error.to_string())?
            }
            None => return Err(format!("`{name}` is not a candidate")),
        };
        match ballot.iter().any(|it| people.are_one(&it.0, &name)) {
            true => Err(format!("{name} is named twice")),
            false => Ok((name, tenths)),
        }
    }
}
