//! A zine, its games and their records.

mod articles;
mod bourse;
mod calendar;
mod games;
mod publishing;
mod registry;

use std::cell::Cell;

use chancery_desk::{self as desk, Command, Desk, Founding, Keyed, Name, OrderKind, Via, Zone};
use chancery_game::{Rulebook, Variant};
use chancery_office::{
    Caller, Edit, Office, OfficeError, Publishing, RecordsAction, ZineAction, ZineContext,
    ZineOutcome,
};
use chancery_testkit::Operator;
use chancery_zine::{Article, Manuscript, Printed, Proof, Settings};
use jiff::Timestamp;
use jiff::civil::Time;
use tempfile::TempDir;

const ZINE: &str = "The Courier";
const PLAYERS: [&str; 7] = ["Ada", "Eve", "Fay", "Gus", "Ivo", "Ray", "Tom"];
/// Turkey, which is Tom's, sends nothing.
const SPRING: &str = "Austria: F Tri H. England: F Lon - Nth. France: A Par - Bur. \
    Germany: A Mun - Bur. Italy: A Ven H. Russia: A War H.";

struct Shop {
    office: Office,
    folder: TempDir,
    now: Cell<Timestamp>,
}

fn utc(text: &str) -> Timestamp {
    Zone::UTC.parse(text, Time::MIN).unwrap()
}

fn person(name: &str) -> Name {
    name.parse().unwrap()
}

fn changed<T: Keyed>(settings: T, changes: &str) -> T {
    let changes = changes.split(';').filter_map(|part| part.split_once('='));
    changes.fold(settings, |it, (key, value)| it.with(key, value).unwrap())
}

/// In place of a PDF, it gives all the words that Typst would be given.
fn print(manuscript: &Manuscript) -> Result<Printed, String> {
    let (pdf, warnings) = (manuscript.files["data.json"].clone(), Vec::new());
    Ok(Printed { pdf, warnings })
}

/// A part that begins with `!` must not be there. Line breaks count as spaces.
#[track_caller]
fn check(text: &str, wanted: &[&str]) {
    let flat = Vec::from_iter(text.split_whitespace()).join(" ");
    for part in wanted {
        match part.strip_prefix('!') {
            Some(unwanted) => assert!(!flat.contains(unwanted), "`{unwanted}` is in:\n{text}"),
            None => assert!(flat.contains(part), "`{part}` is not in:\n{text}"),
        }
    }
}

impl Shop {
    fn new(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let office = Office::open(folder.path()).unwrap();
        office
            .create_zine(
                &Caller::Operator,
                ZINE,
                changed(Settings::default(), settings),
            )
            .unwrap();
        let now = Cell::new(utc("2027-01-04 12:00"));
        Self {
            office,
            folder,
            now,
        }
    }

    /// With the standard game Vienna in it.
    fn with_vienna(settings: &str, game_settings: &str) -> Self {
        let shop = Self::new(settings);
        shop.open("Vienna", "standard", game_settings, &PLAYERS);
        shop
    }

    fn now(&self) -> Timestamp {
        self.now.get()
    }

    fn open(&self, name: &str, variant: &str, settings: &str, players: &[&str]) {
        let variant = Variant::built_in(variant).unwrap();
        let settings = changed(desk::Settings::default(), settings);
        let mut founding =
            Founding::new(variant.adapt(Rulebook::new(variant.preset())), settings, 1);
        let seats = players.iter().zip(variant.board().played_powers());
        founding.seats = seats.map(|seat| (person(seat.0), vec![seat.1])).collect();
        self.office
            .create(name, &variant, founding, self.now())
            .unwrap();
        self.edit(carry(name));
    }

    fn desk(&self) -> Desk {
        self.office.operated("Vienna").desk
    }

    fn try_as(&self, name: &str, command: Command) -> Result<(), OfficeError> {
        let player = Caller::Correspondent(self.office.player("Vienna", name));
        self.office
            .execute(&player, "Vienna", command, self.now())
            .map(drop)
    }

    fn decree(&self, command: Command) {
        self.office.act("Vienna", command, self.now()).unwrap();
    }

    fn play(&self, orders: &str) {
        self.decree(submission(orders));
        self.decree(Command::Judge { force: true });
    }

    fn press(&self, dateline: Option<&str>, text: &str) {
        self.decree(Command::Press {
            power: self.desk().variant().power("France"),
            dateline: dateline.map(str::to_owned),
            signed: None,
            text: text.to_owned(),
        });
    }

    fn zine(&self) -> ZineContext<'_> {
        self.office.edited(ZINE, self.now())
    }

    #[track_caller]
    fn edit(&self, action: ZineAction) -> ZineOutcome {
        self.zine().execute(action).unwrap()
    }

    fn keep(&self, action: RecordsAction) -> Result<chancery_office::RecordsOutcome, OfficeError> {
        self.office.keep(action, self.now())
    }

    fn set(&self, changes: &str) {
        self.edit(configure(changes));
    }

    fn import(&self, table: &str) {
        self.edit(ZineAction::ImportSubscribers {
            file: table.into(),
            may_change: true,
        });
    }

    fn proof(&self) -> Proof {
        self.zine().proof().unwrap()
    }

    fn draft(&self) -> String {
        self.proof().edition.issue.text()
    }

    fn try_publishing(&self, number: Option<u32>) -> Result<Publishing, OfficeError> {
        Ok(self
            .zine()
            .execute(ZineAction::Publish {
                number,
                printer: Some(print),
            })?
            .publishing
            .unwrap())
    }

    fn write_editorial(&self) {
        let (title, text) = ("Editorial".to_owned(), "A quiet month.".to_owned());
        let article = Article {
            title,
            text,
            ..Default::default()
        };
        self.edit(ZineAction::WriteArticle {
            article,
            pictures: Vec::new(),
            uploads: Vec::new(),
        });
    }

    /// Gives the issue as text.
    fn publish(&self) -> String {
        let number = self.zine().zine.number();
        if !self.proof().has_news {
            self.write_editorial();
        }
        self.try_publishing(Some(number)).unwrap();
        self.zine().issue(number).unwrap().text()
    }

    fn wait_until(&self, moment: &str) {
        while let Some(due) = self.desk().due().filter(|&it| it <= utc(moment)) {
            self.now.set(due.max(self.now()));
            self.office
                .tick(self.now(), |_, outcome| drop(outcome.unwrap()))
                .unwrap();
        }
        self.now.set(utc(moment));
    }
}

fn submission(text: &str) -> Command {
    Command::Submit {
        power: None,
        order_kind: OrderKind::Orders,
        text: text.to_owned(),
        via: Via::Other("post".to_owned()),
        replace: false,
    }
}

fn carry(game: &str) -> ZineAction {
    ZineAction::Carry {
        game: game.to_owned(),
        fee: None,
        deposit: None,
    }
}

fn configure(changes: &str) -> ZineAction {
    let changes = Vec::from_iter(
        changes
            .split(';')
            .filter_map(|change| change.split_once('=')),
    );
    ZineAction::Configure {
        edits: Edit::all(&changes),
        name: None,
    }
}
