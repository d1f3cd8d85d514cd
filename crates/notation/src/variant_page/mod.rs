//! A variant's rules as a page for its players, in Markdown.

mod variations;

use chancery_game::{Ruling, Variant};
use chancery_judge::{BuildRule, Control, PhaseKind, Power, Space, Victory};

use crate::Notation;
use crate::write::{count, list, wrap};

const WIDTH: usize = 100;

impl Notation {
    /// The variant's credit, rules, rulings and start. `depth` is the level of its heading.
    pub fn variant_page(&self, depth: usize) -> String {
        let variant = &*self.variant;
        let bullets = |lines: &[String]| {
            let lines = lines.iter().map(|line| wrap(line, WIDTH, "- ", "  "));
            lines.collect::<Vec<_>>().join("\n")
        };
        let miller = variant.miller_code();
        let miller = miller.map(|miller| format!(" Miller code `{miller}`."));
        let (name, designer) = (variant.name(), variant.designer().trim_end_matches('.'));
        let credit = format!("`{name}`, by {designer}.{}", miller.unwrap_or_default());
        let mut blocks = vec![format!("{} {}", "#".repeat(depth), variant.title())];
        let prose = [credit.as_str()]
            .into_iter()
            .chain(variant.about().split("\n\n"));
        blocks.extend(prose.map(|prose| wrap(&prose.replace('\n', " "), WIDTH, "", "")));
        blocks.push(bullets(&self.variant_facts()));
        if !variant.example().is_empty() {
            let lines = variant
                .example()
                .lines()
                .map(|line| format!("    {line}").trim_end().to_owned());
            blocks.extend(["An example:".to_owned(), Vec::from_iter(lines).join("\n")]);
        }
        if !variant.rulings().is_empty() {
            blocks.extend(["Rulings:".to_owned(), bullets(variant.rulings())]);
        }
        blocks.push(self.nations_table().unwrap_or_else(|| self.start_table()));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }

    /// The spaces that an order can name neither by code nor in full.
    pub fn unreadable_spaces(&self) -> impl Iterator<Item = Space> {
        let is_read = |space: Space| {
            let printed = self.place(space.into());
            crate::read::space_name(self, &printed) == [space]
        };
        self.variant
            .board()
            .spaces()
            .filter(move |&it| !is_read(it))
    }

    /// The rules that follow from the variant's file, a few sentences each.
    pub fn variant_facts(&self) -> Vec<String> {
        let (variant, board) = (&*self.variant, self.variant.board());
        let calendar = variant.calendar();
        let changes = Ruling::differences(variant.rules(), variant.preset().rules());
        let changes: String = changes.map(|ruling| format!(", with `{ruling}`")).collect();
        let mut facts = vec![
            format!(
                "{} and {}, on {} with {}.",
                count(variant.seat_plan().players(), "player"),
                count(board.played_powers().count(), "power"),
                count(variant.passable_spaces(), "space"),
                count(board.centers().count(), "supply centre"),
            ),
            format!(
                "Play starts in {}, under the `{}` rules{changes}.",
                calendar.title(calendar.start()),
                variant.preset().name(),
            ),
            victory(variant),
        ];
        facts.extend(variant.common_foe().map(|foe| {
            let foe = &variant.power_names(foe).name;
            format!("Once {foe} is out, two powers may win together by declaring it: `Ally with France`.")
        }));
        facts.extend(months(variant));
        facts.extend(years(variant));
        facts.extend(self.seats());
        facts.extend(builds(variant).map(str::to_owned));
        facts.extend(self.variations());
        facts.extend(mechanics(variant));
        facts.extend(self.economy());
        facts
    }

    fn seats(&self) -> Vec<String> {
        let (variant, plan) = (&self.variant, self.variant.seat_plan());
        let name = |power| variant.power_names(power).name.as_str();
        let groups = plan.fixed_seats().unwrap_or_default().iter();
        let groups = groups.filter(|seat| seat.public().len() > 1);
        let groups: Vec<_> = groups
            .map(|seat| list(seat.powers().map(name), "and"))
            .collect();
        let each = variant.board().played_powers().count() / plan.players();
        let facts = [
            (!groups.is_empty()).then(|| format!("One player runs {}.", groups.join("; another "))),
            plan.fixed_seats()
                .is_none()
                .then(|| match plan.secret_powers() {
                    0 => format!("Each player is dealt {each} powers."),
                    secret => format!("Each player is dealt {each} powers, {secret} in secret."),
                }),
            plan.is_anonymous()
                .then(|| "No player is named until the game ends.".to_owned()),
            (!plan.allows_letters()).then(|| "There are no private letters.".to_owned()),
        ];
        facts.into_iter().flatten().collect()
    }

    fn start_table(&self) -> String {
        let (variant, start) = (&self.variant, self.variant.start());
        let row = |power: Power| {
            let unit = |unit: chancery_judge::Unit| match variant.choices().contains(&unit.space())
            {
                true => format!("{} (or as chosen)", self.unit(unit)),
                false => self.unit(unit),
            };
            let levies = variant.variations(variant.calendar().start()).levies.iter();
            let usual = levies
                .filter(|levy| levy.power == power)
                .flat_map(|levy| levy.usual.clone());
            let units: Vec<_> = start.units_of(power).chain(usual).map(unit).collect();
            let centers = start
                .centers_of(power)
                .map(|space| self.place(space.into()));
            let name = &variant.power_names(power).name;
            let note = match variant.board().control(power) {
                Control::Unplayed => " (unplayed)",
                _ => "",
            };
            let units = if units.is_empty() {
                "builds".to_owned()
            } else {
                units.join(", ")
            };
            let centers = centers.collect::<Vec<_>>().join(", ");
            format!("\n| {name}{note} | {centers} | {units} |")
        };
        let rows: String = variant.board().powers().map(row).collect();
        format!("| power | centres | starts with |\n| --- | --- | --- |{rows}")
    }
}

/// The calendar, if it has more than one adjustment in a year.
fn months(variant: &Variant) -> Option<String> {
    let calendar = variant.calendar();
    let year = calendar.year(calendar.start().year());
    let adjustments = year.filter(|phase| phase.kind() == PhaseKind::Adjustment);
    let names = Vec::from_iter(adjustments.map(|phase| &calendar.season(phase).name));
    (names.len() > 1).then(|| {
        format!(
            "{} are adjustments, and the other seasons are moves.",
            list(names, "and")
        )
    })
}

/// The calendar, if some years are not played, or lack a season.
fn years(variant: &Variant) -> Vec<String> {
    let calendar = variant.calendar();
    let (first, step) = (calendar.start().year(), calendar.step());
    let steps = (step > 1).then(|| {
        format!(
            "Play goes {step} years at a time: {first}, {}, {} and so on.",
            first + step,
            first + 2 * step
        )
    });
    let rare = calendar.seasons().iter().filter_map(|season| {
        Some(format!(
            "{} comes only in the years that {} divides.",
            season.name, season.every?
        ))
    });
    steps.into_iter().chain(rare).collect()
}

fn victory(variant: &Variant) -> String {
    let (needed, when) = match variant.rules().victory {
        Victory::Centers => (count(variant.victory_count(), "centre"), ""),
        Victory::Units => (
            count(variant.victory_count(), "unit"),
            " after an adjustment",
        ),
        _ => return "A player wins with a majority of the units after an adjustment.".to_owned(),
    };
    let shared = variant.board().played_powers().count() > variant.seat_plan().players();
    let across = if shared {
        " across all of that player's powers"
    } else {
        ""
    };
    let alone = variant.victory_count_alone();
    let alone = alone
        .map(|alone| format!(", or with {alone} in one"))
        .unwrap_or_default();
    let spread = variant.spread().map(|spread| {
        format!(
            "{} on each of {}",
            count(spread.centers, "centre"),
            count(spread.count, "level")
        )
    });
    let majority = variant
        .needs_majority()
        .then(|| "most of the units after an adjustment".to_owned());
    let first = format!("{needed}{when}{across}{alone}");
    let parts = [first].into_iter().chain(spread).chain(majority);
    format!("A player wins with {}.", list(parts, "and"))
}

fn builds(variant: &Variant) -> Option<&'static str> {
    match variant.board().build_rule() {
        BuildRule::Owned => Some("A power builds in any empty centre that it owns."),
        BuildRule::OwnedWhileHome => {
            Some("A power builds in any empty centre that it owns, while it owns one of its homes.")
        }
        _ => None,
    }
}

fn mechanics(variant: &Variant) -> Vec<String> {
    let chancery_game::mechanics::Mechanics {
        mines,
        blind,
        fog,
        named_homes,
        army_fleets: _,
        moves_at_sea: _,
    } = variant.mechanics();
    let mut facts = Vec::new();
    if !variant.choices().is_empty() && variant.calendar().start().kind() == PhaseKind::Movement {
        facts.push(CHOICE.to_owned());
    }
    facts.extend(named_homes.map(|rule| {
        format!(
            "In the first adjustment in which a power owns {}, it names {} of them as its homes, \
             and from then on builds only there: `Homes: Par, Bre, Mar`.",
            count(rule.centers, "centre"),
            rule.homes
        )
    }));
    facts.extend(mines.then(|| MINES.to_owned()));
    facts.extend(blind.then(|| BLIND.to_owned()));
    facts.extend(fog.then(|| FOG.to_owned()));
    facts
}

const CHOICE: &str = "Some starting units are chosen with the first orders, by the letter and \
    coast that the order gives them. Nobody learns the choice before the results.";
const MINES: &str = "In each adjustment a power may secretly lay one mine or disarm one: \
    `Mine Bur`, `Disarm Bur`. Home centres and occupied spaces cannot be mined. A unit that \
    enters a mined space is annihilated (`/A/`), and that uses up one mine.";
const BLIND: &str = "A player sees only that player's own units, centres and results. \
    Spectators see nothing until the game ends.";
const FOG: &str = "A player's units and centres see their own spaces and all their neighbours. The \
    player's other provinces see only themselves. All else is hidden, and spectators see nothing, \
    until the game ends.";
