//! Markdown, pictures and diagrams.

use chancery_office::ZineAction;
use chancery_zine::{Article, Links, Picture};

use crate::{SPRING, Shop, check};

/// One black pixel.
const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

fn write(shop: &Shop, title: &str, text: &str, pictures: &[&str]) -> u32 {
    let article = Article {
        title: title.to_owned(),
        text: text.to_owned(),
        ..Article::default()
    };
    let picture = |name: &&str| (name.to_string(), Picture::new(name, GIF).unwrap());
    let pictures: Vec<_> = pictures.iter().map(picture).collect();
    shop.edit(ZineAction::WriteArticle {
        article,
        pictures,
        uploads: Vec::new(),
    })
    .article
}

#[test]
fn markdown_becomes_text() {
    let shop = Shop::new("");
    let text = "# Title\n\n\"Hello\" -- *there*, **all**: [a site](https://example.org).\n\n\
        ## Lists\n\n3. one\n   - inner\n4. two\n\n> Quoted\n>\n> twice\n\n---\n\n\
        | a | b |\n| - | -: |\n| left | 1 |\n\n```text\n  kept   as is\n```\n\n![A dot](pics/Dot.gif)\n\n\
        ```orders 1971\nFrance: A Par - Bur\nGermany: A Mun - Bur\n```";
    write(&shop, "Title", text, &["dot.GIF"]);
    let proof = shop.proof();
    assert_eq!(
        Vec::from_iter(proof.edition.files.keys()),
        ["figure-1.png", "figure-2.svg"]
    );
    insta::assert_snapshot!(proof.edition.issue.text());
}

#[test]
fn an_article_shows_only_its_own_pictures() {
    let shop = Shop::new("");
    let first = write(&shop, "First", "![](dot.gif)", &["dot.gif", "unused.gif"]);
    assert_eq!(shop.zine().picture_names(first).unwrap(), ["dot.gif"]);
    write(
        &shop,
        "Second",
        "![](dot.gif)\n\n![](/etc/passwd)\n![](https://example.org/x.png)",
        &[],
    );
    let faults = [
        "in “Second”, line 1: `dot.gif` is not one of its pictures",
        "in “Second”, line 3: `/etc/passwd` is not one of its pictures",
        "in “Second”, line 4: `https://example.org/x.png` is not one of its pictures",
    ];
    assert_eq!(shop.proof().faults, faults);
    check(&shop.try_publishing(None).unwrap_err().to_string(), &faults);
    for file in [
        &b"<svg xmlns='http://www.w3.org/2000/svg'/>"[..],
        &GIF[..20],
        b"",
    ] {
        assert!(Picture::new("x", file).is_err());
    }
}

#[test]
fn a_question_for_the_prover_is_answered_with_a_map() {
    let shop = Shop::new("");
    let text = "```prove take Bur France 1971\nFall 1905\nFrance: A Par, A Mar.\nGermany: A Mun.\n```\n\n\
        ```prove line Turkey no-fleets-from=Sev,Nap\nTurkey: A Con H\n```";
    write(&shop, "Tactics", text, &[]);
    assert_eq!(shop.proof().edition.files.len(), 2);
    check(
        &shop.draft(),
        &[
            "France can take Burgundy in Fall 1905",
            "There is a gap",
            "Sevastopol or Naples",
        ],
    );

    write(
        &shop,
        "Faults",
        "```prove take Bur\nFrance: A Par H\n```\n\n```prove win\n```",
        &[],
    );
    let faults = [
        "in “Faults”, line 2: name the side: one power, or several that work together",
        "in “Faults”, line 6: `win` is not a question; ask take, keep, dislodge, destroy or line",
    ];
    assert_eq!(shop.proof().faults, faults);
}

#[test]
fn a_mistake_in_a_diagram_is_placed() {
    let shop = Shop::new("");
    let text = "Look:\n\n```orders\nFrance: A Par - Bur\nRussia: A War - Sli\n```\n\n```orders mars\nx\n```\n\n```\nJust code.\n```";
    write(&shop, "Puzzle", text, &[]);
    let faults = [
        "in “Puzzle”, line 5: `Sli` is not a space on this board",
        "in “Puzzle”, line 9: `mars` is no variant or rulebook",
    ];
    assert_eq!(shop.proof().faults, faults);
    check(&shop.draft(), &["A War - Sli", "Just code."]);
}

#[test]
fn the_deepest_nesting_is_stored_and_read_again() {
    let shop = Shop::new("");
    let text = format!(
        "{} quoted\n\n{} listed\n\n{}",
        ">".repeat(400),
        "- ".repeat(400),
        "W".repeat(500)
    );
    write(&shop, "Deep", &text, &[]);
    let issue = shop.publish();
    check(&issue, &["> quoted", "- listed"]);
    assert!(
        issue.lines().all(|line| line.chars().count() <= 72),
        "{issue}"
    );
}

#[test]
fn markup_in_press_a_name_or_an_article_comes_out_as_typed() {
    const BAIT: &str = "<script>x</script> #read(\"/\") *a* =1+1 Ωж";
    let shop = Shop::new(&format!("editor={BAIT};motto={BAIT}"));
    shop.open("Vienna", "standard", "press=black", &[BAIT]);
    shop.press(Some(BAIT), BAIT);
    shop.play(SPRING);
    write(
        &shop,
        BAIT,
        "<script>y</script>\n\nA <img src=x> [link](javascript:z).",
        &[],
    );
    let edition = shop.proof().edition;
    let html = edition.html(&Links::default());
    check(
        &html,
        &[
            "!<script",
            "!<img src=x",
            "!javascript:",
            "&#60;script&#62;y",
        ],
    );
    assert_eq!(
        html.matches("&#60;script&#62;x&#60;/script&#62; #read(&#34;/&#34;) *a* =1+1 Ωж")
            .count(),
        8
    );
    check(
        &edition.issue.text(),
        &[&format!("{BAIT}, unsigned: {BAIT}"), "A <img src=x> link."],
    );
    assert!(!edition.manuscript().markup.contains("Ωж"));
}

#[test]
fn what_would_take_long_to_typeset_is_refused_or_cut() {
    let shop = Shop::with_vienna("", "");
    write(&shop, "Endless", &"- a\n".repeat(9000), &[]);
    shop.press(None, &"Ha\n".repeat(9000));
    shop.press(None, &"Ω".repeat(30_000));
    shop.play(SPRING);
    let fault = "in “Endless”: it has more than 2000 paragraphs, items and emphases";
    assert_eq!(shop.proof().faults, [fault]);
    let draft = shop.draft();
    let counts = ["Ha\n", "Ω", "(Cut for length."].map(|text| draft.matches(text).count());
    assert_eq!(counts, [240, 12_000, 2]);
}
