//! An import destroys nothing, and an editor's mistakes can be mended.

use crate::Desk;

impl Desk {
    /// The words of `command` are separated by spaces, or if it has any by bars.
    #[track_caller]
    fn told(&self, command: &str, input: &str) -> String {
        self.says(
            &Vec::from_iter(command.split(if command.contains('|') { '|' } else { ' ' })),
            input,
        )
    }

    fn with_readers() -> Self {
        let desk = Self::new();
        desk.told("zine new Courier --set price=1", "");
        desk.told("zine subscriber import", READERS);
        desk
    }

    fn reader(&self, name: &str) -> (String, String) {
        let account = self
            .run(&["zine", "ledger", name, "--format", "json"], "")
            .json();
        (
            account["code"].as_str().unwrap().to_owned(),
            account["balance"].to_string().replace('"', ""),
        )
    }

    #[cfg(feature = "pdf")]
    fn issue(&self, number: &str) -> String {
        self.told(&format!("zine build --number {number} --out issue"), "");
        std::fs::read_to_string(self.path("issue/issue.txt")).unwrap()
    }
}

const READERS: &str = "name,code,address,balance\nAnn,S-3,1 Old Road,0\nBo,S-9,,0\n";

#[test]
fn a_sheet_that_is_imported_again_only_adds() {
    let desk = Desk::with_readers();
    desk.told("zine enter Ann payment 5 --issues 5", "");
    desk.told("zine enter Ann payment 2", "");
    let again = format!("{READERS}Cy,T,,0");
    let said = desk.told("zine subscriber import", &again);
    assert!(
        said.starts_with("1 added")
            && said.contains("Ann: code “S-8” becomes “S-3”; balance “2.00” becomes “0.00”."),
        "{said}"
    );
    assert_eq!(desk.reader("Ann"), ("S-8".into(), "2.00".into()));
    desk.told("zine subscriber import --yes", &again);
    assert_eq!(desk.reader("Ann"), ("S-3".into(), "0.00".into()));
}

#[test]
fn an_entry_is_reversed_whole() {
    let desk = Desk::with_readers();
    let (before, totals) = (desk.reader("Ann"), desk.told("zine ledger", ""));
    desk.told("zine enter Ann subscription --issues 10 --paid", "");
    desk.told("zine enter Ann extension --issues 2", "");
    desk.told("zine reverse Ann 1", "");
    assert_eq!(desk.reader("Ann").0, "S-5");
    desk.told("zine reverse Ann 3", "");
    assert_eq!(
        (desk.reader("Ann"), desk.told("zine ledger", "")),
        (before, totals)
    );
    desk.run(&["zine", "reverse", "Ann", "2"], "")
        .assert_refused(1, "no entry numbered 2");
}

#[cfg(feature = "pdf")]
#[test]
fn an_issue_is_proofed_published_and_mended() {
    let desk = Desk::with_readers();
    desk.run(&["zine", "publish", "--number", "1"], "")
        .assert_refused(1, "no article");
    desk.game("new Ghent", "");
    desk.told("zine carry Ghent", "");
    desk.game("submit Ghent France", "A Par - Bur");
    desk.game("judge Ghent", "");
    desk.told("zine article add", "# Libel\nA shocking claim.");
    let labels = |flag: &str| {
        desk.told(&format!("zine labels --out labels.csv{flag}"), "");
        std::fs::read_to_string(desk.path("labels.csv")).unwrap()
    };
    assert!(labels(" --draft").contains("1 Old Road"));
    assert!(
        desk.run(&["zine", "publish"], "")
            .stderr
            .contains("no copy can go to Bo")
    );
    desk.told("zine|subscriber|set|Ann|--address|2 New Road", "");
    assert!(labels("").contains("2 New Road"));

    desk.told("zine article withdraw 1 libel", "");
    desk.told(
        "game correct Ghent --reason Misread --orders -",
        "France: A Par - Pic",
    );
    desk.told("zine rename Herald", "");
    let issue = Vec::from_iter(desk.issue("1").split_whitespace()).join(" ");
    assert!(
        !issue.to_lowercase().contains("libel")
            && !issue.contains("shocking")
            && issue.contains("has withdrawn"),
        "{issue}"
    );
    assert!(issue.contains("Spring 1901: Misread."), "{issue}");
    assert!(!desk.told("zine show Herald", "").contains("Libel"));
}

const HEAD: &str = "game,zine,power,player,centers,result\n";

#[test]
fn results_change_a_game_only_by_a_yes_and_keep_its_other_powers() {
    let desk = Desk::new();
    desk.told(
        "records import",
        &format!("{HEAD}Alpha,One,Italy,Ann,18,win\nAlpha,One,France,Bo,16,survived"),
    );
    let before = desk.told("records show Alpha", "");
    desk.told(
        "records import --yes",
        &format!("{HEAD}Alpha,Two,Italy,Cy,18,win"),
    );
    assert!(desk.told("records|show|Alpha (Two)", "").contains("Cy"));
    let row = format!("{HEAD}Alpha,One,France,Di,16,survived");
    assert!(
        desk.told("records import", &row)
            .contains("“Bo survived with 16” becomes “Di survived with 16”")
    );
    assert_eq!(desk.told("records show Alpha", ""), before);
    desk.told("records import --yes", &row);
    assert_eq!(
        desk.told("records show Alpha", ""),
        before.replace("Bo", "Di")
    );
    desk.run(&["records", "player", "Bo"], "")
        .assert_refused(1, "no player");
    assert!(desk.told("records player di", "").contains("Alpha"));
}

#[test]
fn a_tournament_overwrites_no_result() {
    let desk = Desk::new();
    desk.told(
        "records import",
        &format!("{HEAD}Open R2 B1,One,Italy,Zed,18,win"),
    );
    desk.told("records tournament new Open", "");
    desk.told("records tournament enter Open A B C D E F G", "");
    desk.told("records tournament seed Open", "");
    let result = |text, more: &[&str]| {
        desk.run(
            &[
                &["records", "tournament", "result", "Open", "1", "1", text],
                more,
            ]
            .concat(),
            "",
        )
    };
    let [first, second] = [
        "A 10, E 4, F 4, G 4, I 4, R 4, T 4",
        "A 4, E 10, F 4, G 4, I 4, R 4, T 4",
    ];
    assert_eq!([result(first, &[]).code, result(first, &[]).code], [0, 0]);
    result(second, &[]).assert_refused(1, "has a result already");
    assert_eq!(result(second, &["--yes"]).code, 0);
    desk.run(&["records", "tournament", "seed", "Open"], "")
        .assert_refused(1, "already a game on record");
}

#[test]
fn a_poll_is_sealed_at_its_deadline_and_can_be_closed_or_deleted() {
    let desk = Desk::new();
    for name in ["One", "Two"] {
        desk.told(
            &format!("records poll new {name} --kind ranked --deadline 2027-02-01"),
            "",
        );
        assert!(
            desk.told(&format!("records poll vote {name} Ann"), "1 Heron")
                .ends_with("1. Heron\n")
        );
    }
    assert!(desk.told("records poll close One", "").contains("Heron"));
    desk.game("tick --now 2027-02-02T00:00:00Z", "");
    let database = rusqlite::Connection::open(desk.path("data/chancery.db")).unwrap();
    assert!(
        !database
            .prepare("SELECT 1 FROM contests WHERE contest LIKE '%unsealed%'")
            .unwrap()
            .exists([])
            .unwrap()
    );
    desk.told("records poll delete Two", "");
    assert!(!desk.told("records poll list", "").contains("Two"));
}
