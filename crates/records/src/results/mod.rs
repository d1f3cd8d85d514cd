//! Results from elsewhere, and for elsewhere. A row is one player of one power in one game.

mod cells;
mod dates;
mod gather;

pub(crate) use self::cells::{in_full, moment};
pub use self::dates::DateOrder;
use chancery_document::count;

use self::gather::Gathering;
use crate::sheet::{self, Cell, Layout, SheetError};
use crate::{Career, Finish, Kind, Record, Status, Stint};

/// The most bytes in a file of results, which is enough for 200,000 games.
pub const MAX_RESULTS: usize = 128 << 20;
/// What stands for a player who is not known.
const UNNAMED: &str = "(unnamed)";

const LAYOUT: Layout = Layout {
    columns: &[
        (
            "game",
            &["game id", "game number", "boardman number", "boardman"],
        ),
        ("power", &["country", "nation"]),
        ("player", &["player name"]),
        (
            "centers",
            &["centres", "supply centers", "supply centres", "sc", "scs"],
        ),
        ("result", &["outcome", "fate"]),
        (
            "eliminated",
            &["year eliminated", "elimination year", "out"],
        ),
        ("ended", &["date", "end date", "finished"]),
        ("zine", &[]),
        ("variant", &[]),
        ("from", &[]),
        ("to", &["until"]),
        ("irregular", &[]),
        ("cancelled", &["canceled"]),
        ("orphaned", &["orphan"]),
        ("nickname", &[]),
        ("season", &["last season"]),
        ("history", &["centers by year", "centres by year"]),
        ("first name", &["first", "forename", "given name"]),
        ("last name", &["last", "surname", "family name"]),
    ],
    needed: &[
        &["game"],
        &["power"],
        &["player", "last name"],
        &["centers"],
        &["result"],
    ],
    limit: MAX_RESULTS,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// In the order of their first rows.
    pub records: Vec<Record>,
    pub warnings: Vec<String>,
}

/// `3 games have …, such as 1980AY`, if any do.
fn some(records: &[Record], what: &str, test: impl Fn(&Record) -> bool) -> Option<String> {
    let mut found = records.iter().filter(|record| test(record));
    let first = found.next()?;
    Some(format!(
        "{what}: {}, such as {}",
        count(found.count() + 1, "game"),
        first.name
    ))
}

impl Results {
    /// `dates` says how to read `03/04/1981`, if the file does not show it.
    pub fn read(file: &[u8], dates: Option<DateOrder>) -> Result<Self, SheetError> {
        let mut gathering = Gathering::default();
        let (ignored, bad) = LAYOUT.read_all(file, |row| gathering.add(row))?;
        let records = gathering.finish(dates, bad)?;
        let is_standard =
            |record: &Record| record.kind() == Kind::Boardman && record.status != Status::Cancelled;
        let centers = |record: &Record| {
            record
                .powers
                .iter()
                .filter_map(|career| career.centers)
                .sum::<u32>()
        };
        let ignored = ignored
            .iter()
            .map(|text| format!("the column `{text}` was not read"));
        let doubts = [
            some(&records, "not seven powers", |record| {
                is_standard(record) && record.powers.len() != 7
            }),
            some(&records, "more than 34 centres", |record| {
                is_standard(record) && centers(record) > 34
            }),
            some(
                &records,
                "no win, draw or `ended`, so taken to be in progress",
                |record| record.status == Status::Playing,
            ),
        ];
        let warnings = ignored.chain(doubts.into_iter().flatten()).collect();
        Ok(Self { records, warnings })
    }
}

fn row(record: &Record, career: &Career, stint: Option<&Stint>) -> Vec<Cell> {
    let text = |it: Option<String>| Cell::Text(it.unwrap_or_default());
    let answer = |yes| Cell::text(if yes { "yes" } else { "" });
    let result = match (career.finish, record.status) {
        (Finish::Win, _) => "win",
        (Finish::Draw, _) => "draw",
        (Finish::Eliminated, _) => "eliminated",
        (Finish::Survived, Status::Playing) => "playing",
        (Finish::Survived, _) => "survived",
    };
    // A local number would pass for an official one elsewhere.
    let number = record.number.as_ref().filter(|_| !record.is_local_number);
    let game = number.map_or(record.name.clone(), ToString::to_string);
    let nickname = record
        .nickname
        .clone()
        .or((game != record.name).then(|| record.name.clone()));
    let history = career
        .centers_by_year
        .iter()
        .map(|it| format!("{}={}", in_full(*it.0), it.1));
    vec![
        Cell::Text(game),
        Cell::text(&career.power),
        Cell::text(stint.map_or(UNNAMED, |stint| &stint.player)),
        text(career.centers.map(|center| center.to_string())),
        Cell::text(result),
        text(career.eliminated.map(in_full)),
        text(record.ended.map(|day| day.to_string())),
        text(record.zine.clone()),
        text(record.variant.clone()),
        text(stint.and_then(|stint| stint.from.clone())),
        text(stint.and_then(|stint| stint.to.clone())),
        answer(record.is_irregular),
        answer(record.status == Status::Cancelled),
        answer(record.is_orphaned),
        text(nickname),
        text(record.season.clone()),
        Cell::Text(Vec::from_iter(history).join(" ")),
    ]
}

/// As CSV, which [`Results::read`] takes back.
pub fn export<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<u8> {
    let careers = records
        .into_iter()
        .flat_map(|record| record.powers.iter().map(move |career| (record, career)));
    let rows = careers.flat_map(|(record, career)| {
        let stints = career
            .players
            .iter()
            .map(Some)
            .chain(career.players.is_empty().then_some(None));
        stints.map(move |stint| row(record, career, stint))
    });
    let headings = LAYOUT
        .columns
        .iter()
        .map(|column| column.0)
        .filter(|text| !text.ends_with(" name"));
    sheet::write(&Vec::from_iter(headings), rows)
}
