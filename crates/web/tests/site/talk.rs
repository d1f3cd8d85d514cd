//! Conversations, with no script.

use chancery_office::{Command, MAX_LETTER};

use crate::club::{Club, Reply, Visitor};
use crate::forms::Filled;

const LETTERS: &str = "/games/Vienna/letters";

fn open(visitor: &Visitor, conversation: &str) -> Reply {
    visitor.get(&format!(
        "{LETTERS}?conversation={}",
        conversation.replace('+', "%2B")
    ))
}

fn title(page: &Reply) -> &str {
    page.body
        .split_once("<title>")
        .unwrap()
        .1
        .split_once('<')
        .unwrap()
        .0
}

/// Sends the page's box as it stands, with `text` in it.
fn answer(visitor: &Visitor, page: &Reply, text: &str) -> Reply {
    visitor.submit(&Filled::of(page, LETTERS, "class=\"composer\"").with("text", text))
}

#[test]
fn an_answer_goes_to_the_whole_conversation_and_stands_last() {
    let club = Club::vienna(&[]);
    let (ibis, tern) = (club.visitor("Ibis"), club.visitor("Tern"));
    tern.get(LETTERS).says("Everybody").says("Austria");
    club.write("Finch", &["Italy", "Turkey"], "Shall we three?");
    club.play("Vienna", "France: A Par H");
    answer(&tern, &open(&tern, "FRANCE+ITALY+TURKEY"), "We shall.").is(303);

    let words = open(&ibis, "FRANCE+ITALY+TURKEY").words();
    let places = [
        "Spring 1901",
        "Shall we three?",
        "Fall 1901",
        "We shall.",
        "Your letter to France and Turkey",
    ];
    assert!(
        places
            .map(|part| words.rfind(part).expect(part))
            .is_sorted(),
        "{words}"
    );
    open(&ibis, "ITALY+TURKEY").says("No letters yet.");
    open(&club.visitor("Raven"), "FRANCE+ITALY+TURKEY").omits("We shall");
}

#[test]
fn unread_letters_are_counted_everywhere_until_their_conversation_is_opened() {
    let club = Club::vienna(&[]);
    let egret = club.visitor("Egret");
    club.write("Finch", &["England"], "One.");
    club.write("Finch", &["England"], "Two.");
    club.write("Grebe", &["England"], "Three.");
    for page in ["/mine", "/games/Vienna", "/games/Vienna/press", LETTERS] {
        assert!(title(&egret.get(page)).starts_with("(3) "), "{page}");
    }
    // The script fetches panes that are out of sight.
    egret.get(&format!(
        "{LETTERS}?conversation=ENGLAND%2BFRANCE&only=talk"
    ));
    assert!(title(&open(&egret, "ENGLAND+FRANCE").says("New")).starts_with("(1) "));
    open(&egret, "ENGLAND+FRANCE").omits("New");
    assert!(!title(&club.visitor("Finch").get("/mine")).starts_with('('));
}

#[test]
fn a_long_conversation_comes_a_small_page_at_a_time_and_can_be_searched() {
    let club = Club::vienna(&[]);
    let egret = club.visitor("Egret");
    for number in 1..=30 {
        club.write("Finch", &["England"], &format!("Number {number}."));
        club.write("Grebe", &["England"], &"<&>".repeat(MAX_LETTER / 3));
    }
    let page = open(&egret, "ENGLAND+FRANCE")
        .says("Number 11.")
        .omits("Number 10.");
    assert!(page.body.contains("before=11"));
    open(&egret, "ENGLAND+FRANCE&before=11")
        .says("Number 1.")
        .omits("Number 11.")
        .omits("Older letters");
    assert!(
        open(&egret, "ENGLAND+GERMANY&only=talk")
            .says("Older letters")
            .body
            .len()
            < 150_000
    );

    let search =
        |visitor: &Visitor, words: &str| visitor.get(&format!("{LETTERS}/search?words={words}"));
    search(&egret, "NUMBER+17")
        .says("Number 17.")
        .omits("Number 16.");
    search(&egret, "%25").says("No letter has those words");
    search(&club.visitor("Tern"), "Number").says("No letter has those words");
    open(&egret, "ENGLAND+FRANCE&around=2")
        .says("Number 2.")
        .says("The newest letters");
}

#[test]
fn a_letter_that_is_too_long_or_too_soon_comes_back_in_its_box() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let send = |text: &str| answer(&finch, &open(&finch, "ENGLAND+FRANCE"), text);
    let long = "é".repeat(MAX_LETTER + 1);
    assert!(send(&long).is(413).body.contains(&long));
    (0..30).for_each(|_| club.write("Finch", &["England"], "Well?"));
    assert_eq!(
        send("Hello?")
            .is(429)
            .says("at most 30 letters a minute")
            .field("text"),
        "Hello?"
    );
    club.write("Egret", &["France"], "Patience.");
    club.wait_seconds(61);
    send("Hello?").is(303);
}

#[test]
fn a_muted_power_is_folded_away_and_not_counted() {
    let club = Club::vienna(&[]);
    let egret = club.visitor("Egret");
    let set = |verb| {
        let form = Filled::of(&open(&egret, "ENGLAND+FRANCE"), LETTERS, "It is not told")
            .with(verb, "FRANCE");
        egret
            .follow(egret.submit(&form))
            .is(200)
            .says("Your letter to France");
    };
    set("mute");
    club.write("Finch", &["England"], "Perfidious!");
    let list = egret
        .get(LETTERS)
        .says("France is muted")
        .omits("Perfidious");
    assert!(!title(&list).starts_with('('));
    open(&egret, "ENGLAND+FRANCE").says("A muted letter");
    set("unmute");
    egret.get(LETTERS).says("Perfidious");
}

#[test]
fn a_reported_letter_alone_is_shown_to_a_gamesmaster_who_plays() {
    let club = Club::vienna(&[("gamesmaster-plays", "yes")]);
    let (egret, owl) = (club.visitor("Egret"), club.visitor("Owl"));
    club.write("Finch", &["England"], "Take Belgium.");
    club.write("Finch", &["England"], "You rotter.");
    let (path, form) = (
        format!("{LETTERS}/report"),
        [("letter", "ENGLAND+FRANCE:2"), ("text", "It is rude.")],
    );
    club.visitor("Tern").post(&path, &form).is(404);
    egret
        .follow(egret.post(&path, &form))
        .says("The gamesmaster has the letter");
    let desk = owl
        .get("/games/Vienna/desk")
        .says("You rotter.")
        .says("It is rude.")
        .omits("Belgium");
    owl.follow(owl.post(
        "/games/Vienna/desk/reported",
        &[("number", &desk.field("number"))],
    ))
    .omits("rotter");
}

#[test]
fn an_answer_to_a_secret_power_comes_from_that_power() {
    let club = Club::new();
    club.open("Vienna", "woolworth-ii", &[], 1);
    club.seat(
        "Vienna",
        &[
            ("Finch", &["France", "Spain"]),
            ("Ibis", &["Italy", "Russia"]),
            ("Adder", &["Austria", "Turkey"]),
            ("Egret", &["England", "Balkans"]),
            ("Grebe", &["Germany", "Scandinavia"]),
        ],
    );
    let (finch, ibis) = (club.visitor("Finch"), club.visitor("Ibis"));
    club.write("Ibis", &["Spain"], "Who are you?");
    answer(
        &finch,
        &open(&finch, "ITALY+SPAIN").says("Send as Spain"),
        "A friend.",
    )
    .is(303);
    let letters = ibis.get("/api/v1/games/Vienna/letters");
    assert_eq!(letters.json()[1]["text"], "A friend.");
    assert!(!letters.body.to_lowercase().contains("france") && !letters.body.contains("Finch"));
}

#[test]
fn a_group_outlasts_a_member_whose_successor_reads_none_of_it() {
    let club = Club::vienna(&[]);
    let power = club.power("Vienna", "Italy");
    club.decree("Vienna", Command::Resign { power });
    club.write("Finch", &["Italy", "Turkey"], "Just us now.");
    open(&club.visitor("Tern"), "FRANCE+ITALY+TURKEY").says("Just us now.");
    club.volunteer("Vienna", "Wren");
    club.decree(
        "Vienna",
        Command::Seat {
            power,
            person: "Wren".parse().unwrap(),
        },
    );
    open(&club.visitor("Wren"), "FRANCE+ITALY+TURKEY").omits("Just us");
}
