//! Orders among talk.

use chancery_game::{Game, Variant};
use chancery_notation::order_set::{Gist, OrderEditor};

use crate::NOTATION;

fn gist(text: &str) -> Gist {
    let standard = Variant::standard();
    let game = Game::new(standard.clone(), standard.rules());
    let phase = game.view().phase();
    OrderEditor::new(
        &NOTATION,
        game.view(),
        standard.power("FRANCE"),
        phase,
        vec![phase],
    )
    .gist(text)
}

#[test]
fn orders_with_nothing_but_courtesies_round_them_are_orders() {
    for text in [
        "par-bur",
        "Good morning, here are my orders\nA Par - Bur",
        "hi, A Par - Bur, F Bre - MAO, thanks",
        "a par-bur, a mar s a par-bur; f bre-mid",
        "Hi! My orders:\nA Par - Bur\nF Bre - MOA\nA Mar - Xyzzy\nthanks",
        "France, Spring 1901\n1. A Par - Bur\n2. F Bre holds",
        "Paris moves to Burgundy. Army Marseilles supports Paris to Burgundy.",
        "```\nA Par - Bur\n```",
        "**A Par - Bur** 🙂",
        "||A Par → Bur||",
        "actually, A Par - Pic",
        "Change A Par to Pic",
        "Here's my moves\n- A Par - Bur\n- F Bre - English Channel",
        "A Par - Bur\nFall 1901\nIF I own Spa THEN A Bur - Bel ELSE A Bur H ENDIF",
    ] {
        assert_eq!(gist(text), Gist::Orders, "{text}");
    }
}

#[test]
fn orders_among_other_words_are_doubtful() {
    for text in [
        "I'm thinking of:\nA Par - Bur\nA Mar - Spa",
        "Germany suggested this to me\nA Par - Bur",
        "Option 1:\nA Par - Bur\nOption 2:\nA Par - Pic",
        "A Par - Bur\nIs that legal?",
        "A Par - Bur\nor maybe not",
        "Last game I opened\nA Par - Bur",
        "A Par - Bur lol",
        "is A Par - Bur ok",
        "hi, is A Par - Bur ok",
        "A Par - Bur good",
        "are these ok\nA Par - Bur",
        "clear",
    ] {
        assert!(
            !matches!(gist(text), Gist::Orders | Gist::Talk),
            "{text}: {:?}",
            gist(text)
        );
    }
    assert_eq!(
        gist("Draft\na par-bur\nF1901\na bur-bel"),
        Gist::Doubtful("A Par - Bur\nFall 1901\nA Bur - Bel\n".to_owned())
    );
}

#[test]
fn talk_is_talk_and_an_order_inside_a_sentence_is_not_filed() {
    for text in [
        "",
        "hello",
        "when is the deadline?",
        "hold on",
        "I support that",
        "what about Burgundy",
        "Marseilles holds the key",
        "Germany said he would play A Mun - Bur",
    ] {
        assert_eq!(gist(text), Gist::Talk, "{text}");
    }
    for text in [
        "should I do A Par - Bur?",
        "I won't move Par - Bur",
        "A Par - Bur is a bad idea",
        "A Par - Xyzzy",
        "par bur",
    ] {
        assert!(
            matches!(gist(text), Gist::Unreadable(_)),
            "{text}: {:?}",
            gist(text)
        );
    }
}
