//! Plays the files in `../scenarios`, whose README gives their format.

use chancery_game::{Game, Orders, Ruling, Setup, Variant};
use chancery_judge::{Judge, Rules, Source};
use chancery_notation::Notation;

#[test]
fn moves() {
    play_all(include_str!("../scenarios/moves.txt"));
}

#[test]
fn supports() {
    play_all(include_str!("../scenarios/supports.txt"));
}

#[test]
fn convoys() {
    play_all(include_str!("../scenarios/convoys.txt"));
}

#[test]
fn retreats() {
    play_all(include_str!("../scenarios/retreats.txt"));
}

#[test]
fn years() {
    play_all(include_str!("../scenarios/years.txt"));
}

#[test]
fn house_rules() {
    play_all(include_str!("../scenarios/house-rules.txt"));
}

#[test]
fn the_pig_convoy() {
    play_on("pig", include_str!("../scenarios/pig.txt"));
}

#[test]
fn army_fleets_by_davis() {
    play_on(
        "germany-vs-the-world",
        include_str!("../scenarios/davis.txt"),
    );
}

fn play_all(file: &str) {
    play_on("standard", file);
}

fn play_on(variant: &str, file: &str) {
    let notation = &Notation::new(Variant::built_in(variant).unwrap());
    let file = file
        .strip_prefix("== ")
        .expect("a file begins with a title");
    for text in file.split("\n== ") {
        let (title, lines) = text.split_once('\n').unwrap();
        let mut scenario = Scenario {
            title,
            notation,
            rules: notation.variant().rules(),
            setup: Setup::default(),
            game: None,
            is_apart: false,
            orders: Vec::new(),
        };
        lines
            .lines()
            .filter(|line| !line.is_empty())
            .for_each(|line| scenario.read(line));
        assert!(
            scenario.game.is_some() && scenario.orders.is_empty(),
            "{title}: not judged"
        );
    }
}

struct Scenario<'a> {
    title: &'a str,
    notation: &'a Notation,
    rules: Rules,
    setup: Setup,
    game: Option<Game>,
    /// Each order is read by itself, so that the judge gets several for one unit.
    is_apart: bool,
    orders: Vec<(&'a str, &'a str)>,
}

impl<'a> Scenario<'a> {
    fn read(&mut self, line: &'a str) {
        let (word, rest) = line.split_once(' ').unwrap();
        let list = || {
            let (power, items) = rest.split_once(": ").unwrap();
            [(power.into(), items.split(", ").map(String::from).collect())]
        };
        match word {
            "rule" => {
                let (key, value) = rest.split_once(" = ").unwrap();
                self.rules = Ruling::named(key, value).unwrap().applied_to(self.rules);
            }
            "read" => self.is_apart = rest == "apart",
            "phase" => self.setup.phase = Some(rest.into()),
            "units" => self.setup.units.get_or_insert_default().extend(list()),
            "centers" => self.setup.centers.get_or_insert_default().extend(list()),
            ">" => self.judge(rest),
            _ => self.orders.push(line.split_once(" => ").unwrap()),
        }
    }

    fn judge(&mut self, changes: &str) {
        let (title, orders) = (self.title, std::mem::take(&mut self.orders));
        let text: Vec<_> = orders.iter().map(|order| order.0).collect();
        let heading = self.setup.phase.as_deref().filter(|_| self.game.is_none());
        let text = format!("{}\n{}", heading.unwrap_or_default(), text.join("\n"));
        let sheet = self.notation.read(&text).unwrap();
        let game = self.game.get_or_insert_with(|| {
            let named = || Setup::of(sheet.game(self.rules).unwrap().0.view()).units;
            self.setup.units = self.setup.units.take().or_else(named);
            self.setup
                .start(self.notation.variant().clone(), self.rules)
                .unwrap()
        });
        let texts = match self.is_apart {
            true => orders.iter().map(|order| order.0).collect(),
            false => Vec::from_iter((!orders.is_empty()).then_some(&*text)),
        };
        let mut given = Orders::new();
        for text in texts {
            let reading = self.notation.read(text).unwrap().orders(game.view());
            given.append(reading.unwrap().orders());
        }
        game.play(&mut Judge::new(), &given);

        let results = self.notation.results(game.view());
        for (index, (order, expected)) in orders.into_iter().enumerate() {
            let found = results
                .iter()
                .find(|verdict| verdict.verdict.source == Source::Given(index));
            let result = &found
                .unwrap_or_else(|| panic!("{title}: {order} was not read"))
                .result;
            assert!(result.starts_with(expected), "{title}: {order} => {result}");
        }
        assert_eq!(
            self.notation.summary(game.view()).join(" "),
            changes,
            "{title}"
        );
    }
}
