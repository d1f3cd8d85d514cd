//! Input past each limit is refused by name, under a cap on memory.
//!
//! Where the limit is one of size, the input never ends, so a reader that did not stop would fail.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::{Desk, Run};

const CAP_KIB: u32 = 400 << 10;
const HEAD: &str = "format = 1\nname = 'x'\ntitle = 'X'\nextends = 'standard'\n";

impl Desk {
    /// With a game called `g`, and a zine.
    fn at_work() -> Self {
        let desk = Self::new();
        desk.game("new g", "");
        assert_eq!(desk.run(&["zine", "new", "z"], "").code, 0);
        desk
    }

    fn capped(&self, command: &str, input: impl Iterator<Item = Vec<u8>> + Send) -> Run {
        let mut child = Command::new("sh")
            .args(["-c", &format!("ulimit -d {CAP_KIB} && exec \"$0\" \"$@\"")])
            .arg(env!("CARGO_BIN_EXE_chancery"))
            .args(command.split(' '))
            .current_dir(self.0.path())
            .env("CHANCERY_DATA", self.path("data"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || { input }.try_for_each(|it| stdin.write_all(&it)));
            Run::from(child.wait_with_output().unwrap())
        })
    }

    #[track_caller]
    fn refuses(&self, command: &str, input: impl Into<Vec<u8>>, limit: &str) {
        self.capped(command, std::iter::once(input.into()))
            .assert_names(limit);
    }
}

impl Run {
    #[track_caller]
    fn assert_names(&self, limit: &str) {
        let said = format!("{}{}", self.stdout, self.stderr);
        let shown: String = said.chars().take(1500).collect();
        assert!(
            self.code == 1 && said.contains(limit),
            "no “{limit}” in: {shown}"
        );
    }
}

fn code(number: usize) -> String {
    let letter = |place| char::from(b'A' + (number / 26_usize.pow(place) % 26) as u8);
    (0..4).map(letter).collect()
}

#[test]
fn the_cap_holds() {
    let grab = "exec dd if=/dev/zero of=/dev/null bs=500M count=1";
    let mut shell = Command::new("sh");
    let capped = shell.args(["-c", &format!("ulimit -d {CAP_KIB} && {grab}")]);
    assert!(!capped.output().unwrap().status.success());
}

#[test]
fn endless_input_is_refused() {
    let desk = Desk::at_work();
    for (command, limit) in [
        ("adjudicate", "1 MiB"),
        ("adjudicate --position - none.txt", "1 MiB"),
        ("audit", "1 MiB"),
        ("map - --out map.svg", "1 MiB"),
        ("rules compare", "1 MiB"),
        ("variant check", "1 MiB"),
        ("variant import", "1 MiB"),
        ("game adopt h -", "1 MiB"),
        ("game submit g France", "1 MiB"),
        ("game press add g France", "1 MiB"),
        ("game import", "128 MiB"),
        ("records import", "128 MiB"),
        ("zine article add", "1 MiB"),
        ("zine subscriber import", "4 MiB"),
    ] {
        let endless = std::iter::repeat("[0,0,0,0],".repeat(10_000).into_bytes());
        desk.capped(command, [b"[".to_vec()].into_iter().chain(endless))
            .assert_names(limit);
    }
}

#[test]
fn a_line_or_a_message_larger_than_the_cap_is_passed_over() {
    let desk = Desk::at_work();
    let huge = || std::iter::repeat_n(vec![b'x'; 1 << 20], 450);
    desk.capped("replay", huge()).assert_names("16 MiB");
    let head = b"From: crow@example.org\nSubject: Hello\n\n".to_vec();
    let run = desk.capped("mail receive", [head].into_iter().chain(huge()));
    assert_eq!(
        (run.code, run.stdout.contains("not for any game")),
        (0, true),
        "{}",
        run.stderr
    );
}

#[test]
fn a_large_import_needs_at_most_ten_times_its_file() {
    let (desk, room) = (Desk::at_work(), (CAP_KIB as usize) << 10);
    let many = |item: &str| item.repeat(room / 10 / item.len());
    let export = |log: String| {
        format!(r#"{{"chancery_game":1,"name":"h","checksum":"","variant":[],"log":[{log}0]}}"#)
    };
    desk.refuses("game import", export(many("{},")), "changed or damaged");
    desk.refuses(
        "game import",
        export(format!("[{}0],", many("0,"))),
        "too large",
    );
    let saved = format!(r#"{{"id":"h","rules":[{}""],"phases":[]}}"#, many(r#""","#));
    desk.refuses("game import", saved, "larger than any game");
}

#[test]
fn deep_nesting_is_refused() {
    let desk = Desk::at_work();
    let deep = "[".repeat(100_000);
    desk.refuses("game import", &*deep, "neither an export nor a saved game");
    let nested = format!("{deep}{}", "]".repeat(deep.len()));
    let export =
        format!(r#"{{"chancery_game":1,"name":"h","checksum":"","variant":[],"log":{nested}}}"#);
    desk.refuses("game import", export, "recursion limit");
    desk.refuses("replay", format!("{{\"id\": {deep}"), "recursion limit");
    desk.refuses("variant check", format!("{HEAD}about = {deep}"), "recurs");

    let submit = "game submit g France --strict";
    let (fall, order) = ("Fall 1901\n", "\nA Par H\n");
    let (ifs, ends) = ("IF I own Bel\n".repeat(2000), "ENDIF\n".repeat(2000));
    desk.refuses(submit, format!("{fall}{ifs}{order}{ends}"), "at most 8 IFs");
    let brackets = "(".repeat(20_000);
    desk.refuses(
        submit,
        format!("{fall}IF {brackets}I own Bel{order}"),
        "at most 8 deep",
    );
    let tests = " AND I own Bel".repeat(2000);
    desk.refuses(
        submit,
        format!("{fall}IF I own Bel{tests}{order}"),
        "at most 32 tests",
    );

    desk.file("ring.toml", &HEAD.replace("standard", "ring.toml"));
    desk.refuses("variant check ring.toml", "", "8 deep");
    for link in 0..40 {
        desk.file(&format!("{link}.map"), &format!("USE {}.map", link + 1));
    }
    desk.refuses("variant import 0.map", "", "32 files");
}

#[test]
fn too_large_a_board_or_picture_is_refused() {
    let desk = Desk::at_work();
    let space = |it| format!("spaces.{0} = {{ name = '{0}', kind = 'land' }}\n", code(it));
    let spaces = |count| HEAD.to_owned() + &String::from_iter((0..count).map(space));
    desk.refuses("variant check", spaces(15_000), "2000 spaces");
    desk.refuses(
        "variant check",
        spaces(1900) + "levels.count = 12",
        "2000 spaces",
    );
    desk.refuses("variant check", spaces(0) + "levels.count = 200", "12");
    let power = |it| {
        let key = code(it);
        format!("powers.{key} = {{ name = '{key}', adjective = '{key}n', letter = 'X' }}\n")
    };
    let powers = HEAD.to_owned() + &String::from_iter((0..10_000).map(power));
    desk.refuses("variant check", powers, "250 powers");

    // A GIF that claims to be 60,000 pixels each way.
    let gif = b"GIF89a\x60\xea\x60\xea\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x60\xea\x60\xea\0\x02\x02D\x01\0;";
    std::fs::write(desk.path("vast.gif"), gif).unwrap();
    desk.file("vast.md", "# Vast\n\n![](vast.gif)");
    desk.refuses("zine article add vast.md", "", "vast.gif");
}

#[test]
fn too_much_for_a_game_or_a_zine_is_refused() {
    let desk = Desk::at_work();
    let words = "Peace in our time. ".repeat(4000);
    for command in [
        "game submit g France",
        "game press add g France",
        "zine article add --title Peace",
    ] {
        desk.refuses(command, &*words, "64 KiB");
    }
    desk.refuses(
        "game letter g France --to Italy",
        &words[..10_001],
        "10000 characters",
    );
    let branches = "If I own Bel, A Par H\n".repeat(1500);
    desk.refuses(
        "game submit g France",
        format!("Fall 1901\n{branches}"),
        "1000",
    );
    desk.file("items.md", &"- item\n".repeat(9000));
    desk.capped(
        "zine article add items.md --title Items",
        std::iter::empty(),
    );
    desk.refuses("zine publish", "", "2000 paragraphs");
    let subscribers = String::from_iter((0..6000).map(|it| code(it) + "\n"));
    desk.refuses(
        "zine subscriber import",
        format!("name\n{subscribers}"),
        "5000 subscribers",
    );
}
