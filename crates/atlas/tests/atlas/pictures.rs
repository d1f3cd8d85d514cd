use std::collections::HashSet;
use std::sync::Arc;

use chancery_atlas::{Geometry, Picture, Subject, Theme, png};
use chancery_game::{Game, Variant};
use chancery_judge::Judge;
use chancery_notation::Notation;
use chancery_testkit::{Dice, careless_orders, crowded_position, random_rules};
use resvg::tiny_skia::Pixmap;

fn judged(text: &str) -> Game {
    let notation = Notation::new(Variant::standard());
    let sheet = notation.read(text).unwrap();
    let (mut game, _) = sheet.game(Default::default()).unwrap();
    game.play(
        &mut Judge::new(),
        sheet.orders(game.view()).unwrap().orders(),
    );
    game
}

fn draw(game: &Game, picture: &Picture) -> String {
    picture.svg(&Geometry::of(game.view().variant()).unwrap(), game.view())
}

fn ids(svg: &str) -> Vec<&str> {
    svg.split(" id=\"")
        .skip(1)
        .map(|part| part.split('"').next().unwrap())
        .collect()
}

const BATTLE: &str = "Italy: A Ven-Tri S by A Tyr\nAustria: F Tri H\nRussia: F StP/nc H";

#[test]
fn spaces_and_units_have_ids_and_titles() {
    let game = judged(BATTLE);
    let orders = draw(&game, &Picture::default());
    assert_eq!(
        ids(&orders)
            .iter()
            .filter(|text| text.starts_with("space-"))
            .count(),
        76
    );
    assert!(orders.contains(r#"id="space-TRI"><title>Trieste, Austrian supply centre</title>"#));
    assert!(
        orders.contains(r#"id="unit-TRI" role="img"><title>Austrian fleet in Trieste, dislodged<"#)
    );
    assert!(orders.contains("<title>Russian fleet in St Petersburg (north coast)<"));

    let subject = Subject::Position;
    let position = draw(
        &game,
        &Picture {
            subject,
            ..Picture::default()
        },
    );
    assert!(position.contains(r#"id="unit-TRI" role="img"><title>Italian army in Trieste<"#));
    assert!(position.contains(r#"id="dislodged-TRI" role="img"><title>Austrian fleet"#));
    assert!(!ids(&position).contains(&"unit-VEN") && !ids(&position).contains(&"orders"));
}

#[test]
fn every_difference_in_an_order_or_its_result_can_be_seen() {
    let units = "France: A Par, A Mar, A Gas, A Bre, F Eng, F MAO\nGermany: A Mun, A Pie\n";
    let seasons = [
        "",
        "France: A Par-Bur",
        "France: A Par-Mos",
        "France: A Par-Bur\nGermany: A Mun-Bur",
        "France: A Par-Bur S by A Mar",
        "France: A Mar S A Par-Bur",
        "France: A Mar S A Gas",
        "France: A Bre-Pic",
        "France: A Bre-Pic C by F Eng",
        "France: F Eng C A Bre-Pic",
        "France: F MAO-Spa/nc",
        "France: F MAO-Spa/sc",
    ];
    let picture = |orders| draw(&judged(&format!("{units}{orders}")), &Picture::default());
    assert_eq!(HashSet::from(seasons.map(picture)).len(), seasons.len());
}

#[test]
fn any_turn_is_small_and_has_each_id_once() {
    let standard = Variant::standard();
    for seed in 0..6 {
        let dice = &mut Dice::new(seed);
        let (phase, position) = (
            standard.calendar().start(),
            crowded_position(dice, standard.board()),
        );
        let mut game = Game::at(standard.clone(), random_rules(dice), phase, position);
        for theme in [Theme::Color, Theme::Print].repeat(3) {
            game.play(
                &mut Judge::new(),
                &careless_orders(dice, game.view().situation()).into(),
            );
            let svg = draw(
                &game,
                &Picture {
                    theme,
                    ..Picture::default()
                },
            );
            assert!(svg.len() < 300_000, "seed {seed}: {} bytes", svg.len());
            let ids = ids(&svg);
            assert_eq!(
                ids.len(),
                ids.iter().collect::<HashSet<_>>().len(),
                "seed {seed}"
            );
            let mut used = svg
                .split("href=\"#")
                .skip(1)
                .map(|part| part.split('"').next().unwrap());
            assert!(
                used.all(|text| ids.contains(&text)) && !svg.contains("NaN"),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_print_theme_has_no_colour() {
    let is_grey = |theme| {
        let svg = draw(
            &judged(BATTLE),
            &Picture {
                theme,
                ..Picture::default()
            },
        );
        let canvas = Pixmap::decode_png(&png(&svg, 400).unwrap()).unwrap();
        assert_eq!(canvas.width(), 400);
        canvas.pixels().iter().all(|premultiplied_color_u8| {
            premultiplied_color_u8.red() == premultiplied_color_u8.green()
                && premultiplied_color_u8.green() == premultiplied_color_u8.blue()
        })
    };
    assert!(is_grey(Theme::Print) && !is_grey(Theme::Color));
}

#[test]
fn a_crop_leaves_out_what_is_far_away() {
    let crop = vec![Variant::standard().space("TRI").unwrap()];
    let svg = draw(
        &judged(BATTLE),
        &Picture {
            crop,
            ..Picture::default()
        },
    );
    assert!(ids(&svg).contains(&"unit-VEN") && !ids(&svg).contains(&"unit-STP"));
    assert!(svg.len() < 120_000, "{} bytes", svg.len());
}

#[test]
fn a_designers_text_stays_text() {
    let file = include_str!("../../../../examples/islands.toml");
    let variant = Variant::from_toml(&file.replace("Wessex", r#"<script>\"Ελλάς\" & Русь"#));
    let variant = Arc::new(variant.unwrap());
    let svg = draw(
        &Game::new(variant.clone(), variant.rules()),
        &Picture::default(),
    );
    assert!(svg.contains("&lt;script&gt;&quot;Ελλάς&quot; &amp; Русь") && !svg.contains("<script"));
    assert!(png(&svg, 200).is_ok());
}
