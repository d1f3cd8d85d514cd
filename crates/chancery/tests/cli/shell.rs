//! `chancery completions` and `man-pages`

use crate::{Desk, chancery};

#[test]
fn each_shell_gets_a_script_that_knows_the_deepest_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = chancery(&["completions", shell], "");
        assert!(
            run.code == 0 && run.stdout.contains("strike-miss"),
            "{shell}"
        );
    }
    chancery(&["completions", "cmd"], "").assert_refused(2, "possible values");
}

#[test]
fn each_command_gets_a_page() {
    let desk = Desk::new();
    assert_eq!(
        chancery(&["man-pages", "--out", &desk.path("man")], "").code,
        0
    );
    let page = std::fs::read_to_string(desk.path("man/chancery-game-submit.1")).unwrap();
    assert!(page.contains("perpetual"));
    let file = desk.file("file", "");
    chancery(&["man-pages", "--out", &file], "").assert_refused(1, "cannot write to");
}
