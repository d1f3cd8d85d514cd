//! Two games that differ only in a secret look the same to all who are not entitled to it.

use chancery_atlas::{Geometry, Picture, Subject};
use chancery_game::judge::{Judge, PhaseKind, Power};
use chancery_game::mechanics::{Special, SpecialOrder};
use chancery_game::{Game, Orders, Seat, Setup, Variant, View, Viewer};
use chancery_notation::{Notation, Style};
use chancery_testkit::Dice;

use crate::Match;
use crate::random_games::{random_orders, seated};

pub struct Outlets {
    notation: Notation,
    geometry: std::sync::Arc<Geometry>,
}

impl Outlets {
    pub fn new(name: &str) -> Self {
        let variant = Variant::built_in(name).unwrap();
        Self {
            geometry: Geometry::of(&variant).unwrap(),
            notation: Notation::new(variant),
        }
    }

    /// All that can be made from `view`. `probe` is orders, to draw out error messages.
    fn all(&self, view: View, probe: &str) -> Vec<String> {
        let (notation, board) = (&self.notation, view.variant().board());
        let mut all = Vec::from_iter(Style::ALL.iter().map(|&it| notation.report(view, it)));
        let reading = notation.read(probe).unwrap().orders(view);
        let legal = board
            .spaces()
            .step_by(5)
            .map(|space| view.legal_orders(space));
        let specials = board
            .powers()
            .map(|power| (view.awaits(power), view.legal_specials(power)));
        all.extend([
            format!("{:?}", (Setup::of(view), view.last_turn(), view.seats())),
            format!(
                "{:?}",
                (notation.explain(view, None), notation.summary(view))
            ),
            format!("{:?}", (Vec::from_iter(legal), Vec::from_iter(specials))),
            format!("{:?}", reading.map(|reading| reading.problems().to_vec())),
        ]);
        all.extend([Subject::Orders, Subject::Position].map(|subject| {
            Picture {
                subject,
                ..Picture::default()
            }
            .svg(&self.geometry, view)
        }));
        all
    }

    pub fn alike(&self, games: [&Game; 2], viewer: Viewer, dice: &mut Dice) -> bool {
        let (view, variant) = (games[0].full_view(), self.notation.variant());
        let orders = random_orders(dice, view);
        let name = |power| &variant.power_names(power).name;
        let lines = orders
            .standard()
            .iter()
            .map(|&it| (it.power, self.notation.order(view, it)));
        let specials = orders
            .special()
            .iter()
            .map(|order| (order.power, self.notation.special(order.special)));
        let probe: String = lines
            .chain(specials)
            .map(|line| format!("{}: {}\n", name(line.0), line.1))
            .collect();
        let [one, other] = games.map(|game| self.all(game.view_for(viewer), &probe));
        one == other
    }

    /// A spectator, and one player who runs none of `insiders`.
    fn outsiders(&self, game: &Game, insiders: &[Power], dice: &mut Dice) -> [Viewer; 2] {
        let seats = game.full_view().seats().iter();
        let seats = seats.filter(|seat| !insiders.iter().any(|&it| seat.runs(it)));
        let power = dice.pick(seats.flat_map(Seat::powers)).unwrap();
        [Viewer::Spectator, Viewer::Seat(power)]
    }
}

#[test]
fn where_a_mine_lies_and_what_a_disarm_found() {
    let (outlets, mut compared, mut exposed) = (Outlets::new("blowup"), 0, 0);
    for seed in 0..6 {
        let dice = &mut Dice::new(seed);
        let mut games = [0; 2].map(|_| seated(outlets.notation.variant(), dice));
        let power = dice
            .pick(outlets.notation.variant().board().powers())
            .unwrap();
        for _ in 0..12 {
            let common = random_orders(dice, games[0].full_view());
            for game in &mut games {
                let view = game.full_view();
                // Its own first legal order counts, and often undoes another power's mine.
                let sweeps = view.mines().iter().map(|mine| Special::Disarm(mine.space));
                let sweep = dice
                    .pick(sweeps)
                    .map(|special| SpecialOrder { power, special });
                let secret = sweep
                    .filter(|_| dice.percent(50))
                    .or(dice.pick(view.legal_specials(power)));
                let mut orders = Orders::new();
                secret
                    .into_iter()
                    .for_each(|order| orders.push_special(order));
                orders.append(&common);
                game.play(&mut Judge::new(), &orders);
            }
            let [one, other] = &games;
            if one.view().position() != other.view().position() {
                break;
            }
            for viewer in outlets.outsiders(one, &[power], dice) {
                assert!(
                    outlets.alike([one, other], viewer, dice),
                    "seed {seed}, {viewer:?}"
                );
                compared += 1;
            }
            exposed += usize::from(!outlets.alike([one, other], Viewer::Seat(power), dice));
        }
    }
    assert!(compared > 50 && exposed > 20, "{compared}, {exposed}");
}

#[test]
fn who_laid_the_mine_that_went_off() {
    let outlets = Outlets::new("blowup");
    let [one, other] = [
        "Italy: Mine Bur\nTurkey: Mine Ruh",
        "Turkey: Mine Bur\nItaly: Mine Ruh",
    ]
    .map(|mines| {
        let mut play = Match::new("blowup");
        play.play(&format!(
            "France: Build A Par\nGermany: Build A Kie\n{mines}"
        ));
        play.play("France: A Par - Bur\nGermany: A Kie - Ruh");
        play
    });
    assert!(outlets.alike(
        [&one.game, &other.game],
        one.seat("FRANCE"),
        &mut Dice::new(1)
    ));
    assert!(!outlets.alike(
        [&one.game, &other.game],
        Viewer::Gamesmaster,
        &mut Dice::new(1)
    ));
}

#[test]
fn who_runs_a_secret_power() {
    let outlets = Outlets::new("woolworth-ii");
    for seed in 0..4 {
        let dice = &mut Dice::new(seed);
        let mut one = seated(outlets.notation.variant(), dice);
        let mut seats = dice.shuffled(one.full_view().seats().to_vec());
        let swapped = [(0, 1), (1, 0)]
            .map(|(own, its)| Seat::new(seats[own].public().into(), seats[its].secret().into()));
        let insiders: Vec<_> = swapped.iter().flat_map(Seat::powers).collect();
        seats.splice(..2, swapped);
        let mut other = one.clone();
        other.seat(seats).unwrap();
        for _ in 0..6 {
            let standby = Viewer::Power(insiders[1]);
            for viewer in outlets
                .outsiders(&one, &insiders, dice)
                .into_iter()
                .chain([standby])
            {
                assert!(
                    outlets.alike([&one, &other], viewer, dice),
                    "seed {seed}, {viewer:?}"
                );
            }
            let orders = random_orders(dice, one.full_view());
            one.play(&mut Judge::new(), &orders);
            other.play(&mut Judge::new(), &orders);
        }
        assert!(!outlets.alike([&one, &other], Viewer::Seat(insiders[0]), dice));
    }
}

/// A choice is part of the orders, so the game holds nothing of it until they are judged.
#[test]
fn a_hidden_choice() {
    let play = Match::new("woolworth-ii");
    let heard_by_spain = |italy: &str| {
        let text = format!("Italy: {italy}\nSpain: F Mor S F Spa - Wes, F Spa S F Rom - Tus");
        let reading = play
            .notation
            .read(&text)
            .unwrap()
            .orders(play.game.view())
            .unwrap();
        let problems = reading
            .problems()
            .iter()
            .filter(|problem| !problem.message.contains("Italy"));
        problems
            .map(|problem| problem.message.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(heard_by_spain("A Rom H"), heard_by_spain("F Rom H"));
    let [one, other] = ["A Rom H", "F Rom H"].map(|order| {
        let mut play = play.clone();
        play.play(&format!("Italy: {order}"));
        play.game
    });
    assert!(!Outlets::new("woolworth-ii").alike(
        [&one, &other],
        Viewer::Spectator,
        &mut Dice::new(1)
    ));
}

#[test]
fn where_the_others_are_in_a_blind_game() {
    let (outlets, mut compared) = (Outlets::new("blind"), 0);
    for seed in 0..10 {
        let dice = &mut Dice::new(seed);
        let mut games = [0; 2].map(|_| seated(outlets.notation.variant(), dice));
        let power = dice
            .pick(outlets.notation.variant().board().powers())
            .unwrap();
        while games[0].view().phase().kind() == PhaseKind::Movement {
            let own = random_orders(dice, games[0].full_view());
            let own = own
                .standard()
                .iter()
                .copied()
                .filter(|order| order.power == power);
            let fates = games.each_mut().map(|game| {
                let others = random_orders(dice, game.full_view());
                let others = others
                    .standard()
                    .iter()
                    .copied()
                    .filter(|order| order.power != power);
                let orders = others.chain(own.clone()).collect();
                game.play(&mut Judge::new(), &orders);
                let view = game.full_view();
                let verdicts = view.last_turn().unwrap().verdicts_of(power);
                let succeeded: Vec<_> = verdicts
                    .map(|verdict| verdict.outcome.succeeded())
                    .collect();
                (view.phase(), view.position().part_of(&[power]), succeeded)
            });
            if fates[0] != fates[1] {
                break;
            }
            for viewer in [Viewer::Spectator, Viewer::Seat(power)] {
                assert!(
                    outlets.alike(games.each_ref(), viewer, dice),
                    "seed {seed}, {viewer:?}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared >= 10, "{compared}");
}
