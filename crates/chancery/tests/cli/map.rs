use crate::{Desk, chancery};

#[test]
fn with_nothing_given_the_opening_is_drawn() {
    let run = chancery(&["map"], "");
    assert!(run.stdout.starts_with("<svg "), "{}", run.stderr);
    assert_eq!(run.stdout.matches("id=\"unit-").count(), 22);
}

#[test]
fn a_season_is_drawn_as_it_is_judged() {
    let desk = Desk::new();
    let (orders, svg, png) = (
        "examples/spring-1906.txt",
        desk.path("a.svg"),
        desk.path("a.PNG"),
    );
    let run = chancery(&["adjudicate", orders, "--map", &svg], "");
    assert!(run.stdout.starts_with("Spring 1906"));
    assert_eq!(
        std::fs::read_to_string(svg).unwrap(),
        chancery(&["map", orders], "").stdout
    );
    assert_eq!(
        chancery(&["map", orders, "-o", &png, "--width", "300"], "").code,
        0
    );
    assert!(std::fs::read(png).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_map_that_fails_leaves_the_game_where_it_was() {
    let desk = Desk::new();
    let (map, next) = (desk.path("no/such/folder.svg"), desk.path("next.json"));
    let run = chancery(
        &[
            "adjudicate",
            "examples/spring-1906.txt",
            "--map",
            &map,
            "--save",
            &next,
        ],
        "",
    );
    run.assert_refused(1, "cannot write");
    assert!(!std::path::Path::new(&next).exists());
}

#[test]
fn bad_choices_are_named() {
    chancery(&["map", "-o", "map.gif"], "").assert_refused(2, ".svg or .png");
    chancery(&["map", "--crop", "Par,Liv"], "").assert_refused(1, "Liverpool or Livonia");
    chancery(&["map", "--variant", "narnia"], "").assert_refused(1, "`narnia` is not a variant");
}

#[test]
fn a_drawing_that_disagrees_with_its_rules_fails_the_check() {
    let file = std::fs::read_to_string(crate::root().join("examples/islands.toml")).unwrap();
    let desk = Desk::new();
    let lost = desk.file("lost.toml", &file.replace("WAL.sites", "# WAL.sites"));
    assert_eq!(
        chancery(&["variant", "draw", &lost], "").code,
        0,
        "a fitted map finds a place for it"
    );
    let lost = desk.file(
        "lost.toml",
        &file
            .replace("WAL.sites", "# WAL.sites")
            .replace("[map]\n", "[map]\nfit = false\n"),
    );
    let run = chancery(&["variant", "draw", &lost], "");
    assert_eq!(run.code, 1);
    assert!(
        run.stdout.contains("- Wales is not on the map"),
        "{}",
        run.stdout
    );
    let misspelt = desk.file("misspelt.toml", &file.replace("legend =", "legnd ="));
    chancery(&["variant", "draw", &misspelt], "").assert_refused(1, "misspelt.toml:33:1");
}
