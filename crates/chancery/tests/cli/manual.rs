//! The manual says what the program does. `UPDATE_MANUAL=1` rewrites what is generated.

use std::path::Path;

use crate::{Desk, chancery_in, root};

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn keep_true(path: &Path, truth: &str) {
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(path, truth).unwrap();
    }
    assert_eq!(read(path), truth, "{} is out of date", path.display());
}

#[test]
fn the_page_on_house_rules_comes_from_the_program() {
    let path = root().join("docs/house-rules.md");
    let page = read(&path);
    let (opening, _) = page.split_once("## Presets").unwrap();
    keep_true(
        &path,
        &format!(
            "{opening}{}",
            chancery_notation::internal::house_rules_manual()
        ),
    );
}

#[test]
fn the_page_on_variants_comes_from_their_files() {
    let path = root().join("docs/variants.md");
    let page = read(&path);
    let (opening, _) = page.split_once("## Standard").unwrap();
    let variants = chancery_game::Variant::all_built_in();
    let pages: Vec<_> = variants
        .map(|variant| chancery_notation::Notation::new(variant).variant_page(2))
        .collect();
    keep_true(&path, &format!("{opening}{}", pages.join("\n")));
}

/// Runs each `$ chancery …` of a `console` block. One with no output under it is not compared.
fn with_real_output(page: &str, folder: &Path, commands: &mut usize) -> String {
    let (mut truth, mut console) = (String::new(), false);
    let mut lines = page.lines().peekable();
    while let Some(line) = lines.next() {
        truth += &format!("{line}\n");
        console = line == "```console" || (console && line != "```");
        let Some(command) = line.strip_prefix("$ chancery ").filter(|_| console) else {
            continue;
        };
        let quoted = command.split('"').enumerate();
        let words = quoted.flat_map(|(nth, part)| match nth % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let run = chancery_in(folder, &Vec::from_iter(words), b"");
        let is_output = |line: &&str| !line.starts_with("$ ") && *line != "```";
        if std::iter::from_fn(|| lines.next_if(is_output)).count() > 0 {
            truth += &(run.stderr + &run.stdout);
        } else {
            assert_eq!(run.code, 0, "{command}: {}", run.stderr);
        }
        *commands += 1;
    }
    truth
}

#[test]
fn the_examples_run() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("examples")).unwrap();
    for example in std::fs::read_dir(root().join("examples")).unwrap() {
        let example = example.unwrap();
        let copy = Path::new(&desk.path("examples")).join(example.file_name());
        std::fs::copy(example.path(), copy).unwrap();
    }
    let pages = std::fs::read_dir(root().join("docs")).unwrap();
    let pages = pages
        .map(|page| page.unwrap().path())
        .chain([root().join("README.md")]);
    let mut commands = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|name| name == "md")) {
        // Each page begins with no games.
        let _ = std::fs::remove_dir_all(desk.path("data"));
        keep_true(
            &page,
            &with_real_output(&read(&page), desk.0.path(), &mut commands),
        );
    }
    assert!(commands >= 30, "only {commands} examples were found");
}

#[test]
fn the_orders_in_the_guide_for_players_are_legal() {
    let (page, desk) = (read(&root().join("docs/for-players.md")), Desk::new());
    desk.game("new g --set seasons=british", "");
    let blocks = page.split("```text\n").skip(1);
    let orders = Vec::from_iter(blocks.filter_map(|block| block.split("```").next()));
    assert!(orders.len() >= 2);
    for text in orders {
        let receipt = desk.game("submit g France --strict", text);
        assert!(!receipt.contains("illegal"), "{receipt}");
    }
}
