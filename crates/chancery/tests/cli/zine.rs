//! `chancery zine`, with the real typesetter.

use std::process::Command;

use crate::{Desk, Run, chancery_in, root};

const BAIT: &str = "<b>#strike[x] $y$ *z* =1+1 Ωμέγα Жук</b>";

fn try_run(desk: &Desk, args: &[&str], input: &str) -> Run {
    chancery_in(desk.0.path(), args, input.as_bytes())
}

/// Its arguments are parted by `|`.
#[track_caller]
fn run(desk: &Desk, args: &str, input: &str) -> Run {
    let run = try_run(desk, &Vec::from_iter(args.split('|')), input);
    assert_eq!(run.code, 0, "{args}: {}", run.stderr);
    run
}

/// An adopted game, a first season with a missed turn, two starts and a variant's rules.
fn editors_job() -> Desk {
    let (desk, cases) = (Desk::new(), root().join("cases"));
    let all = std::fs::read_to_string(cases.join("zines.jsonl")).unwrap();
    let case = all
        .lines()
        .find(|line| line.contains("md2-1981aq"))
        .unwrap();
    let case: serde_json::Value = serde_json::from_str(case).unwrap();
    let position = serde_json::json!({ "phase": "F1906M", "units": case["units"], "centers": case["centers"] });
    desk.file("before.json", &position.to_string());
    let report = cases.join("reports/md2-1981aq.F1906M.txt");
    run(
        &desk,
        &format!(
            "game|adopt|1981AQ|{}|--position|before.json|--rules|1971",
            report.display()
        ),
        "",
    );
    run(
        &desk,
        &format!("game|new|MD-1|--player|Turkey=Tom|--player|France={BAIT}"),
        "",
    );
    run(&desk, "game|new|MD-2", "");
    run(&desk, "game|new|MD-3|--variant|woolworth-ii", "");
    run(
        &desk,
        "zine|new|Sample|--number|2|--set|deadline=2027-02-05|--set|hold-results=yes",
        "",
    );
    run(&desk, "zine|standbys|Wren", "");
    run(&desk, "zine|include|rules|blowup", "");
    run(
        &desk,
        &format!("zine|subscriber|add|{BAIT}|--address|1 Elm St|--address|Salem"),
        "",
    );
    run(&desk, "game|submit|MD-1|France", "A Par - Bur");
    run(&desk, "game|press|add|MD-1|France", BAIT);
    let judged = run(&desk, "game|judge|MD-1", "");
    assert_eq!(
        judged.stdout,
        "Spring 1901 is closed, and its results will come out in Sample.\n"
    );
    desk
}

fn check_issue(text: &str) {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    for part in [
        "1981AQ",
        "A Bur-Mun",
        "Turkey: NMR",
        "Wren is asked",
        "Woolworth II",
        "Mines stack",
        BAIT,
    ] {
        assert!(text.contains(part), "`{part}` is not in: {text}");
    }
    assert_eq!(text.matches("Friday 5 February 2027, 18:00 UTC").count(), 5);
}

#[test]
fn an_issue_is_built_and_published() {
    let desk = editors_job();
    let built = run(&desk, "zine|build|--out|draft", "");
    assert_eq!(
        built.stderr.is_empty(),
        cfg!(feature = "pdf"),
        "{}",
        built.stderr
    );
    run(&desk, "zine|publish|Sample|--out|issue", "");
    let read = |path| std::fs::read(desk.path(path)).unwrap_or_default();
    check_issue(&String::from_utf8(read("issue/issue.txt")).unwrap());
    assert_eq!(read("draft/index.html"), read("issue/index.html"));
    for pdf in ["draft/issue.pdf", "issue/issue.pdf", "issue/labels.pdf"] {
        assert_eq!(
            read(pdf).starts_with(b"%PDF"),
            cfg!(feature = "pdf"),
            "{pdf}"
        );
    }
    assert_eq!(
        run(&desk, "zine|publish|--format|json", "").json()["already_published"],
        true
    );
}

#[test]
#[ignore = "needs poppler's pdftotext"]
fn the_pdf_has_its_text_as_typed() {
    let desk = editors_job();
    let long = format!(
        "{} deep\n\n|a|b|\n|-|-|\n||\n\n-\n\n#\n\n{}",
        ">- ".repeat(20),
        "Word ".repeat(3000)
    );
    run(&desk, "zine|article|add|--title|Odd", &long);
    let text = |file: &str| {
        let output = Command::new("pdftotext")
            .args(["-raw", &desk.path(file), "-"])
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(
        run(&desk, "zine|build|--out|bw|--paper|letter|--ink|black", "").stderr,
        ""
    );
    assert_eq!(run(&desk, "zine|publish|--out|issue", "").stderr, "");
    for issue in [text("bw/issue.pdf"), text("issue/issue.pdf")] {
        check_issue(&issue);
        assert_eq!(issue.matches("Word").count(), 3000);
    }
    assert!(text("issue/labels.pdf").contains(&format!("{BAIT}\n1 Elm St\nSalem")));
}

#[test]
fn an_article_reaches_no_file_outside_its_folder() {
    let desk = Desk::new();
    run(&desk, "zine|new|Sample", "");
    run(&desk, "map|--out|secret.png|--width|100", "");
    std::fs::create_dir(desk.path("sent")).unwrap();
    let mut outside = vec!["../secret.png".to_owned(), desk.path("secret.png")];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.png", desk.path("sent/link.png")).unwrap();
        outside.push("link.png".to_owned());
    }
    for path in outside {
        let file = desk.file("sent/article.md", &format!("![]({path})"));
        try_run(&desk, &["zine", "article", "add", &file], "")
            .assert_refused(1, "is not in the article's folder");
    }
    desk.file("own.md", "![](secret.png)");
    assert_eq!(
        run(&desk, "zine|article|add|own.md", "").stdout,
        "“own” is article 1.\n"
    );
}

#[test]
fn a_zine_is_named_only_if_there_are_several() {
    let desk = Desk::new();
    try_run(&desk, &["zine", "show"], "").assert_refused(1, "there is no zine yet");
    run(&desk, "zine|new|Erehwon", "");
    run(&desk, "zine|show", "");
    run(&desk, "zine|new|Le Côté", "");
    try_run(&desk, &["zine", "show"], "").assert_refused(1, "--zine: erehwon, le-cote");
    run(&desk, "zine|set|number=5|--zine|le côté", "");
    assert_eq!(
        run(&desk, "zine|show|le-cote|--format|json", "").json()["draft"],
        5
    );
}

#[test]
fn the_demo_has_a_published_issue_and_a_full_draft() {
    let desk = Desk::new();
    run(&desk, "demo", "");
    assert_eq!(
        run(&desk, "zine|show|--format|json", "").json()["published"][0]["number"],
        1
    );
    run(&desk, "zine|build|--out|draft", "");
    let text = std::fs::read_to_string(desk.path("draft/issue.txt")).unwrap();
    for part in [
        "Number 2",
        "Vienna",
        "Woolworth II",
        "Game start",
        "End-game report",
        "Press\n",
        "[Picture]",
    ] {
        assert!(text.contains(part), "`{part}` is not in: {text}");
    }
}
