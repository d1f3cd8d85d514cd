//! One seeded game is played through each front, and the same things happen in all four.

use std::cell::Cell;

use chancery_game::judge::Power;
use chancery_office::{Action, Caller, Office, OwnMail, Purpose, Reader, Zone};
use chancery_testkit::{Dice, Operator, coherent_orders};
use serde_json::{Value, json};

use crate::Desk;
use crate::serve::{Server, Visitor};

const NOW: &str = "2027-01-04T12:00:00Z";
const PASSWORD: &str = "open-sesame";

#[derive(Clone, Copy, Debug)]
enum Front {
    CommandLine,
    Site,
    Api,
    Mail,
}

struct Club {
    desk: Desk,
    office: Office,
    server: Server,
    front: Front,
    /// By power.
    players: Vec<Visitor>,
    messages: Cell<u32>,
}

impl Club {
    fn new(front: Front) -> Self {
        let (desk, now) = (Desk::new(), NOW.parse().unwrap());
        desk.game(
            "new Ghent --seed 5 --settings weekly --set seasons=five",
            "",
        );
        desk.game("open Ghent", "");
        let office = Office::open(desk.path("data").as_ref()).unwrap();
        let sign_up = |power: Power| {
            let (name, preferences) = (format!("Player{}", power.index()), vec![vec![power]]);
            let account = office.account(&name, now);
            let act = |action| {
                office
                    .execute(&Caller::Account(account.clone()), "Ghent", action, now)
                    .unwrap()
            };
            act(Action::SignUp {
                preferences,
                as_standby: false,
                invitation: None,
            });
            if let Front::Mail = front {
                office
                    .invite_by_mail("Ghent", Some(&name), &format!("{name}@example.org"), now)
                    .unwrap();
                act(Action::ChangeOwnMail(OwnMail::Password(
                    PASSWORD.to_owned(),
                )));
            }
            Visitor::new(
                &office.open_session(&account, now).unwrap(),
                &office.renew(&account, Purpose::Api, now).unwrap(),
            )
        };
        let players = office
            .operated("Ghent")
            .desk
            .variant()
            .board()
            .played_powers()
            .map(sign_up)
            .collect();
        Self {
            server: Server::start(&desk, NOW),
            messages: Cell::new(0),
            desk,
            office,
            front,
            players,
        }
    }

    fn key(&self, power: Power) -> String {
        self.office
            .operated("Ghent")
            .desk
            .variant()
            .power_names(power)
            .key
            .clone()
    }

    fn post(&self, power: Power, page: &str, fields: &[(&str, &str)]) {
        let key = self.key(power);
        self.players[power.index()].post(
            &self.server,
            &format!("/games/Ghent/{page}"),
            &[fields, &[("power", &key)]].concat(),
        );
    }

    fn call(&self, power: Power, path: &str, body: Value) {
        self.players[power.index()].call(
            &self.server,
            &format!("/api/v1/games/Ghent/{path}"),
            body,
        );
    }

    fn mail(&self, power: Power, text: &str) {
        let (number, key) = (
            self.messages.replace(self.messages.get() + 1),
            self.key(power),
        );
        let head = format!(
            "From: Player{}@example.org\nMessage-ID: <{number}@example.org>",
            power.index()
        );
        let run = self.desk.run(
            &["mail", "receive"],
            format!("{head}\n\nSIGNON {key} Ghent {PASSWORD}\n{text}\n"),
        );
        assert_eq!(run.stdout, "The message is taken.\n", "{}", run.stderr);
    }

    fn order(&self, power: Power, phase: &str, text: &str) {
        let key = self.key(power);
        match self.front {
            Front::CommandLine => drop(self.desk.game(&format!("submit Ghent {key}"), text)),
            Front::Site => self.post(power, "orders", &[(&format!("text-{phase}"), text)]),
            Front::Api => self.call(
                power,
                "orders",
                json!({ "power": key, "phase": phase, "orders": text }),
            ),
            Front::Mail => self.mail(power, text),
        }
    }

    fn ready(&self, power: Power, phase: &str) {
        let key = self.key(power);
        match self.front {
            Front::CommandLine => drop(self.desk.game(&format!("ready Ghent {key}"), "")),
            Front::Site => self.post(power, "ready", &[("ready", "yes")]),
            Front::Api => self.call(
                power,
                "ready",
                json!({ "power": key, "phase": phase, "ready": true }),
            ),
            Front::Mail => self.mail(power, "SET NOWAIT"),
        }
    }

    fn write(&self, from: Power, to: Power, text: &str) {
        let (key, to) = (self.key(from), self.key(to));
        match self.front {
            Front::CommandLine => drop(
                self.desk
                    .game(&format!("letter Ghent {key} --to {to}"), text),
            ),
            Front::Site => self.post(from, "letters", &[("to", &to), ("text", text)]),
            Front::Api => self.call(
                from,
                "letters",
                json!({ "from": key, "to": [to], "text": text }),
            ),
            Front::Mail => self.mail(from, &format!("PRESS TO {to}\n{text}\nENDPRESS")),
        }
    }

    fn publish(&self, power: Power, text: &str) {
        let key = self.key(power);
        match self.front {
            Front::CommandLine => drop(self.desk.game(&format!("press add Ghent {key}"), text)),
            Front::Site => self.post(power, "press", &[("text", text)]),
            Front::Api => self.call(power, "press", json!({ "power": key, "text": text })),
            Front::Mail => self.mail(power, &format!("POSTAL PRESS\n{text}\nENDPRESS")),
        }
    }

    /// Nobody judges: the season must go ahead when the last player is ready.
    fn play_season(&self, dice: &mut Dice) {
        let desk = self.office.operated("Ghent").desk;
        let (view, phase) = (
            desk.view(&Reader::Gamesmaster),
            desk.variant().calendar().code(desk.phase()),
        );
        let (orders, powers) = (
            coherent_orders(dice, view.situation()),
            Vec::from_iter(view.variant().board().played_powers()),
        );
        let writer = dice.below(powers.len());
        self.write(
            powers[writer],
            powers[(writer + 1) % powers.len()],
            "Shall we be friends?",
        );
        self.publish(powers[writer], "All is quiet here.");
        for part in desk
            .parts(&Reader::Gamesmaster)
            .iter()
            .filter(|part| part.owes)
        {
            let own = orders.iter().filter(|order| order.power == part.power);
            let text =
                String::from_iter(own.map(|&order| desk.notation().order(view, order) + "\n"));
            self.order(part.power, &phase, &text);
            self.ready(part.power, &phase);
        }
        assert!(
            self.office.operated("Ghent").desk.phase() > desk.phase(),
            "{:?} left {phase} open",
            self.front
        );
    }

    /// The kind of each event in the log, the feed, every report and every letter.
    fn history(&self) -> Vec<String> {
        let (game, export) = (
            self.office.operated("Ghent"),
            self.desk.json("export Ghent"),
        );
        let kind = |entry: &Value| {
            entry["event"]
                .as_object()
                .map_or(entry["event"].to_string(), |event| {
                    event.keys().cloned().collect()
                })
        };
        let feed = game
            .feed(Default::default(), u32::MAX)
            .unwrap()
            .into_iter()
            .map(|item| format!("{item:?}"));
        let report = |&report| {
            game.bulletin(report)
                .unwrap()
                .doc(Default::default(), &Zone::UTC)
                .plain()
        };
        let letters = game
            .letters(&Default::default())
            .unwrap()
            .into_iter()
            .map(|letter| format!("{letter:?}"));
        export["log"]
            .as_array()
            .unwrap()
            .iter()
            .map(kind)
            .chain(feed)
            .chain(game.desk.reports().iter().map(report))
            .chain(letters)
            .collect()
    }
}

#[test]
fn a_game_has_the_same_events_by_the_command_line_the_site_the_api_and_mail() {
    let [first, others @ ..] =
        [Front::CommandLine, Front::Site, Front::Api, Front::Mail].map(|front| {
            let (club, dice) = (Club::new(front), &mut Dice::new(1901));
            while club.office.operated("Ghent").desk.phase().year() < 1902 {
                club.play_season(dice);
            }
            (front, club.history())
        });
    assert!(
        first.1.iter().filter(|event| *event == "judged").count() >= 2,
        "{:?}",
        first.1
    );
    for (front, history) in others {
        assert_eq!(
            history
                .iter()
                .zip(&first.1)
                .find(|(one, other)| one != other),
            None,
            "{front:?}"
        );
        assert_eq!(history.len(), first.1.len(), "{front:?}");
    }
}
