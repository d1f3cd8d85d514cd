//! A game's house rules, in sentences made from its settings.

use chancery_document::{Document, count};
use chancery_notation::rules_page;

use crate::settings::*;
use crate::{Beyond, Carrier, Desk, Length, Timing};

fn either(condition: bool, yes: &str, no: &str) -> String {
    if condition { yes } else { no }.to_owned()
}

impl Desk {
    pub fn house_rules(&self) -> Document {
        let mut doc = self.procedure();
        doc.verbatim(&rules_page(&self.rulebook()));
        doc
    }

    /// Its pace and its press, for somebody who is deciding whether to play.
    pub fn terms_in_brief(&self) -> String {
        let settings = self.settings();
        let pace = settings.moves.map(|moves| match moves {
            Timing::Schedule(_) => format!("Moves are due {moves} ({}). ", settings.time_zone),
            Timing::AfterResults(length) => format!("Each season of moves lasts {length}. "),
        });
        let start = self
            .start_time()
            .filter(|_| *self.stage() == crate::Stage::Forming);
        let start = start.map(|time| format!("It starts on {}. ", settings.time_zone.words(time)));
        let talk = match settings.press {
            _ if self.allows_letters() => "Players may write in private.",
            Color::None => "There is no talk.",
            _ => "All talk is public.",
        };
        start.unwrap_or_default() + &pace.unwrap_or_default() + talk
    }

    /// The house rules, without those for judging orders.
    pub fn procedure(&self) -> Document {
        let (settings, variant) = (self.settings(), self.variant());
        let mut doc = Document::new(format!("{}: house rules", self.name));
        doc.text(format!(
            "The variant is {}, by {}.",
            variant.title(),
            variant.designer().trim_end_matches('.')
        ));
        let letters = self.allows_letters();
        for (heading, mut sentences) in [
            ("Players", players(settings, self.is_anonymous())),
            ("Orders", orders(settings)),
            ("Deadlines", deadlines(settings, self.carrier())),
            ("Missed turns", misses(settings)),
            ("Computers", self.computers_in_words()),
            ("Press", press(settings, letters)),
            ("The end", ending(settings)),
        ] {
            sentences.retain(|sentence| !sentence.is_empty());
            doc.list(Some(heading), sentences);
        }
        doc
    }

    fn computers_in_words(&self) -> Vec<String> {
        let are_seated = self
            .state
            .assignments
            .iter()
            .any(|assignment| assignment.computer.is_some());
        let minding = match (self.settings().minder, Beyond::check(self.variant())) {
            (Some(skill), Ok(())) => format!(
                "A computer ({skill}) minds a power in civil disorder, until a person takes it. It has no vote."
            ),
            (Some(_), Err(beyond)) => {
                format!("No computer minds a power in civil disorder: {beyond}.")
            }
            (None, _) => String::new(),
        };
        let voting =
            "A computer that has a seat votes for a draw unless it is growing and hopes to win.";
        let limits = "A computer sees only what a player would, reads no letters, and is never waited for. A game in \
            which one has played is not rated.";
        vec![
            minding,
            either(are_seated, voting, ""),
            either(are_seated || self.minder().is_some(), limits, ""),
        ]
    }
}

fn players(settings: &Settings, anonymous: bool) -> Vec<String> {
    let visibility = match settings.visibility {
        Visibility::AsSignUp => {
            "The game is listed only while anybody may sign up. Whoever has its address can watch."
        }
        Visibility::Public => "",
        Visibility::Unlisted => "The game is unlisted. Whoever has its address can watch.",
        Visibility::Private => "The game is private. Only those who are in it can see it.",
    };
    let start = match settings.start_moment() {
        Some(time) => format!(
            "It starts on {}, if it is full by then.",
            settings.time_zone.words(time)
        ),
        None => either(
            settings.start == Start::WhenPresent,
            "It starts when all its players are present.",
            "",
        ),
    };
    vec![
        visibility.to_owned(),
        either(
            settings.gamesmaster,
            "",
            "It has no gamesmaster, and nobody sees another's orders or letters.",
        ),
        start,
        (settings.reliability)
            .map(|least| {
                format!("A player must have sent at least {least}% of their moves on this site.")
            })
            .unwrap_or_default(),
        either(
            settings.seating == Seating::Preference,
            "Powers go by preference list, and by lot where lists clash.",
            "Powers go by lot.",
        ),
        either(
            anonymous,
            "No player is named until the game ends.",
            "The players are named.",
        ),
        either(
            settings.gamesmaster_plays,
            "The gamesmaster plays, and sees no other player's orders or letters.",
            "",
        ),
        either(
            settings.gamesmaster,
            "A substitute becomes the player of record after two game years.",
            "",
        ),
    ]
}

fn orders(settings: &Settings) -> Vec<String> {
    let seasons = match settings.seasons {
        Seasons::Five => "Moves, retreats and adjustments each have a deadline of their own.",
        Seasons::Three => {
            "Retreats are sent with the orders of the next season, which may depend on them."
        }
        Seasons::Two => {
            "Retreats and adjustments are sent with the next moves, which may depend on them."
        }
        Seasons::British => {
            "Retreats, builds and removals are sent in order of preference with the moves before them. \
             A removal names its unit by where it began the turn."
        }
    };
    let rides = matches!(settings.seasons, Seasons::Three | Seasons::Two);
    let separation = format!(
        "It takes {} to separate the seasons.",
        count(settings.separation_requests, "request")
    );
    vec![
        seasons.to_owned(),
        either(rides, &separation, ""),
        either(
            settings.seasons == Seasons::Two && settings.first_winter_separate,
            "The first Winter is separate.",
            "",
        ),
        "A later order replaces an earlier one for the same unit. \
         Orders count as the receipt shows them."
            .to_owned(),
        either(
            settings.proxies,
            "A unit may be proxied to another power. Its owner's own order wins.",
            "Units may not be proxied.",
        ),
        either(
            settings.corrections == Corrections::LastSeason,
            "A mistake cannot be corrected once the next season has been judged.",
            "The gamesmaster may correct any season, and undo those after it.",
        ),
    ]
}

fn due(timing: Timing, zone: &str, minimum: Option<Length>) -> String {
    match timing {
        Timing::Schedule(_) => format!(
            "due {timing}{zone}, and at least {} after the last results",
            timing.least(minimum)
        ),
        Timing::AfterResults(_) => format!("due {timing}"),
    }
}

fn deadlines(settings: &Settings, zine: Option<&Carrier>) -> Vec<String> {
    let judging = match settings.judging {
        Judging::Gamesmaster => "A season is judged when the gamesmaster says so.",
        Judging::AtDeadline => "A season is judged at its deadline.",
        Judging::WhenReady => {
            "A season is judged at its deadline, or once all the players say that they are ready."
        }
        Judging::WhenComplete => {
            "A season is judged at its deadline, or once all orders are complete and nobody asks to wait."
        }
    };
    let keeper = zine.filter(|carrier| carrier.sets_deadlines());
    let held = zine.filter(|carrier| carrier.holds_results);
    let embargo =
        held.map(|carrier| format!("Results are held until they come out in {}.", carrier.zine));
    let embargo = embargo.unwrap_or_default();
    let moves = match (keeper, settings.moves) {
        (Some(zine), _) => zine.sentence(),
        (None, Some(moves)) => format!(
            "Moves are {}.",
            due(
                moves,
                &format!(" ({})", settings.time_zone),
                settings.minimum
            )
        ),
        (None, None) if settings.practice.is_some() => {
            return vec!["There are none. A season is judged as soon as you are ready.".to_owned()];
        }
        (None, None) => {
            let by_hand = "The gamesmaster sets any deadlines.".to_owned();
            return vec![judging.to_owned(), by_hand, embargo];
        }
    };
    let short = [
        ("Retreats", settings.retreats),
        ("Adjustments", settings.adjustments),
    ]
    .map(|(what, timing)| {
        timing
            .map(|timing| format!("{what} are {}.", due(timing, "", settings.short_minimum)))
            .unwrap_or_default()
    });
    let own = settings.moves.filter(|_| keeper.is_none());
    let insurance = settings.insurance.map(|length| {
        let length = own.map_or(length, |moves| moves.last_call(length));
        format!("A player with no orders at the deadline gets a last call, and {length} more.")
    });
    let grace = own.map_or(settings.grace, |moves| moves.grace(settings.grace));
    let outage = match Timing::outage(own) {
        outage if outage == Length::hours(1) => "an hour".to_owned(),
        outage => outage.to_string(),
    };
    let mut sentences = vec![moves];
    sentences.extend(short.into_iter().filter(|_| keeper.and(held).is_none()));
    sentences.extend([
        judging.to_owned(),
        embargo,
        either(settings.first_season_waits, "The first moves wait for a full set of orders.", ""),
        insurance.unwrap_or_default(),
        format!("A deadline that is noticed over {outage} late is put off by {grace}, if any orders are missing."),
        either(
            keeper.is_none(),
            "A pause or an extension needs the votes of all who have not missed their last moves. Half of them can end a pause.",
            "",
        ),
        either(settings.gamesmaster, &format!("Deadlines avoid a booked absence of up to {}.", settings.longest_absence), ""),
    ]);
    sentences
}

fn misses(settings: &Settings) -> Vec<String> {
    if settings.practice.is_some() {
        return Vec::new();
    }
    let (misses, asking) = (
        settings.misses_before_standby as usize,
        settings.seasons_of_asking as usize,
    );
    vec![
        "A power with no orders holds, and waives its builds. Sealed orders are used once instead."
            .to_owned(),
        format!(
            "After {} of moves, a standby is asked for orders. They are used, and the standby takes the seat, if the player misses again.",
            count(misses, "missed season")
        ),
        format!(
            "After {} of asking for a standby with no answer, the power is in civil disorder.",
            count(asking, "season")
        ),
        settings
            .small_power
            .map(|small_power| {
                format!(
                    "After the third year, no standby is sought for a power with {} or fewer.",
                    count(small_power, "centre")
                )
            })
            .unwrap_or_default(),
        settings
            .large_power
            .map(|large_power| {
                format!(
                    "No standby is sought for a power with {} or more.",
                    count(large_power, "centre")
                )
            })
            .unwrap_or_default(),
    ]
}

fn press(settings: &Settings, letters: bool) -> Vec<String> {
    let color = match settings.press {
        Color::None => "There is no press.",
        Color::White => "Press is white: it is signed by its true power.",
        Color::Grey => {
            "Press is grey: it may be unsigned, but may not use another power's dateline."
        }
        Color::Black => "Press is black: it may use any dateline.",
    };
    vec![
        color.to_owned(),
        either(
            settings.spectator_press && settings.press != Color::None,
            "Spectators may write press.",
            "",
        ),
        either(
            letters,
            "Players may write to one another in private.",
            "There are no private letters.",
        ),
    ]
}

fn ending(settings: &Settings) -> Vec<String> {
    vec![
        "Any survivor may propose a draw or a concession. \
         It needs the secret votes of all the survivors who are not in civil disorder."
            .to_owned(),
        either(
            settings.draws == Draws::AllSurvivors,
            "A draw includes all the survivors.",
            "A draw may leave some survivors out.",
        ),
        either(
            settings.missing_vote == Vote::No,
            "A missing vote counts as no.",
            "A missing vote counts as yes.",
        ),
        settings
            .last_year
            .map(|last_year| {
                format!("If nobody has won by the end of {last_year}, the survivors draw.")
            })
            .unwrap_or_default(),
    ]
}
