//! The rulebooks, and the house rules of some zines, as changes to one another.

use super::Preset;

pub(super) static PRESETS: [Preset; 10] = [
    Preset {
        name: "modern",
        aliases: &[],
        based_on: None,
        stated: &[],
        inferred: &[],
    },
    Preset {
        name: "2023",
        aliases: &[],
        based_on: Some("modern"),
        stated: &[("convoy-paradox", "attack-support-stands")],
        inferred: &[],
    },
    Preset {
        name: "2000",
        aliases: &[],
        based_on: Some("2023"),
        stated: &[("removal-order", "home-centers")],
        inferred: &[],
    },
    Preset {
        name: "1982",
        aliases: &[],
        based_on: Some("2000"),
        stated: &[("convoy-paradox", "sea-support-stands")],
        inferred: &[],
    },
    Preset {
        name: "1971",
        aliases: &["1976"],
        based_on: Some("2000"),
        stated: &[("convoy-disruption", "any-route")],
        inferred: &[("adjacent-convoy", "swap-only")],
    },
    Preset {
        name: "berch-1982",
        aliases: &[],
        based_on: Some("1971"),
        stated: &[("adjacent-convoy", "any-fleet")],
        inferred: &[],
    },
    Preset {
        name: "walker-1982",
        aliases: &[],
        based_on: Some("1971"),
        stated: &[
            ("adjacent-convoy", "intent"),
            ("convoy-disruption", "own-route-first"),
            ("convoy-attack-from", "last-sea"),
        ],
        inferred: &[],
    },
    Preset {
        name: "1961-boardman",
        aliases: &[],
        based_on: Some("modern"),
        stated: &[
            ("dislodged-attack", "still-contests"),
            ("dislodged-support", "stands"),
        ],
        inferred: &[
            ("removal-order", "home-centers"),
            ("adjacent-convoy", "swap-only"),
            ("victory", "unit-majority"),
        ],
    },
    Preset {
        name: "diplomania-1969",
        aliases: &[],
        based_on: Some("modern"),
        stated: &[("convoy-swap", "forbidden")],
        inferred: &[
            ("removal-order", "home-centers"),
            ("adjacent-convoy", "swap-only"),
            ("victory", "units"),
        ],
    },
    Preset {
        name: "liaisons-1971",
        aliases: &[],
        based_on: Some("modern"),
        stated: &[
            ("dislodged-support", "stands"),
            ("coastal-crawl", "allowed"),
            ("retreat-barrier", "coast"),
            ("convoy-attack-from", "last-sea-for-support"),
            ("disrupted-convoy", "cuts-support"),
            ("unordered-unit", "destroyed"),
            ("victory", "units"),
        ],
        inferred: &[
            ("removal-order", "home-centers"),
            ("adjacent-convoy", "swap-only"),
            ("implied-orders", "accepted"),
        ],
    },
];
