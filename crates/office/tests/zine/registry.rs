//! The desk's games in the registry, their numbers, and results from elsewhere.

use chancery_desk::{Command, Motion};
use chancery_game::Variant;
use chancery_office::RecordsAction::*;
use chancery_office::{OfficeError, ZineAction};
use chancery_records::{Block, Kind, Results, Subject, System, Terms, export};
use chancery_testkit::Operator;
use chancery_zine::Extra;

use crate::{PLAYERS, SPRING, Shop, check, person};

impl Shop {
    pub fn show(&self, subject: Subject) -> String {
        self.office.document(&subject, self.now()).unwrap().plain()
    }

    fn import_results(&self, rows: &str) -> Result<String, OfficeError> {
        let file = format!("game,power,player,centers,result,orphaned\n{rows}");
        let records = Results::read(file.as_bytes(), None).unwrap().records;
        Ok(self
            .keep(ImportResults {
                records,
                may_change: true,
            })?
            .imported
            .words())
    }

    fn concede_to_france(&self) {
        let power = Variant::standard().power("France").unwrap();
        self.decree(Command::Propose {
            power,
            motion: Motion::Concession(power),
        });
        for power in Variant::standard().board().played_powers() {
            self.decree(Command::Vote {
                power,
                number: 1,
                yes: true,
            });
        }
    }
}

fn with_block() -> Shop {
    let shop = Shop::new("");
    shop.keep(HoldBlock {
        block: Block::new("KA-KC", Kind::Boardman, None).unwrap(),
        is_held: true,
    })
    .unwrap();
    shop
}

#[test]
fn a_game_enters_by_itself_and_is_rated_when_it_ends() {
    let shop = with_block();
    shop.open("Vienna", "standard", "", &PLAYERS);
    shop.play(SPRING);
    check(
        &shop.show(Subject::Games(Default::default())),
        &["2027KA (local) Vienna The Courier playing F1901"],
    );
    check(
        &shop.show(Subject::Ratings(Terms::new(System::Brobdingnag))),
        &["From 0 games"],
    );
    let power = Variant::standard().power("Turkey").unwrap();
    shop.decree(Command::Seat {
        power,
        person: person("Wren"),
    });
    shop.play("France: A Mar - Spa");
    shop.concede_to_france();
    let record = shop.show(Subject::Game("2027KA".to_owned()));
    check(
        &record,
        &[
            "won F1901, France. It ended 2027-01-04.",
            "Tom from S1901 to F1901",
            "Wren from F1901",
            "France 4",
        ],
    );
    shop.edit(ZineAction::Include(Extra::Records(Subject::Ratings(
        Terms::new(System::Calhamer),
    ))));
    check(
        &shop.publish(),
        &[
            "2027KA (local) · Standard",
            "Calhamer point count",
            "1 Fay 1 1.00 1",
        ],
    );

    let exported = Results::read(&export(&shop.office.registry().unwrap().records), None).unwrap();
    assert_eq!(
        shop.keep(ImportResults {
            records: exported.records,
            may_change: true
        })
        .unwrap()
        .imported
        .kept,
        1
    );
}

#[test]
fn an_anonymous_game_enters_only_once_it_ends() {
    let shop = with_block();
    shop.open("Vienna", "standard", "anonymous=yes", &PLAYERS);
    shop.play(SPRING);
    assert_eq!(shop.office.registry().unwrap().records, []);
    shop.concede_to_france();
    check(
        &shop.show(Subject::Player("fay".to_owned())),
        &["2027KA (local) Vienna France won"],
    );
}

#[test]
fn no_number_is_issued_twice() {
    let (shop, started) = (with_block(), [("started".to_owned(), "2027".to_owned())]);
    let title = |action| {
        shop.keep(action)
            .map(|outcome| outcome.record.unwrap().title())
            .map_err(|error| error.to_string())
    };
    let number = |game: &str, code: Option<&str>| {
        title(IssueNumber {
            game: game.to_owned(),
            code: code.map(str::to_owned),
        })
    };
    let issue = |name: &str| {
        shop.keep(AddGame {
            name: name.to_owned(),
            fields: started.to_vec(),
        })
        .unwrap();
        number(name, None)
    };
    shop.import_results("2027KB,Italy,Ann,18,win").unwrap();
    assert_eq!(issue("MD-1").unwrap(), "2027KA (local) MD-1");
    shop.keep(RemoveGame("2027KA".to_owned())).unwrap();
    assert_eq!(issue("MD-2").unwrap(), "2027KC (local) MD-2");
    assert_eq!(
        issue("MD-3").unwrap_err(),
        "this registry has no Boardman letters left for 2027; give it a new block of letters"
    );
    let accept = |number: &str| {
        title(AcceptNumber {
            game: "MD-3".to_owned(),
            number: number.parse().unwrap(),
        })
    };
    assert_eq!(
        accept("2027KB").unwrap_err(),
        "2027KB has already been given to another game"
    );
    assert_eq!(accept("2027F").unwrap(), "2027F MD-3");

    shop.keep(HoldBlock {
        block: Block::new("KA", Kind::Miller, None).unwrap(),
        is_held: true,
    })
    .unwrap();
    shop.open("Mines", "blowup", "", &[]);
    assert!(number("Mines", None).is_err());
    assert_eq!(
        number("Mines", Some("rb")).unwrap(),
        "2027KArb (local) Mines"
    );
}

#[test]
fn importing_twice_adds_nothing_and_a_failed_import_changes_nothing() {
    let (shop, rows) = (
        Shop::new(""),
        "1969Hcd,Italy,Ann,18,win\n1981AQ,Italy,Bo,7,playing",
    );
    assert_eq!(
        shop.import_results(rows).unwrap(),
        "2 games added, 0 changed, and 0 as they were."
    );
    assert_eq!(
        shop.import_results(rows).unwrap(),
        "0 games added, 0 changed, and 2 as they were."
    );
    let before = shop.office.registry().unwrap().records;
    assert!(
        shop.import_results("1981AQ,Italy,Bo,18,win\nNew,Italy,Bo,18,win\n1969Hab,Italy,Cy,18,win")
            .is_err()
    );
    assert_eq!(shop.office.registry().unwrap().records, before);
    assert_eq!(
        shop.import_results("1981AQ,Italy,Bo,18,win").unwrap(),
        "0 games added, 1 changed, and 0 as they were."
    );
}

#[test]
fn an_orphan_goes_on_with_its_record_and_a_finished_game_keeps_its_own() {
    let shop = Shop::new("");
    shop.import_results("1981AQ,Italy,Bo,7,playing,yes\n1965C,Germany,Ann,18,win")
        .unwrap();
    check(
        &shop.show(Subject::Games(Default::default())),
        &["1981AQ orphaned"],
    );
    shop.open("1981AQ", "standard", "", &PLAYERS);
    shop.open("1965C", "standard", "", &PLAYERS);
    let games = shop.show(Subject::Games(Default::default()));
    check(
        &games,
        &[
            "1965C won, Germany",
            "1981AQ The Courier playing",
            "1965C (no. 2 here)",
            "!orphaned",
        ],
    );
}

#[test]
fn a_tournament_takes_its_results_from_the_desk() {
    let shop = Shop::new("");
    let mut tournament = chancery_records::Tournament::new("Cup", System::DrawSize, 1).unwrap();
    PLAYERS
        .iter()
        .for_each(|player| tournament.enter(player).unwrap());
    shop.keep(StartTournament(tournament)).unwrap();
    let settings = crate::changed(chancery_desk::Settings::default(), "last-year=1901");
    shop.keep(SeedRound {
        tournament: "cup".to_owned(),
        settings: Some(Box::new(settings.clone())),
        rounds: None,
    })
    .unwrap();
    let unseed = || {
        shop.keep(UnseedRound {
            tournament: "Cup".to_owned(),
            rounds: Some(1),
        })
    };
    unseed().unwrap();
    assert_eq!(
        shop.office
            .contest::<chancery_records::Tournament>("Cup")
            .unwrap()
            .rounds(),
        0
    );
    assert!(shop.office.game_names().unwrap().is_empty());
    shop.keep(SeedRound {
        tournament: "cup".to_owned(),
        settings: Some(Box::new(settings.clone())),
        rounds: None,
    })
    .unwrap();
    for _ in 0..2 {
        let judge = Command::Judge { force: true };
        shop.office.act("Cup R1 B1", judge, shop.now()).unwrap();
        assert!(unseed().is_err());
    }
    check(
        &shop.show(Subject::Tournament("Cup".to_owned())),
        &["1 Ada 14.29 14.29", "1 Tom 14.29 14.29"],
    );
}
