//! The daily backups, `chancery doctor`, and the address for a monitor.

use std::path::Path;

use chancery_office::Office;
use chancery_testkit::discord::eventually;
use jiff::{SignedDuration, Timestamp};

use crate::Desk;
use crate::serve::Server;

const NOW: &str = "2027-01-04T12:00:00Z";

fn with_a_game() -> (Desk, Office) {
    let desk = Desk::new();
    desk.game("new g --settings weekly --set start=at-once", "");
    let office = Office::open(Path::new(&desk.path("data"))).unwrap();
    (desk, office)
}

fn day(number: i64) -> Timestamp {
    NOW.parse::<Timestamp>().unwrap() + SignedDuration::from_hours(24 * number)
}

fn backups(desk: &Desk) -> Vec<String> {
    let files = std::fs::read_dir(desk.path("data/backups")).unwrap();
    let mut names =
        Vec::from_iter(files.map(|file| file.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// What `doctor` says on that day, on one line, and its exit status.
fn doctor(desk: &Desk, number: i64) -> (String, i32) {
    let run = desk.here(&["doctor", "--now", &day(number).to_string()], "");
    (
        Vec::from_iter(run.stdout.split_whitespace()).join(" "),
        run.code,
    )
}

#[track_caller]
fn assert_finds(desk: &Desk, number: i64, words: &str, code: i32) {
    let said = doctor(desk, number);
    assert!(said.0.contains(words) && said.1 == code, "{said:?}");
}

#[test]
fn a_running_site_backs_itself_up_and_the_copy_can_be_restored() {
    let (desk, _) = with_a_game();
    assert_finds(&desk, 0, "no daily backup yet", 0);
    let (server, copy) = (
        Server::start(&desk, NOW),
        desk.path("data/backups/daily-2027-01-04.db"),
    );
    eventually("the backup", || Path::new(&copy).exists().then_some(()));
    assert!(server.get("/health").starts_with("HTTP/1.0 200"));
    assert_finds(&desk, 0, "on the same disk", 0);
    assert_finds(
        &desk,
        2,
        "FAULT The last daily backup is from 4 January 2027",
        1,
    );
    assert!(
        Desk::new()
            .says(&["restore", &copy], "")
            .contains("g is paused")
    );
}

#[test]
fn old_backups_are_thinned_and_other_files_are_left() {
    let (desk, office) = with_a_game();
    office.back_up_daily(day(0)).unwrap();
    let others = ["daily-20250101.db", "daily-2025-01-01.db.keep", "mine.db"].map(str::to_owned);
    let old = (1..500).map(|ago| day(-ago).strftime("daily-%F.db").to_string());
    old.chain(others.clone())
        .for_each(|name| std::fs::write(desk.path(&format!("data/backups/{name}")), "").unwrap());
    office.back_up_daily(day(0)).unwrap();
    let months = [
        "02-28", "03-31", "04-30", "05-31", "06-30", "07-31", "08-31", "09-30", "10-31", "11-30",
    ];
    let old = months
        .iter()
        .chain(&["12-20", "12-27", "12-29", "12-30", "12-31"])
        .map(|date| format!("daily-2026-{date}.db"));
    let mut wanted = Vec::from_iter(
        old.chain((1..=4).map(|day| format!("daily-2027-01-0{day}.db")))
            .chain(others),
    );
    wanted.sort();
    assert_eq!(backups(&desk), wanted);

    office.back_up_daily(day(9000)).unwrap();
    assert!(backups(&desk).len() > 15);
}

#[test]
fn damaged_copies_never_take_the_place_of_a_sound_one() {
    let (desk, office) = with_a_game();
    office.back_up_daily(day(0)).unwrap();
    let database = rusqlite::Connection::open(desk.path("data/chancery.db")).unwrap();
    database
        .execute("DELETE FROM entries WHERE number = 1", [])
        .unwrap();
    (1..=20).for_each(|number| office.back_up_daily(day(number)).unwrap());
    let names = backups(&desk);
    assert!(
        names[0] == "daily-2027-01-04.db"
            && names[1..].iter().all(|name| name.ends_with(".damaged"))
            && names.len() < 12,
        "{names:?}"
    );
    assert_finds(&desk, 20, "24 January 2027 found damage", 1);
    let reply = Server::start(&desk, &day(20).to_string()).get("/health");
    assert!(
        reply.starts_with("HTTP/1.0 503") && reply.ends_with("stuck\n"),
        "{reply}"
    );
}

#[test]
fn a_backup_that_fails_is_told_until_one_succeeds() {
    let (desk, office) = with_a_game();
    std::fs::write(desk.path("data/backups"), "").unwrap();
    office.back_up_daily(day(0)).unwrap_err();
    std::fs::remove_file(desk.path("data/backups")).unwrap();
    assert_finds(&desk, 0, "The last backup failed", 1);
    office.back_up_daily(day(0)).unwrap();
    assert_finds(&desk, 0, "Nothing is stuck", 0);
    Desk::new().says(
        &["restore", &desk.path("data/backups/daily-2027-01-04.db")],
        "",
    );
}

#[test]
fn the_doctor_finds_what_is_stuck() {
    let (desk, office) = with_a_game();
    assert_finds(&desk, 30, "1 game is behind the clock", 1);
    let database = rusqlite::Connection::open(desk.path("data/chancery.db")).unwrap();
    database
        .execute(
            "INSERT INTO post (name, value) VALUES ('heard', ?)",
            [day(0).as_second()],
        )
        .unwrap();
    assert_finds(&desk, 0, "Nothing is stuck", 0);
    assert_finds(
        &desk,
        1,
        "The mailbox has not been read since Monday 4 January",
        1,
    );
    office
        .answer_stranger(
            &"a@example.org".parse().unwrap(),
            chancery_office::Answer::default(),
            day(0),
        )
        .unwrap();
    let queued = office
        .next_to_send(chancery_office::Channel::Mail, day(0))
        .unwrap()
        .unwrap();
    office.put_back(queued, "the server is down").unwrap();
    assert_finds(&desk, 1, "1 e-mail is still waiting", 1);
    database
        .execute("UPDATE games SET trouble = 'it is torn'", [])
        .unwrap();
    assert_finds(&desk, 0, "1 game is damaged", 1);
}
