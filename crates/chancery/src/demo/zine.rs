//! The sample zine: one issue that is out, and the draft of the next.

use anyhow::{Context, Result};
use chancery_game::Variant;
use chancery_office::{Caller, Edit, Keyed, Office, ZineAction};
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
    fn execute(&self, action: ZineAction) -> Result<()> {
        self.office
            .execute_on_zine(&Caller::Operator, NAME, action, self.now)?;
        Ok(())
    }

    pub fn found(&self, by: &Caller, games: &[&str]) -> Result<()> {
        let settings = SETTINGS
            .iter()
            .try_fold(Settings::default(), |settings, set| {
                settings.with(set.0, set.1)
            })?;
        self.office.create_zine(by, NAME, settings)?;
        self.execute(ZineAction::ListStandbys(vec![
            "Wren".parse()?,
            "Vole".parse()?,
        ]))?;
        let (list, buyer) = (include_bytes!("zine/subscribers.csv"), "Heron".parse()?);
        let posting = Posting {
            kind: "subscription".to_owned(),
            issues: Some(10),
            is_paid: true,
            ..Posting::default()
        };
        self.execute(ZineAction::ImportSubscribers {
            file: list.to_vec(),
            may_change: false,
        })?;
        self.execute(ZineAction::Enter {
            name: buyer,
            posting,
        })?;
        self.carry(games)
    }

    pub fn carry(&self, games: &[&str]) -> Result<()> {
        for game in games {
            self.execute(ZineAction::Carry {
                game: (*game).to_owned(),
                fee: None,
                deposit: None,
            })?;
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
        self.execute(ZineAction::WriteArticle {
            article,
            pictures: Vec::new(),
            uploads: Vec::new(),
        })
    }

    pub fn publish_first_issue(&self) -> Result<()> {
        self.write(include_str!("zine/welcome.md"), "Owl", Article::default())?;
        let game = "Vienna".to_owned();
        self.execute(ZineAction::Include(Extra::HouseRules { game }))?;
        self.execute(ZineAction::Publish {
            number: None,
            printer: PRINTER,
        })?;
        self.execute(ZineAction::MarkPassedOn(i64::MAX))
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
        let remarks = [
            (
                "Vienna",
                "Every treaty honoured, says everybody",
                "A draw is proposed. Silence means *no*.",
            ),
            ("Geneva", "Five masks, and none has slipped", ""),
            ("Trieste", "Peace breaks out", ""),
        ];
        for (game, headline, commentary) in remarks {
            let [headline, commentary] = [headline, commentary].map(|text| Some(text.to_owned()));
            self.execute(ZineAction::Remark {
                game: game.to_owned(),
                headline,
                commentary,
            })?;
        }
        let records = [
            Subject::Bourse("Vienna".to_owned()),
            Subject::Ratings(Terms::new(System::Brobdingnag)),
        ]
        .map(Extra::Records);
        records
            .into_iter()
            .chain([Extra::rules_of(&blowup)])
            .try_for_each(|extra| self.execute(ZineAction::Include(extra)))?;
        let edits = Edit::all(&[("address", "The New Holt\nUpper Weir")]);
        self.execute(ZineAction::EditSubscriber {
            name: "Otter".parse()?,
            new_name: None,
            edits,
        })
    }
}
