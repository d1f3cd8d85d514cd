//! A tournament's standings, and who sat where.

use chancery_document::{Cell, Document, Link, Table, count};

use super::{Board, Tournament};
use crate::rating::rounded;
use crate::subject::places;
use crate::{Record, Status};

/// A board, with its game if that is in the registry.
type Played<'a> = (&'a Board, &'a Option<Record>);

fn seating((board, record): Played) -> Vec<Cell> {
    let number = board.number.to_string();
    let number = match record {
        Some(record) => Cell::Linked(number, Link::Game(record.name.clone())),
        None => Cell::Text(number),
    };
    let seat = |(power, player): &(String, String)| format!("{player} ({})", &power[..1]);
    let seats: Vec<_> = board.seats.iter().map(seat).collect();
    vec![number, Cell::Text(seats.join(", "))]
}

impl Tournament {
    /// By player and round. A power's points go to the player who was seeded to it.
    fn points(&self, played: &[Played]) -> Vec<Vec<Option<f64>>> {
        let mut points = vec![vec![None; self.rounds.len()]; self.players.len()];
        let counts = |record: &&Record| record.status == Status::Finished && !record.is_irregular;
        for &(board, record) in played {
            let Some(Record { powers, .. }) = record.as_ref().filter(counts) else {
                continue;
            };
            let players = self.rounds[board.round - 1][board.number - 1];
            for (career, score) in powers.iter().zip(self.system.score(powers, &[])) {
                if let Some(seat) = board.seats.iter().position(|seat| seat.0 == career.power) {
                    points[players[seat]][board.round - 1] = Some(score);
                }
            }
        }
        points
    }

    fn standings(&self, played: &[Played]) -> Table {
        let mut lines = Vec::new();
        for (player, points) in self.players.iter().zip(self.points(played)) {
            let total = rounded(points.iter().flatten().sum());
            let mut cells = vec![match player.has_withdrawn {
                true => Cell::Text(format!("{} (withdrawn)", player.name)),
                false => Cell::text(&player.name),
            }];
            let cell =
                |score: Option<f64>| score.map_or(Cell::Blank, |score| Cell::Number(score, 2));
            cells.extend(points.into_iter().chain([Some(total)]).map(cell));
            lines.push((total, cells));
        }
        lines.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut head = vec!["Place".to_owned(), "Player".to_owned()];
        head.extend((1..=self.rounds.len()).map(|count| format!("R{count}")));
        head.push("Total".to_owned());
        let placed = places(lines.iter().map(|line| line.0)).zip(&lines);
        let rows = placed.map(|(place, line)| [&[place], &line.1[..]].concat());
        Table::new(&head, rows).under("Standings")
    }

    /// `records` has one for each of [`Tournament::boards`], where its game is in the registry.
    pub fn document(&self, records: &[Option<Record>]) -> Document {
        let (boards, mut document) = (self.boards(), Document::new(&self.name));
        let played: Vec<_> = boards.iter().zip(records).collect();
        document.note(format!(
            "{} and {} so far. The scoring is {}.",
            count(self.players.len(), "player"),
            count(self.rounds.len(), "round"),
            self.system.title()
        ));
        document.add(self.standings(&played));
        for round in played
            .chunk_by(|one, next| one.0.round == next.0.round)
            .rev()
        {
            let table = Table::new(&["Board", "Players"], round.iter().copied().map(seating));
            document.add(table.under(format!("Round {}", round[0].0.round)));
        }
        document
    }
}
