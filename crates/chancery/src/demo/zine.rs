//! The sample zine: one issue that is out, and the draft of the next.

use anyhow::{Context, Result};
use chancery_desk::Keyed;
use chancery_game::Variant;
use chancery_office::{Account, Office};
use chancery_records::{Subject, System, Terms};
use chancery_zine::{Article, Extra, Posting, Settings};
use jiff::Timestamp;

use crate::printer::PRINTER;

const NAME: &str = "The Night Courier";

const SETTINGS: [(&str, &str); 7] = [
    ("editor", "Owl"),
    ("motto", "All the stabs that are fit to print"),
    (
        "colophon",
        "This is a sample. Its players are animals, and a program wrote their orders.",
    ),
    ("currency", "£"),
    ("price", "0.60"),
    ("game-fee", "2.00"),
    ("deposit", "3.00"),
];

pub struct Editor<'a> {
    pub office: &'a Office,
    pub now: Timestamp,
}

impl Editor<'_> {
    pub fn found(&self, account: &Account, games: &[&str]) -> Result<()> {
        let Self { office, now } = *self;
        let settings = SETTINGS
            .iter()
            .try_fold(Settings::default(), |it, set| it.with(set.0, set.1))?;
        office.create_zine(NAME, settings)?;
        office.set_editor(NAME, account, true)?;
        let standbys = vec!["Wren".parse()?, "Vole".parse()?];
        office.edit_zine(NAME, now, |it| it.list_standbys(standbys))?;
        let (list, buyer) = (include_bytes!("zine/subscribers.csv"), "Heron".parse()?);
        let posting = Posting {
            kind: "subscription".to_owned(),
            issues: Some(10),
            is_paid: true,
            ..Posting::default()
        };
        office.edit_books(NAME, now, |books, zine, date| {
            books.import(list, false, date)?;
            books.post(&buyer, &posting, zine, date)
        })?;
        self.carry(games)
    }

    pub fn carry(&self, games: &[&str]) -> Result<()> {
        for game in games {
            self.office.carry(NAME, game, self.now)?;
        }
        Ok(())
    }

    fn write(&self, text: &str, author: &str, article: Article) -> Result<()> {
        let article = Article {
            title: Article::heading_of(text)
                .context("it has no title")?
                .to_owned(),
            author: Some(author.to_owned()),
            text: text.to_owned(),
            ..article
        };
        self.office.write_article(NAME, article, &[], self.now)?;
        Ok(())
    }

    pub fn publish_first_issue(&self) -> Result<()> {
        self.write(include_str!("zine/welcome.md"), "Owl", Article::default())?;
        let game = "Vienna".to_owned();
        self.office
            .edit_zine(NAME, self.now, |it| it.include(Extra::HouseRules { game }))?;
        self.office.publish(NAME, None, PRINTER, self.now)?;
        let unsent = self.office.unsent(NAME)?;
        Ok(self.office.mark_delivered(unsent.iter().map(|it| it.id))?)
    }

    pub fn draft_second_issue(&self) -> Result<()> {
        let letter = Article {
            is_letter: true,
            ..Article::default()
        };
        let column = Article {
            sub_zine: Some("The Sett".to_owned()),
            sub_editor: Some("Badger".to_owned()),
            ..Article::default()
        };
        self.write(
            include_str!("zine/cut-support.md"),
            "Owl",
            Article::default(),
        )?;
        self.write(include_str!("zine/letter.md"), "Stoat", letter)?;
        self.write(include_str!("zine/sett.md"), "Badger", column)?;
        let blowup = Variant::built_in("blowup").context("no such variant")?;
        self.office.edit_zine(NAME, self.now, |zine| {
            let vienna = zine.listing("Vienna")?;
            vienna.set_headline("Every treaty honoured, says everybody")?;
            vienna.set_commentary("A draw is proposed. Silence means *no*.")?;
            zine.listing("Geneva")?
                .set_headline("Five masks, and none has slipped")?;
            zine.listing("Trieste")?.set_headline("Peace breaks out")?;
            let subjects = [
                Subject::Bourse("Vienna".to_owned()),
                Subject::Ratings(Terms::new(System::Brobdingnag)),
            ];
            subjects
                .into_iter()
                .try_for_each(|it| zine.include(Extra::Records(it)))?;
            zine.include(Extra::rules_of(&blowup))
        })?;
        let (mover, address) = ("Otter".parse()?, [("address", "The New Holt\nUpper Weir")]);
        self.office.edit_books(NAME, self.now, |books, _, _| {
            books.enrol(&mover, &address).map(drop)
        })?;
        Ok(())
    }
}
