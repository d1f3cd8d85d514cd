//! What each setting is, for a form.

/// One line of the form of settings.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    /// Each value, with what it means. With none, the value is typed.
    pub values: &'static [(&'static str, &'static str)],
    pub hint: &'static str,
}

type Text = &'static str;

pub const fn typed(key: Text, label: Text, hint: Text) -> Setting {
    Setting {
        key,
        label,
        values: &[],
        hint,
    }
}

pub const fn chosen(key: Text, label: Text, values: &'static [(Text, Text)]) -> Setting {
    Setting {
        values,
        ..typed(key, label, "")
    }
}

pub const fn switch(key: Text, label: Text) -> Setting {
    chosen(key, label, &[("no", "No"), ("yes", "Yes")])
}

const SCHEDULE: Text =
    "Such as “24 hours after the results” or “every 3 weeks on Friday at 18:00”.";
const AS_MOVES: Text = "If blank, as for moves.";
const HALF: Text = "If blank, half the time between deadlines.";
const LENGTH: Text = "Such as “36 hours”, or blank for none.";

const PLAYERS: &[Setting] = &[
    chosen(
        "visibility",
        "Who may see it",
        &[
            (
                "as-sign-up",
                "Unlisted if it is by invitation, or else public",
            ),
            ("public", "Public: listed for all"),
            ("unlisted", "Unlisted: whoever has its address"),
            ("private", "Private: only those who are in it"),
        ],
    ),
    chosen(
        "start",
        "Play begins",
        &[
            ("at-once", "At once, with no waiting list"),
            ("when-full", "When the waiting list is full"),
            ("when-present", "When all are present"),
            ("gamesmaster", "When the gamesmaster says"),
        ],
    ),
    typed(
        "start-time",
        "Or at this time",
        "Such as “2027-01-08 19:00”, or blank for none.",
    ),
    typed(
        "reliability",
        "Least share of moves sent",
        "A percentage that players need, or blank for none.",
    ),
    chosen(
        "seating",
        "Powers are dealt",
        &[
            ("preference", "By preference list"),
            ("random", "At random"),
        ],
    ),
    switch("anonymous", "No player is named until the end"),
    switch("gamesmaster", "It has a gamesmaster"),
    chosen(
        "practice",
        "It is one person’s practice",
        &[
            ("none", "No"),
            ("easy", "Against easy computers"),
            ("strong", "Against strong computers"),
        ],
    ),
    switch(
        "gamesmaster-plays",
        "The gamesmaster plays, and sees no secrets",
    ),
];

const DEADLINES: &[Setting] = &[
    typed("time-zone", "Time zone", "Such as “Europe/London”."),
    typed("moves", "Moves are due", SCHEDULE),
    typed("retreats", "Retreats are due", AS_MOVES),
    typed("adjustments", "Adjustments are due", AS_MOVES),
    typed(
        "first-deadline",
        "First deadline",
        "Such as “2027-01-08 18:00”, or blank for none.",
    ),
    chosen(
        "judging",
        "A season is judged",
        &[
            ("gamesmaster", "When the gamesmaster says"),
            ("at-deadline", "At the deadline"),
            ("when-ready", "Early, if all say they are ready"),
            ("when-complete", "Early, if all orders are complete"),
        ],
    ),
    typed("minimum", "Least time for moves", HALF),
    typed("short-minimum", "Least time for the other seasons", HALF),
    switch("first-season-waits", "The first moves wait for a full set"),
    typed("reminder", "Reminder before a deadline", LENGTH),
    typed("insurance", "Last call after a deadline", LENGTH),
    typed("grace", "Grace after an outage", ""),
    typed("longest-absence", "Longest absence", ""),
];

const ORDERS: &[Setting] = &[
    chosen(
        "seasons",
        "Deadlines in a year",
        &[
            ("five", "Five: each season has its own"),
            ("three", "Three: retreats go with the next season"),
            ("two", "Two: Winter goes with Spring too"),
            ("british", "Two: retreats and builds in advance"),
        ],
    ),
    typed(
        "separation-requests",
        "Requests that separate the seasons",
        "",
    ),
    switch(
        "first-winter-separate",
        "The first Winter has its own deadline",
    ),
    switch("proxies", "Units may be proxied"),
    chosen(
        "notation",
        "Results are printed",
        &[
            ("plain", "Plainly, an order to a line"),
            ("erehwon", "As in Erehwon"),
            ("liaisons", "As in Liaisons Dangereuses"),
            ("manifest", "As in Manifest Destiny"),
            ("njudge", "As by the e-mail judges"),
        ],
    ),
    chosen(
        "corrections",
        "Mistakes may be corrected",
        &[
            ("last-season", "In the last season"),
            ("any", "In any season"),
        ],
    ),
];

const MISSES: &[Setting] = &[
    typed(
        "misses-before-standby",
        "Missed moves before a standby is asked",
        "",
    ),
    typed(
        "seasons-of-asking",
        "Seasons of asking before civil disorder",
        "",
    ),
    typed(
        "small-power",
        "No standby at or below",
        "A number of centres, or blank for none.",
    ),
    typed(
        "large-power",
        "No standby at or above",
        "A number of centres, or blank for none.",
    ),
    chosen(
        "minder",
        "A power in civil disorder",
        &[
            ("none", "Stands still"),
            ("easy", "Is minded by an easy computer"),
            ("strong", "Is minded by a strong computer"),
        ],
    ),
];

const PRESS: &[Setting] = &[
    chosen(
        "press",
        "Press",
        &[
            ("none", "None"),
            ("white", "White: always signed"),
            ("grey", "Grey: may be unsigned"),
            ("black", "Black: under any dateline"),
        ],
    ),
    switch("spectator-press", "Spectators may write press"),
    switch("letters", "Players may write in private"),
];

const THE_END: &[Setting] = &[
    chosen(
        "draws",
        "A draw includes",
        &[
            ("all-survivors", "All the survivors"),
            ("named", "Those whom it names"),
        ],
    ),
    switch("missing-vote", "A missing vote counts as"),
    typed(
        "last-year",
        "Last year",
        "Such as “1912”, or blank for none.",
    ),
];

/// Every setting, under its heading.
pub const GUIDE: [(&str, &[Setting]); 6] = [
    ("Players", PLAYERS),
    ("Deadlines", DEADLINES),
    ("Orders", ORDERS),
    ("Missed turns", MISSES),
    ("Press", PRESS),
    ("The end", THE_END),
];

#[test]
fn the_guide_has_every_setting_and_only_values_that_are_taken() {
    use crate::Keyed;

    let settings = crate::Settings::default();
    let mut guided: Vec<_> = GUIDE.iter().flat_map(|it| it.1).collect();
    guided.sort_by_key(|setting| setting.key);
    let mut entries = settings.entries();
    entries.sort();
    assert_eq!(
        Vec::from_iter(guided.iter().map(|setting| setting.key)),
        Vec::from_iter(entries.iter().map(|entry| &entry.0))
    );
    for Setting { key, values, .. } in guided {
        for (value, _) in *values {
            let entry = (key.to_string(), value.to_string());
            assert!(
                settings
                    .with(key, value)
                    .unwrap()
                    .entries()
                    .contains(&entry)
            );
        }
    }
}
