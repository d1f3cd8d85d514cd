//! Rounds of boards, and their standings. Each board's result is a game in the registry.

mod board;
mod seeding;
mod standings;

use chancery_desk::one_line;
use chancery_game::Variant;
use serde::{Deserialize, Serialize};

pub use self::board::Board;
use crate::{Done, RecordsError, System, key, require};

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

fn powers() -> Vec<String> {
    let standard = Variant::standard();
    standard
        .board()
        .played_powers()
        .map(|power| standard.power_names(power).name.clone())
        .collect()
}

impl Tournament {
    pub fn new(name: &str, system: System, seed: u64) -> Done<Self> {
        let name = one_line("a name", name)?;
        let is_plain = name
            .chars()
            .all(|letter| letter.is_alphanumeric() || " -_.".contains(letter));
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
            .position(|entrant| key(&entrant.name) == key(player))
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

    /// They keep their points, and are seeded no more. One who has never been seated is forgotten.
    pub fn withdraw(&mut self, player: &str) -> Done {
        let place = self
            .place_of(player)
            .ok_or_else(|| RecordsError::NoSuch("player", player.to_owned()))?;
        self.players[place].has_withdrawn = true;
        if !self
            .rounds
            .iter()
            .flatten()
            .any(|round| round.contains(&place))
        {
            self.players.remove(place);
            let later = self
                .rounds
                .iter_mut()
                .flatten()
                .flatten()
                .filter(|round| **round > place);
            later.for_each(|later| *later -= 1);
        }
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

    /// Takes back the last round.
    pub fn unseed(&mut self) {
        self.rounds.pop();
    }

    pub fn last_boards(&self) -> Vec<Board> {
        let mut boards = self.boards();
        boards.retain(|board| board.round == self.rounds.len());
        boards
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
                    needs_years: self.system == System::Carnage,
                });
            }
        }
        all
    }

    pub fn board(&self, round: usize, number: usize) -> Done<Board> {
        let found = self
            .boards()
            .into_iter()
            .find(|board| (board.round, board.number) == (round, number));
        found.ok_or_else(|| {
            RecordsError::NoSuch("board", format!("{} R{round} B{number}", self.name))
        })
    }
}
