//! Rounds of boards, and their standings. Each board's result is a game in the registry.

mod seeding;

use chancery_desk::one_line;
use chancery_game::Variant;
use chancery_notation::count;
use serde::{Deserialize, Serialize};

use crate::exhibit::places;
use crate::{
    Cell, Done, Exhibit, Link, Record, RecordsError, Results, Status, System, Table, key, require,
};

const SEATS: usize = 7;
const MAX_PLAYERS: usize = 700;
const MAX_ROUNDS: usize = 30;
/// A board's name adds its round and number, and must still do for a game at the desk.
const MAX_NAME: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    name: String,
    system: System,
    seed: u64,
    players: Vec<Entrant>,
    /// Each board's players, by their places in `players`, in the order of the powers.
    rounds: Vec<Vec<[usize; SEATS]>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entrant {
    name: String,
    has_withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its game's name: `Open R1 B2`.
    pub game: String,
    /// These two count from 1.
    pub round: usize,
    pub number: usize,
    /// Each power, with its player.
    pub seats: Vec<(String, String)>,
}

fn powers() -> Vec<String> {
    let standard = Variant::standard();
    standard
        .board()
        .played_powers()
        .map(|it| standard.power_names(it).name.clone())
        .collect()
}

impl Board {
    /// `text` gives each power's centres: `Austria 12, England 0 1907`. A year says when it went
    /// out. All survivors draw, unless one has 18 or some are marked `win` or `draw`.
    pub fn result(&self, text: &str, ended: jiff::civil::Date) -> Done<Record> {
        let refusal = |cause: String| RecordsError::Unreadable(cause);
        let standard = Variant::standard();
        let mut parts = Vec::new();
        for part in text
            .split([',', ';', '\n'])
            .filter(|it| !it.trim().is_empty())
        {
            let words: Vec<_> = part
                .split([' ', '\t', '=', ':', '/'])
                .filter(|it| !it.is_empty())
                .collect();
            let power = words.first().and_then(|it| standard.power_named(it).ok());
            match power
                .zip(words.get(1).and_then(|it| it.parse::<u32>().ok()))
                .filter(|_| words.len() <= 3)
            {
                Some((power, centers)) => parts.push((
                    power.index(),
                    centers,
                    words.get(2).copied().unwrap_or_default(),
                )),
                None => {
                    return Err(refusal(format!(
                        "write `{}` like `England 5` or `England 0 1907`",
                        part.trim()
                    )));
                }
            }
        }
        parts.sort_unstable();
        let is_whole = parts.iter().map(|it| it.0).eq(0..SEATS);
        require(
            is_whole,
            refusal("give the centres of each of the seven powers, once".to_owned()),
        )?;
        let total = parts.iter().map(|it| u64::from(it.1)).sum::<u64>();
        require(
            total <= 34,
            refusal(format!(
                "the centres add up to {total}, and the board has 34"
            )),
        )?;
        let is_decided = parts
            .iter()
            .any(|it| it.1 >= 18 || (it.1 > 0 && !it.2.is_empty()));
        let rows = parts
            .iter()
            .zip(&self.seats)
            .map(|(&(_, centers, word), (power, player))| {
                let (result, year) = match (centers, word) {
                    (0, year) => ("eliminated", year),
                    (18.., "") => ("win", ""),
                    (_, "") => (if is_decided { "survived" } else { "draw" }, ""),
                    (_, result) => (result, ""),
                };
                let cells = [
                    &*self.game,
                    power,
                    player,
                    &centers.to_string(),
                    result,
                    year,
                    &ended.to_string(),
                ];
                cells.map(crate::sheet::Cell::text).to_vec()
            });
        let headings = [
            "game",
            "power",
            "player",
            "centers",
            "result",
            "eliminated",
            "ended",
        ];
        let read = Results::read(&crate::sheet::write(&headings, rows), None);
        Ok(read
            .map_err(|it| refusal(it.first_cause()))?
            .records
            .remove(0))
    }
}

impl Tournament {
    pub fn new(name: &str, system: System, seed: u64) -> Done<Self> {
        let name = one_line("a name", name)?;
        let is_plain = name
            .chars()
            .all(|it| it.is_alphanumeric() || " -_.".contains(it));
        let fits =
            is_plain && name.starts_with(char::is_alphanumeric) && name.chars().count() <= MAX_NAME;
        let rule = format!(
            "a tournament's name has up to {MAX_NAME} letters, digits, spaces, `-`, `_` or `.`"
        );
        require(fits, RecordsError::Unreadable(rule))?;
        require(
            system != System::Odd,
            RecordsError::Unreadable("ODD is no sum, so it cannot score a tournament".to_owned()),
        )?;
        Ok(Self {
            name,
            system,
            seed,
            players: Vec::new(),
            rounds: Vec::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rounds(&self) -> usize {
        self.rounds.len()
    }

    fn place_of(&self, player: &str) -> Option<usize> {
        self.players
            .iter()
            .position(|it| key(&it.name) == key(player))
    }

    /// One who had withdrawn comes back.
    pub fn enter(&mut self, player: &str) -> Done {
        let (name, has_withdrawn) = (one_line("a name", player)?, false);
        match self.place_of(player) {
            Some(place) => self.players[place].has_withdrawn = false,
            None if self.players.len() == MAX_PLAYERS => {
                return Err(RecordsError::TooMany(MAX_PLAYERS, "players"));
            }
            None => self.players.push(Entrant {
                name,
                has_withdrawn,
            }),
        }
        Ok(())
    }

    /// They keep their points, and are seeded no more.
    pub fn withdraw(&mut self, player: &str) -> Done {
        let place = self
            .place_of(player)
            .ok_or_else(|| RecordsError::NoSuch("player", player.to_owned()))?;
        self.players[place].has_withdrawn = true;
        Ok(())
    }

    /// Adds a round. Those who have played most sit it out, if the field does not divide by seven.
    pub fn seed_round(&mut self) -> Done {
        require(
            self.rounds.len() < MAX_ROUNDS,
            RecordsError::TooMany(MAX_ROUNDS, "rounds"),
        )?;
        let field: Vec<_> = (0..self.players.len())
            .filter(|&it| !self.players[it].has_withdrawn)
            .collect();
        require(field.len() >= SEATS, RecordsError::TooFewPlayers)?;
        let seed = self.seed.wrapping_add(self.rounds.len() as u64);
        self.rounds
            .push(seeding::seed(field, self.players.len(), &self.rounds, seed));
        Ok(())
    }

    /// Takes back the last round, unless any of its games `exists`.
    pub fn unseed(&mut self, exists: impl Fn(&str) -> bool) -> Done {
        let is_played = self
            .boards()
            .iter()
            .any(|it| it.round == self.rounds.len() && exists(&it.game));
        require(!is_played, RecordsError::RoundStands)?;
        self.rounds.pop();
        Ok(())
    }

    pub fn boards(&self) -> Vec<Board> {
        let (powers, mut all) = (powers(), Vec::new());
        for (round, boards) in (1..).zip(&self.rounds) {
            for (number, seats) in (1..).zip(boards) {
                let players = seats.iter().map(|&it| self.players[it].name.clone());
                let (game, seats) = (
                    format!("{} R{round} B{number}", self.name),
                    powers.iter().cloned().zip(players).collect(),
                );
                all.push(Board {
                    game,
                    round,
                    number,
                    seats,
                });
            }
        }
        all
    }

    pub fn board(&self, round: usize, number: usize) -> Done<Board> {
        let found = self
            .boards()
            .into_iter()
            .find(|it| (it.round, it.number) == (round, number));
        found.ok_or_else(|| {
            RecordsError::NoSuch("board", format!("{} R{round} B{number}", self.name))
        })
    }

    /// `records` has one for each of [`Tournament::boards`], where its game is in the registry.
    /// A power's points go to the player who was seeded to it.
    pub fn exhibit(&self, records: &[Option<Record>]) -> Exhibit {
        let mut points = vec![vec![None; self.rounds.len()]; self.players.len()];
        let (boards, mut seatings) = (self.boards(), vec![Vec::new(); self.rounds.len()]);
        for (board, record) in boards.iter().zip(records) {
            let finished = record
                .as_ref()
                .filter(|it| it.status == Status::Finished && !it.is_irregular);
            let careers = finished.map_or(&[][..], |it| &it.powers);
            for (career, score) in careers.iter().zip(self.system.score(careers, &[])) {
                let seat = board.seats.iter().position(|it| it.0 == career.power);
                if let Some(player) =
                    seat.map(|it| self.rounds[board.round - 1][board.number - 1][it])
                {
                    points[player][board.round - 1] = Some(score);
                }
            }
            let name = board.number.to_string();
            let cell = record.as_ref().map_or(Cell::text(&name), |it| {
                Cell::Linked(name.clone(), Link::Game(it.name.clone()))
            });
            let seats = board
                .seats
                .iter()
                .map(|it| format!("{} ({})", it.1, &it.0[..1]));
            seatings[board.round - 1]
                .push(vec![cell, Cell::text(Vec::from_iter(seats).join(", "))]);
        }
        let total = |player: usize| {
            (points[player].iter().flatten().sum::<f64>() * 1e6).round() / 1e6 + 0.0
        };
        let mut order: Vec<_> = (0..self.players.len()).collect();
        order.sort_by(|&one, &other| total(other).total_cmp(&total(one)));
        let rounds = (1..=self.rounds.len()).map(|it| format!("R{it}"));
        let head = ["Place", "Player"]
            .map(str::to_owned)
            .into_iter()
            .chain(rounds)
            .chain(["Total".to_owned()]);
        let rows = places(order.iter().map(|&it| total(it)))
            .zip(&order)
            .map(|(place, &player)| {
                let Entrant {
                    name,
                    has_withdrawn,
                } = &self.players[player];
                let name = Cell::Text(format!(
                    "{name}{}",
                    if *has_withdrawn { " (withdrawn)" } else { "" }
                ));
                let scores = points[player]
                    .iter()
                    .map(|it| it.map_or(Cell::Blank, |it| Cell::Number(it, 2)));
                Vec::from_iter(
                    [place, name]
                        .into_iter()
                        .chain(scores)
                        .chain([Cell::Number(total(player), 2)]),
                )
            });
        let mut exhibit = Exhibit::new(&self.name);
        let (players, rounds) = (
            count(self.players.len(), "player"),
            count(self.rounds.len(), "round"),
        );
        exhibit.note(format!(
            "{players} and {rounds} so far. The scoring is {}.",
            self.system.title()
        ));
        exhibit.add(Table::new(&Vec::from_iter(head), rows).under("Standings"));
        for (index, rows) in seatings.into_iter().enumerate().rev() {
            exhibit
                .add(Table::new(&["Board", "Players"], rows).under(format!("Round {}", index + 1)));
        }
        exhibit
    }
}
