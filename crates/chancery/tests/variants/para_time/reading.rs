use chancery_notation::Style;
use chancery_notation::order_set::OrderEditor;

use super::*;

fn play() -> Match {
    spring(json!({
        "units": {"NAVY": ["A MUN_I", "A MUN_II", "A BER_III", "F STP_IV/SC"], "JADE": ["A BUR_I"]},
        "devices": devices(&[("NAVY", "T MUN_I"), ("NAVY", "R MUN_II")]),
    }))
}

/// Each order as it was understood, and then each error.
fn read(text: &str) -> String {
    let Match { notation, game } = play();
    let (view, sheet) = (game.full_view(), notation.read(text).unwrap());
    let reading = match sheet.orders(view) {
        Ok(reading) => reading,
        Err(problem) => return problem.message,
    };
    let orders = reading
        .orders()
        .standard()
        .iter()
        .map(|&it| notation.order(view, it));
    let specials = reading
        .orders()
        .special()
        .iter()
        .map(|order| notation.special(order.special));
    let errors = reading
        .problems()
        .iter()
        .filter(|problem| problem.severity == chancery_notation::Severity::Error);
    Vec::from_iter(
        orders
            .chain(specials)
            .chain(errors.map(|problem| problem.message.clone())),
    )
    .join("; ")
}

#[test]
fn an_order_names_its_level_by_a_heading_a_prefix_or_its_unit() {
    for (text, meant) in [
        ("Navy: II: A Mun - Bur", "II: A Mun - Bur"),
        (
            "Navy:\nii: a mun-bur; I: A Mun H",
            "II: A Mun - Bur; I: A Mun H",
        ),
        (
            "Navy:\nLevel 2\nA Mun - Bur\nI: A Mun - Sil\nR Mun H",
            "II: A Mun - Bur; I: A Mun - Sil; II: R Mun H",
        ),
        ("Navy:\nII\nA Mun - Bur", "II: A Mun - Bur"),
        ("Navy:\nLevel II (Italy):\nA Mun - Bur", "II: A Mun - Bur"),
        ("Navy:\nLevel II - A Mun - Bur", "II: A Mun - Bur"),
        ("Navy: A Mun II - Bur", "II: A Mun - Bur"),
        ("Navy: A Munich on level II to Burgundy", "II: A Mun - Bur"),
        (
            "Navy: A Ber - Sil, F StP - Bot",
            "III: A Ber - Sil; IV: F StP/sc - Bot",
        ),
        ("Navy: A Ber - Sil I think", "III: A Ber - Sil"),
        ("Level I\nGermany: A Mun S French A Bur", "I: A Mun S A Bur"),
        (
            "Level I: Germany\nA Mun H\nJade: A Bur H",
            "I: A Mun H; I: A Bur H",
        ),
        (
            "Jade:\nLevel I\nA Bur H\nNavy:\nA Ber H",
            "I: A Bur H; III: A Ber H",
        ),
        ("Navy: A Mun I - Bur II", "A Mun I - Bur II"),
        ("Navy: A Mun - Bur", "this could be on level I or II"),
        (
            "Navy: Demobilise A Mun, Salvage A Mun",
            "I: Demobilise A Mun; this could be on level I or II",
        ),
    ] {
        assert_eq!(read(text), meant, "{text}");
    }
}

#[test]
fn a_miswritten_deal_or_device_is_an_error_and_never_another_order() {
    for text in [
        "Sell A Ber to Jade",
        "Sell A Ber to Jdae for 30",
        "Give A Ber to Jade for 30",
        "Pay 1,000 to Jade",
        "Pay 2.5 to Jade",
        "Pay 20 to France",
        "Pay Jade",
        "T Mun sned to II",
        "T Mun sends to level IX",
        "R Mun recieves",
        "Auction A Ber for ten thousand",
        "Propose chess",
    ] {
        assert_eq!(
            read(&format!("Navy: F StP H\n{text}")),
            "IV: F StP/sc H; this order cannot be read",
            "{text}"
        );
    }
    assert_eq!(
        read("Navy: F StP H\nI don't buy a word of it. I will pay Jade back."),
        "IV: F StP/sc H"
    );
}

#[test]
fn every_order_that_can_be_clicked_reads_back() {
    let play = play();
    let choices = play
        .notation
        .choices(play.game.full_view(), play.power("NAVY"));
    let orders: Vec<_> = choices.iter().flat_map(|choice| choice.orders()).collect();
    assert!(orders.contains(&"I: A Mun to level II") && orders.contains(&"II: R Mun - Bur"));
    for order in orders {
        assert_eq!(read(&format!("Navy:\n{order}")), order);
    }
}

#[test]
fn a_click_changes_one_line() {
    let (play, navy) = (play(), play().power("NAVY"));
    let view = play.game.full_view();
    let editor = OrderEditor::new(
        &play.notation,
        view,
        Some(navy),
        view.phase(),
        vec![view.phase()],
    );
    let text = "I: A Mun - Sil\nII: A Mun H\n";
    assert_eq!(
        editor.with(text, "I: A Mun - Ruh"),
        "I: A Mun - Ruh\nII: A Mun H\n"
    );
    assert_eq!(
        editor.with(text, "I: A Mun to level II"),
        "I: A Mun to level II\nII: A Mun H\n"
    );
    assert_eq!(editor.without(text, "I: A Mun H"), "II: A Mun H\n");
}

#[test]
fn a_report_in_any_style_and_a_position_read_back() {
    let (before, mut after) = (play(), play());
    after.season("Navy: I: A Mun - Bur\nII: A Mun - Ruh\nT Mun - Sil, Pay 5 to Jade, A Ber H, F StP - Bot\nJade: A Bur H");
    for &style in Style::ALL {
        let (report, mut again) = (
            after.notation.report(after.game.view(), style),
            before.clone(),
        );
        again.season(&report);
        assert_eq!(again.setup(), after.setup(), "{report}");
    }
    let text = before.notation.position(before.game.view());
    let typed = before
        .notation
        .read(&text)
        .unwrap()
        .position(before.game.view().rules());
    assert_eq!(
        typed.unwrap().view().position(),
        before.game.view().position()
    );
    insta::assert_snapshot!(after.report(Viewer::Spectator));
}
