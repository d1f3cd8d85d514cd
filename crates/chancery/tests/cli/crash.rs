//! The process is killed at random moments, and the game must come through whole.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use chancery_office::{Action, Office, PassedOn, Zone};
use chancery_testkit::{Dice, Operator};

use crate::Desk;

/// Whether the command printed its answer before it was killed.
fn run_for(desk: &Desk, args: &[&str], input: &str, life: Duration) -> bool {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chancery"));
    command
        .args(["--data", &desk.path("data"), "game"])
        .args(args);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // `judge` may be over before it could read anything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    std::thread::sleep(life);
    child.kill().unwrap();
    !child.wait_with_output().unwrap().stdout.is_empty()
}

#[test]
fn two_hundred_kills_lose_no_acknowledged_order_and_halve_no_season() {
    let (desk, dice) = (Desk::new(), &mut Dice::new(200));
    desk.game("new g --player France=Fay", "");
    desk.game("notices g --done", "");
    let mut answered = [0; 2];
    let mut spans = [Duration::from_millis(20); 2];
    for kill in 0..200 {
        let (kind, text) = (kill % 2, format!("A Par H\nMessage number {kill}"));
        let args = &[["submit", "g", "France"], ["judge", "g", "--force"]][kind];
        let open = || Office::open(desk.path("data").as_ref()).unwrap();
        let before = open().operated("g").desk;
        let life = spans[kind] * (50 + dice.below(100)) as u32 / 100;
        let acknowledged = run_for(&desk, args, &text, life);
        // The kills close in on the moment of the commit, however fast the machine is.
        spans[kind] = spans[kind] * if acknowledged { 9 } else { 11 } / 10;
        answered[kind] += usize::from(acknowledged);

        let office = open();
        let game = office.operated("g");
        let (after, has_grown) = (&game.desk, game.desk.log_length() > before.log_length());
        assert!(!acknowledged || has_grown, "kill {kill}");
        match (has_grown, kind) {
            (false, _) => assert_eq!(after.state(), before.state()),
            (true, 0) => assert_eq!(
                game.sent_orders(None)
                    .unwrap()
                    .next()
                    .unwrap()
                    .unwrap()
                    .text,
                text
            ),
            (true, _) => assert!(
                after.reports().last().unwrap().published == after.log_length() - 1
                    && after.phase() > before.phase()
            ),
        }
        assert_eq!(
            game.waiting_mail(&Zone::UTC).unwrap().is_empty(),
            !has_grown,
            "kill {kill}"
        );
        game.execute(Action::MarkPassedOn(PassedOn::ALL)).unwrap();
    }
    assert_eq!(desk.run(&["verify"], "").code, 0);
    assert!(
        answered.iter().all(|it| (10..=90).contains(it)),
        "{answered:?}"
    );
}
