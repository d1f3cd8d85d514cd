//! The named sets of settings.

type Changes = &'static [(&'static str, &'static str)];

/// For a game that must go on with nobody at the desk.
const UNATTENDED: Changes = &[
    ("start", "when-full"),
    ("judging", "when-ready"),
    ("first-season-waits", "no"),
];

const DAILY: Changes = &[
    ("moves", "24 hours after the results"),
    ("retreats", "12 hours after the results"),
    ("adjustments", "12 hours after the results"),
    ("insurance", "2 hours"),
    ("minder", "strong"),
];

/// Each named set: what it is for, and how it differs from `by-hand`.
pub(crate) const SETS: [(&str, &str, &[Changes]); 8] = [
    (
        "by-hand",
        "no deadlines; nothing is judged until the gamesmaster says so",
        &[],
    ),
    (
        "practice",
        "one person against computers; a season is judged as soon as that player is ready",
        &[
            UNATTENDED,
            &[
                ("practice", "easy"),
                ("gamesmaster", "no"),
                ("visibility", "private"),
                ("letters", "no"),
                ("press", "none"),
            ],
        ],
    ),
    (
        "live",
        "in one sitting: 10 minutes for moves, and 3 for retreats and adjustments",
        &[
            UNATTENDED,
            &[
                ("start", "when-present"),
                ("moves", "10 minutes after the results"),
                ("retreats", "3 minutes after the results"),
                ("adjustments", "3 minutes after the results"),
                ("insurance", "1 minute"),
                ("minder", "strong"),
            ],
        ],
    ),
    (
        "daily",
        "24 hours for moves, and 12 for retreats and adjustments",
        &[UNATTENDED, DAILY],
    ),
    (
        "gunboat",
        "as daily, but the players are not named, and there are no letters or press",
        &[
            UNATTENDED,
            DAILY,
            &[("anonymous", "yes"), ("letters", "no"), ("press", "none")],
        ],
    ),
    (
        "weekly",
        "online: moves every Friday, and a day each for retreats and adjustments",
        &[&[
            ("start", "when-full"),
            ("moves", "Fridays at 18:00"),
            ("retreats", "every day"),
            ("adjustments", "every day"),
            ("minimum", "3 days"),
            ("judging", "when-ready"),
            ("insurance", "6 hours"),
        ]],
    ),
    (
        "american",
        "postal: a deadline every 4 weeks, and Autumn and Winter ride with Spring",
        &[&[
            ("start", "when-full"),
            ("seasons", "two"),
            ("time-zone", "America/New_York"),
            ("moves", "every 4 weeks on Friday at 18:00"),
            ("judging", "at-deadline"),
            ("reminder", "4 days"),
            ("grace", "3 days"),
            ("press", "black"),
            ("notation", "erehwon"),
        ]],
    ),
    (
        "british",
        "postal: a deadline every 3 weeks, with retreats and builds sent in advance",
        &[&[
            ("start", "when-full"),
            ("seasons", "british"),
            ("time-zone", "Europe/London"),
            ("moves", "every 3 weeks on Friday at 18:00"),
            ("judging", "at-deadline"),
            ("reminder", "4 days"),
            ("grace", "3 days"),
            ("draws", "named"),
            ("notation", "erehwon"),
        ]],
    ),
];
