//! Nothing that the command does to its files loses a game, or shows it to others.

use crate::{Desk, Run, chancery_in};

impl Desk {
    /// Runs in its own folder, where relative paths lead.
    pub fn here(&self, words: &[&str], input: &str) -> Run {
        chancery_in(self.0.path(), words, input.as_bytes())
    }

    #[track_caller]
    pub fn says(&self, words: &[&str], input: &str) -> String {
        let run = self.here(words, input);
        assert_eq!(run.code, 0, "{words:?}: {}{}", run.stdout, run.stderr);
        run.stdout
    }

    fn with_a_weekly_game() -> Self {
        let desk = Self::new();
        desk.game("new g --settings weekly --set start=at-once", "");
        desk
    }
}

#[test]
fn nothing_is_written_over_a_database() {
    let desk = Desk::with_a_weekly_game();
    desk.says(&["backup", "copy.db"], "");
    for out in [
        "data/chancery.db",
        "data/chancery.db-wal",
        "data/mail.toml",
        "copy.db",
    ] {
        desk.here(&["game", "export", "g", "--out", out], "")
            .assert_refused(1, "holds stored games");
    }
    desk.says(&["verify"], "");
}

#[cfg(unix)]
#[test]
fn exports_and_positions_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::with_a_weekly_game();
    desk.file("export.json", "An older one, which all could read");
    desk.says(&["game", "export", "g", "--out", "export.json"], "");
    desk.says(
        &["adjudicate", "--save", "position.json"],
        "Spring 1901\nFrance: A Par - Bur",
    );
    for name in ["export.json", "position.json"] {
        assert_eq!(
            std::fs::metadata(desk.path(name))
                .unwrap()
                .permissions()
                .mode()
                & 0o077,
            0,
            "{name}"
        );
    }
}

#[test]
fn a_players_escapes_do_not_reach_the_terminal() {
    let desk = Desk::with_a_weekly_game();
    desk.game(
        "submit g France",
        "A Par - Bur\n\u{1b}]0;title\u{7}\u{9b}2J",
    );
    let history = desk.game("orders g --history", "");
    assert!(history.contains("A Par - Bur") && !history.contains(['\u{1b}', '\u{7}', '\u{9b}']));
}

#[test]
fn an_emptied_or_damaged_database_passes_for_nothing() {
    let desk = Desk::with_a_weekly_game();
    desk.sql("DELETE FROM entries WHERE number = 1");
    desk.here(&["backup", "copy.db"], "")
        .assert_refused(1, "copy.db.damaged");
    assert!(!std::fs::exists(desk.path("copy.db")).unwrap());
    desk.file("data/chancery.db", "");
    for command in [&["verify"][..], &["backup"], &["game", "new", "h"]] {
        desk.here(command, "").assert_refused(1, "has been emptied");
    }
    let mail = "From: ann@example.org\nSubject: Orders\n\nA Par H";
    desk.here(&["mail", "receive"], mail)
        .assert_refused(75, "has been emptied");
}

#[test]
fn a_restored_game_has_its_mail_and_waits_for_its_gamesmaster() {
    let (old, new) = (Desk::with_a_weekly_game(), Desk::new());
    old.file("data/mail.toml", "from = 'games@example.org'\n");
    old.sql("INSERT INTO post VALUES ('heard', 0)");
    old.says(&["backup", "copy.db"], "");
    assert!(
        new.says(&["restore", &old.path("copy.db")], "")
            .contains("g is paused")
    );
    assert_eq!(
        std::fs::read_to_string(new.path("data/mail.toml")).unwrap(),
        "from = 'games@example.org'\n"
    );
    new.game("tick --now 2027-06-01T00:00:00Z", "");
    let game = new.json("show g");
    assert!(
        game["phase"] == "S1901M"
            && game["waiting"]
                .as_str()
                .unwrap()
                .contains("restored from a backup")
    );
    new.game("resume g", "");
    new.game("tick --now 2027-06-01T00:00:00Z", "");
    assert!(
        new.json("show g")["deadline"]
            .as_str()
            .unwrap()
            .starts_with("2027-06")
    );
}

#[test]
fn one_tick_of_a_wrong_clock_is_undone_by_the_next() {
    let desk = Desk::with_a_weekly_game();
    let deadline = || desk.json("show g")["deadline"].clone();
    let right = deadline();
    desk.game("tick --now 2028-01-04T12:00:00Z", "");
    assert_ne!(deadline(), right);
    desk.game("tick", "");
    assert_eq!(deadline(), right);
}

#[test]
fn a_zone_is_known_whatever_the_system_has() {
    let desk = Desk::new();
    desk.game("new g --set time-zone=US/Eastern", "");
    std::fs::create_dir_all(desk.path("zones")).unwrap();
    desk.file("zones/UTC", "TZif");
    let mut show = std::process::Command::new(env!("CARGO_BIN_EXE_chancery"));
    show.args(["game", "show", "g", "--data", &desk.path("data")])
        .env("TZDIR", desk.path("zones"));
    assert!(show.output().unwrap().status.success());
}
