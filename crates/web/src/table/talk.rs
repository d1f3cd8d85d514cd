//! The pane with the visitor's conversations.

use askama::Template;
use chancery_document::list;
use chancery_game::judge::Power;
use chancery_office::{CommandKind, Letter, LetterFilter, LetterId, Reader, conversation_of};

use super::thread::Thread;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, Flag};
use crate::visit::segment;

/// The most conversations that are listed, and the most letters that a search finds at a time.
const MAX_ROWS: usize = 60;
const MAX_FOUND: usize = 20;
const SHORT_LIST: usize = 14;

/// A conversation, as one of its powers has it.
#[derive(Clone, PartialEq, Eq)]
pub struct Circle {
    /// In whose name the visitor writes in it. Staff and former players may have none.
    pub own: Option<Power>,
    pub others: Vec<Power>,
}

impl Circle {
    pub fn new(own: Option<Power>, mut powers: Vec<Power>) -> Self {
        powers.retain(|&power| Some(power) != own);
        powers.sort_unstable();
        powers.dedup();
        Self {
            own,
            others: powers,
        }
    }

    pub fn name(&self, at: &GameVisit) -> String {
        conversation_of(
            at.game.desk.variant(),
            self.others.iter().copied().chain(self.own),
        )
    }

    pub fn is_everybody(&self, at: &GameVisit) -> bool {
        let count = self.others.len() + usize::from(self.own.is_some());
        count > 2 && count == at.game.desk.variant().board().played_powers().count()
    }

    /// Whether only computers would get a letter.
    pub fn has_only_computers(&self, at: &GameVisit) -> bool {
        self.others
            .iter()
            .all(|&power| at.game.desk.reads_no_letters(power))
    }

    pub fn title(&self, at: &GameVisit) -> String {
        match self.is_everybody(at) {
            true => "Everybody".to_owned(),
            false => list(
                self.others
                    .iter()
                    .map(|&power| at.game.desk.power_name(power)),
                "and",
            ),
        }
    }

    /// Within the game's own address.
    pub fn page(&self, at: &GameVisit) -> String {
        let from = self
            .own
            .map(|power| format!("&from={}", segment(&at.key(power))));
        format!(
            "letters?conversation={}{}",
            segment(&self.name(at)),
            from.unwrap_or_default()
        )
    }
}

struct Row {
    circle: Circle,
    latest: Option<Letter>,
    unread: u32,
}

/// The conversations of one of the visitor's powers, or those in which they now have no part.
struct Group {
    power: Option<Power>,
    rows: Vec<Row>,
}

impl Group {
    /// Offers everybody and each other power, where nothing has been written yet.
    fn add_the_silent(&mut self, all: &[Power], own: &[Power]) {
        let pairs = all
            .iter()
            .filter(|other| !own.contains(other))
            .map(|&other| vec![other]);
        for powers in [all.to_vec()].into_iter().chain(pairs) {
            let circle = Circle::new(self.power, powers);
            if self.rows.iter().all(|row| row.circle != circle) {
                self.rows.push(Row {
                    circle,
                    latest: None,
                    unread: 0,
                });
            }
        }
    }

    /// A short list keeps its order, so that nobody taps the wrong power when a letter arrives.
    fn sort(&mut self, at: &GameVisit) {
        if self.rows.len() <= SHORT_LIST {
            self.rows.sort_by_key(|Row { circle, .. }| {
                (
                    !circle.is_everybody(at),
                    circle.others.len(),
                    circle.others.clone(),
                )
            });
        }
    }
}

#[derive(Template)]
#[template(path = "table/talk.html")]
pub struct TalkPane<'a> {
    at: &'a GameVisit<'a>,
    /// The powers in whose name the visitor may write.
    writers: Vec<Choice>,
    groups: Vec<Group>,
    thread: Option<Thread<'a>>,
    /// What a search has found, and the last of that if there is more.
    found: Option<(Vec<Letter>, Option<LetterId>)>,
    flags: Vec<Flag>,
    muted: Vec<Power>,
    contacts: Vec<String>,
}

/// The powers that the visitor plays. A gamesmaster who sees all reads as none of them.
pub fn own_powers(at: &GameVisit) -> Vec<Power> {
    match at.game.reader {
        Reader::Player(_) => at.game.own_powers(),
        _ => Vec::new(),
    }
}

fn groups(at: &GameVisit, writers: &[Power]) -> Result<Vec<Group>, Failure> {
    let own = own_powers(at);
    let owners = own.iter().copied().map(Some).chain([None]);
    let mut groups = Vec::from_iter(owners.map(|power| Group {
        power,
        rows: Vec::new(),
    }));
    for (place, conversation) in at.game.conversations()?.into_iter().enumerate() {
        if place >= MAX_ROWS && conversation.unread == 0 {
            continue;
        }
        let powers = at
            .game
            .powers_in(&conversation.latest.conversation)
            .unwrap_or_default();
        let latest = at.game.letter(&conversation.latest)?;
        let has_part = own.iter().any(|power| powers.contains(power));
        for Group { power, rows } in &mut groups {
            if power.map_or(!has_part, |power| powers.contains(&power)) {
                rows.push(Row {
                    circle: Circle::new(*power, powers.clone()),
                    latest: latest.clone(),
                    unread: conversation.unread,
                });
            }
        }
    }
    let all = Vec::from_iter(at.game.desk.variant().board().played_powers());
    for group in &mut groups {
        if group.power.is_some_and(|power| writers.contains(&power)) {
            group.add_the_silent(&all, &own);
        }
        group.sort(at);
    }
    groups.retain(|group| !group.rows.is_empty());
    Ok(groups)
}

fn search(at: &GameVisit, words: &str) -> Result<(Vec<Letter>, Option<LetterId>), Failure> {
    let filter = LetterFilter {
        conversation: None,
        before: at.form.parsed("before")?,
        limit: Some(MAX_FOUND as u32 + 1),
    };
    let mut letters = at.game.search_letters(&filter, words)?;
    let more = (letters.len() > MAX_FOUND).then(|| letters[MAX_FOUND - 1].id.clone());
    letters.truncate(MAX_FOUND);
    Ok((letters, more))
}

impl<'a> TalkPane<'a> {
    /// If it `is_in_front`, the letters that it shows have been read.
    pub fn new(at: &'a GameVisit<'a>, is_in_front: bool) -> Result<Self, Failure> {
        let (writers, muted) = (
            at.game.allowed_actions().powers(CommandKind::Letter),
            at.game.muted_powers()?,
        );
        let words = at
            .form
            .given("words")
            .filter(|_| at.head.uri.path().ends_with("/search"));
        let thread = words
            .is_none()
            .then(|| Thread::asked_for(at, &writers, &muted))
            .transpose()?
            .flatten();
        thread
            .iter()
            .filter(|_| is_in_front)
            .try_for_each(Thread::mark_read)?;
        Ok(Self {
            at,
            groups: groups(at, &writers)?,
            writers: at.choices(writers),
            thread,
            found: words.map(|words| search(at, words)).transpose()?,
            flags: Flag::all(at.game.desk.variant()),
            muted,
            contacts: at.game.overview().contacts,
        })
    }

    fn others(&self) -> Vec<Choice> {
        let mut powers = self.at.played_powers();
        powers.retain(|power| self.writers.len() > 1 || !self.writers.contains(power));
        powers
    }

    /// Of its first few powers.
    fn colors(&self, row: &Row) -> Vec<&str> {
        row.circle
            .others
            .iter()
            .take(6)
            .map(|power| &*self.flags[power.index()].color)
            .collect()
    }

    fn is_secret(&self, power: &Power) -> bool {
        self.at
            .game
            .parts()
            .iter()
            .any(|part| part.power == *power && part.secret)
    }

    fn is_open(&self, row: &Row) -> bool {
        self.thread
            .as_ref()
            .is_some_and(|thread| thread.circle == row.circle)
    }

    /// The latest letter, in a line.
    fn glimpse(&self, row: &Row) -> Option<String> {
        let letter = &row.latest.as_ref()?.content;
        Some(match letter.sender {
            sender if self.muted.contains(&sender) => format!("{} is muted", letter.from),
            sender if Some(sender) == row.circle.own => format!("You: {}", letter.glimpse()),
            _ if row.circle.others.len() > 1 => format!("{}: {}", letter.from, letter.glimpse()),
            _ => letter.glimpse(),
        })
    }

    /// The part of `letter` round the first word that was looked for.
    fn excerpt(&self, letter: &Letter) -> String {
        const AROUND: usize = 14;
        let (text, wanted) = (
            letter.content.in_full(&self.at.game.desk),
            self.at.form.text("words").to_lowercase(),
        );
        let (words, first) = (
            Vec::from_iter(text.split_whitespace()),
            wanted.split_whitespace().next().unwrap_or_default(),
        );
        let start = words
            .iter()
            .position(|word| word.to_lowercase().contains(first))
            .unwrap_or(0)
            .saturating_sub(AROUND);
        let shown = words[start..words.len().min(start + 3 * AROUND)].join(" ");
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!(
            "{}{}{}",
            dots(start > 0),
            &shown[..shown.floor_char_boundary(600)],
            dots(start + 3 * AROUND < words.len())
        )
    }
}
