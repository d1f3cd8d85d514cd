use serde_json::json;

use crate::{Desk, chancery};

const CRAWL: &str = "Spring 1901\nFrance: F Spa/nc - Por, F Por - Spa/sc";

fn crawls(args: &[&str]) -> bool {
    let step = chancery(&[&["adjudicate", "--format", "json"], args].concat(), CRAWL).json();
    step["units"]["FRANCE"] == json!(["F POR", "F SPA/SC"])
}

#[test]
fn rules_come_from_a_preset_a_flag_or_a_file() {
    assert!(!crawls(&[]));
    assert!(crawls(&["--rules", "liaisons-1971"]));
    assert!(crawls(&["--rule", "coastal-crawl=allowed"]));
    assert!(crawls(&["--rules", "examples/house-rules.toml"]));
    assert!(!crawls(&[
        "--rule",
        "coastal-crawl=forbidden",
        "--rules",
        "liaisons-1971"
    ]));
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    let run = |args: &[&str]| chancery(&[&["adjudicate"], args].concat(), CRAWL);
    run(&["--rules", "1972"]).assert_refused(1, "modern, 2023, 2000");
    run(&["--rule", "coastal-craw=allowed"]).assert_refused(2, "did you mean `coastal-crawl`");
    run(&["--rule", "coastal-crawl=yes"]).assert_refused(2, "forbidden, allowed");
    let desk = Desk::new();
    let file = desk.file("mine.toml", "based-on = 1971\nvictory = 'most'\n");
    run(&["--rules", &file]).assert_refused(1, "centers, units, unit-majority");
    run(&["--rules", &file]).assert_refused(1, "mine.toml:2:11");
}

#[test]
fn the_list_has_every_preset_and_option() {
    let list = chancery(&["rules", "list", "--format", "json"], "").json();
    let count = |key: &str| list[key].as_array().unwrap().len();
    assert_eq!((count("presets"), count("options")), (10, 18));
    for preset in list["presets"].as_array().unwrap() {
        let page = chancery(&["rules", "show", preset["name"].as_str().unwrap()], "");
        assert_eq!(
            page.stdout.matches("Result:").count(),
            18,
            "{}",
            page.stderr
        );
    }
}

#[test]
fn a_gamesmasters_page() {
    insta::assert_snapshot!(chancery(&["rules", "show", "examples/house-rules.toml"], "").stdout);
}

#[test]
fn presets_that_agree_say_so() {
    let run = chancery(&["rules", "compare"], "Spring 1901\nFrance: A Par - Bur");
    assert_eq!(run.stdout, "Every preset gives the same result.\n");
}
