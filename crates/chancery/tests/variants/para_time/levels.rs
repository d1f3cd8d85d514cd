use std::collections::BTreeSet;
use std::sync::Arc;

use chancery_game::Variant;

use super::*;

fn extending(base: &str, keys: &str) -> Result<Arc<Variant>, String> {
    let head = format!("format = 1\nname = \"x\"\ntitle = \"X\"\nextends = \"{base}\"\n");
    let variant = Variant::from_toml(&(head + keys));
    variant.map(Arc::new).map_err(|error| error.to_string())
}

#[test]
fn each_player_runs_each_nation_once() {
    let variant = Variant::built_in("para-time").unwrap();
    assert_eq!(variant.board().centers().count(), 238);
    assert_eq!(variant.preset().name(), "diplomania-1969");
    for power in variant.board().powers() {
        let nations = variant
            .levels()
            .map(|level| &variant.nation(power, level).unwrap().key);
        assert_eq!(nations.collect::<BTreeSet<_>>().len(), 7);
        assert_eq!(variant.start().centers_of(power).count(), 22);
    }
    let play = Match::new("para-time");
    assert_eq!(play.phase(), "W1900A");
    says(
        &play.centers("NAVY"),
        &["MUN_I,", "ROM_II,", "MOS_III,", "CON_IV,", "VIE_V"],
    );
}

#[test]
fn each_level_is_judged_by_its_own_rules() {
    let mut play = spring(json!({
        "levels": {"II": "modern, coastal-crawl=allowed", "III": "pig"},
        "units": {"NAVY": [
            "F SPA_I/NC", "F POR_I", "F SPA_II/NC", "F POR_II",
            "A LON_III", "F NTH_III", "A LON_IV", "F NTH_IV",
        ]},
    }));
    let report = play.season(
        "Navy:
         I: F Spa - Por, F Por - Spa/sc
         II: F Spa - Por, F Por - Spa/sc
         III: A Lon emb F Nth deb Nwy
         IV: A Lon emb F Nth deb Nwy",
    );
    says(
        &report,
        &[
            "Level III (pig)",
            "armies do not ride on fleets in this game",
        ],
    );
    says(
        &play.units("NAVY"),
        &["SPA_I/NC", "SPA_II/SC", "A NWY_III", "A LON_IV"],
    );
}

#[test]
fn centres_change_hands_by_the_rule_of_their_level() {
    let mut play = spring(json!({
        "levels": {"I": "center-capture=every-season"},
        "units": {"NAVY": ["A HOL_I", "A HOL_II"]},
    }));
    play.season("");
    assert!(play.centers("NAVY").contains("HOL_I,") && !play.centers("NAVY").contains("HOL_II"));
}

#[test]
fn a_nation_is_drawn_and_each_level_takes_the_proposal_of_its_player_there() {
    let mut seen = BTreeSet::new();
    for seed in 0..20 {
        let mut play = Match::new("para-time");
        let report = play.seeded_season("Navy: Propose Blowup\nJade: propose the 1971 rules", seed);
        let (variant, levels) = (play.notation.variant(), play.setup().levels);
        assert_eq!(levels.len(), 2);
        for (level, set) in levels {
            let proposer = play.power(if set == "blowup" { "NAVY" } else { "JADE" });
            let nation = variant
                .nation(proposer, variant.level(&level).unwrap())
                .unwrap();
            says(&report, &[&format!("falls on {}.", nation.name)]);
            seen.insert(nation.name.clone());
        }
    }
    assert!(seen.len() > 4);
}

#[test]
fn mines_lie_only_on_a_level_that_has_them_and_stay_secret() {
    let variant = extending("para-time", "levels.rules.II = \"blowup\"").unwrap();
    let mut play = Match::on(variant, json!({}));
    let report = play.season("Navy: I: Mine Bur\nJade: Mine Bur");
    assert!(!report.contains("Mine"), "{report}");
    says(
        &play.report(play.seat("NAVY")),
        &["that level has no mines"],
    );
    assert_eq!(play.setup().mines[0].space, "BUR_II");
}

/// Navy owns `counts` centres on each level. It and Jade have so many armies.
fn winner(counts: [usize; 7], (own, others): (usize, usize)) -> Option<String> {
    let variant = Variant::built_in("para-time").unwrap();
    let code = |space| variant.space_names(space).code.clone();
    let centers: Vec<_> = variant.board().centers().map(code).collect();
    let held = centers
        .chunks(34)
        .zip(counts)
        .flat_map(|(level, count)| &level[..count]);
    let armies: Vec<_> = centers.iter().map(|center| format!("A {center}")).collect();
    let mut play = spring(json!({
        "phase": "W1905A",
        "centers": {"NAVY": held.collect::<Vec<_>>()},
        "units": {"NAVY": armies[..own], "JADE": armies[200..200 + others]},
    }));
    play.season("");
    play.setup().winner
}

#[test]
fn a_win_needs_the_centres_the_units_and_the_levels() {
    let navy = Some("NAVY".to_owned());
    assert_eq!(winner([20, 18, 18, 18, 17, 17, 17], (3, 2)), navy);
    assert_eq!(winner([19, 18, 18, 18, 17, 17, 17], (3, 2)), None);
    assert_eq!(winner([20, 18, 18, 18, 17, 17, 17], (2, 2)), None);
    assert_eq!(winner([34, 34, 34, 17, 17, 17, 17], (3, 2)), None);
}

#[test]
fn levels_need_no_money_and_money_needs_no_levels() {
    let stacked = extending("standard", "victory.count = 35\nlevels.count = 2").unwrap();
    let mut play = Match::on(stacked, json!({}));
    play.season("Germany: II: F Kie - Hol");
    says(&play.season(""), &["Germany 3 4 7 6 +1"]);
    play.season("");
    assert_eq!(play.phase(), "S1902M");

    let priced = extending(
        "standard",
        "[purse]\nstart = 50\nupkeep = 2\nseats.RUSSIA = 70",
    )
    .unwrap();
    let mut play = Match::on(priced, json!({}));
    says(
        &play.season(""),
        &["The account of Russia Brought forward 70 Upkeep of 4 units at 2 -8"],
    );
    assert_eq!(play.setup().purses["FRANCE"], 44);
}

#[test]
fn a_mistake_in_the_new_tables_is_named() {
    for (base, keys, message) in [
        ("standard", "levels.count = 13", "from 2 to 12 levels"),
        ("standard", "[market]", "needs `[purse]`"),
        ("standard", "[paratime]", "needs `[levels]`"),
        ("blind", "[purse]", "cannot be `blind`"),
        ("para-time", "levels.rules.IX = \"pig\"", "no such level"),
        (
            "para-time",
            "levels.rules.I = \"pug\"",
            "`pug` is not a rule set",
        ),
        ("para-time", "levels.count = 3", "out of reach"),
        (
            "para-time",
            "purse.seats.RUSSIA = 5",
            "`RUSSIA` is not a power",
        ),
        ("para-time", "paratime.escapes = [[7]]", "faces of a die"),
        (
            "para-time",
            "remove-powers = [\"ITALY\"]",
            "there must be 6 players",
        ),
    ] {
        says(&extending(base, keys).unwrap_err(), &[message]);
    }
}

#[test]
fn the_year_on_the_variants_page_is_true() {
    let mut play = Match::new("para-time");
    let example = play.notation.variant().example().to_owned();
    for season in example.split("\n\n") {
        let orders = season.lines().filter(|line| line.starts_with("  "));
        let report = play.season(&Vec::from_iter(orders).join("\n"));
        assert!(report.starts_with(season.lines().next().unwrap()));
        let [navy, jade] = ["NAVY", "JADE"].map(|text| play.setup().purses[text]);
        says(season, &[&format!("Navy has {navy}. Jade has {jade}.")]);
    }
    assert_eq!(play.units("NAVY"), "A RUH_II, F DEN_I");
}
