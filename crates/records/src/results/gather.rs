//! Gathers rows into games, and checks that each game makes sense.

use std::collections::HashMap;

use chancery_desk::one_line;
use chancery_game::Variant;
use chancery_judge::Power;

use super::UNNAMED;
use super::cells::{self, Said, moment};
use super::dates::{DateOrder, Readings};
use crate::sheet::{BadRows, Row, SheetError, folded, yes_or_no};
use crate::{Career, Finish, Record, Status, Stint, key};

const MAX_POWERS: usize = 250;
const MAX_PLAYERS: usize = 50;

/// A game whose rows may not all have come.
struct Open {
    record: Record,
    line: usize,
    ended: Option<Readings>,
    /// For each power: the line that gave its result or else its first, and what that said.
    said: Vec<(usize, Said)>,
    /// One of its rows is bad, so the rest cannot be judged as a whole.
    is_spoilt: bool,
}

#[derive(Default)]
pub struct Gathering {
    games: Vec<Open>,
    /// By each game's key.
    places: HashMap<String, usize>,
}

fn line<'a>(
    what: &'static str,
    text: impl Into<Option<&'a str>>,
) -> Result<Option<String>, String> {
    text.into()
        .map(|text| one_line(what, text).map_err(|error| error.to_string()))
        .transpose()
}

fn needed<'a>(row: Row<'a>, column: &'a str) -> Result<&'a str, String> {
    row.get(column)
        .ok_or_else(|| format!("it names no {column}"))
}

/// A dash is how many people leave a cell empty.
fn filled<'a>(row: Row<'a>, column: &'a str) -> Option<&'a str> {
    row.get(column)
        .filter(|row| !["-", "–", "—", "n/a", "N/A"].contains(row))
}

/// What is said of a game may stand on any of its rows, but they must not disagree.
fn agree<T>(
    known: &mut Option<T>,
    new: Option<T>,
    same: fn(&T, &T) -> bool,
    column: &str,
) -> Result<(), String> {
    match (known.as_ref(), new) {
        (Some(known), Some(new)) if !same(known, &new) => {
            return Err(format!("its `{column}` differs from an earlier row's"));
        }
        (None, new) => *known = new,
        _ => {}
    }
    Ok(())
}

fn power_name(text: &str) -> Result<String, String> {
    let standard = Variant::standard();
    let is_short_for = |&power: &Power| {
        let name = folded(&standard.power_names(power).name);
        text.len() >= 3 && text.is_ascii() && name.get(..3) == Some(&folded(text))
    };
    let abbreviated = || standard.board().played_powers().find(is_short_for);
    match standard.power_named(text).ok().or_else(abbreviated) {
        Some(power) => Ok(standard.power_names(power).name.clone()),
        None => one_line("a power's name", text).map_err(|error| error.to_string()),
    }
}

impl Open {
    fn describe(&mut self, row: Row) -> Result<(), String> {
        let record = &mut self.record;
        let same = |one: &String, other: &String| key(one) == key(other);
        for (column, known) in [
            ("zine", &mut record.zine),
            ("variant", &mut record.variant),
            ("nickname", &mut record.nickname),
        ] {
            agree(known, line("a name", filled(row, column))?, same, column)?;
        }
        agree(
            &mut record.season,
            filled(row, "season").map(cells::season).transpose()?,
            same,
            "season",
        )?;
        agree(
            &mut self.ended,
            filled(row, "ended").map(str::parse).transpose()?,
            PartialEq::eq,
            "ended",
        )?;
        // A column may be ticked with its own name.
        let is = |column| {
            row.get(column).map_or(Ok(false), |text| {
                yes_or_no(text).or_else(|why| (folded(text) == column).then_some(true).ok_or(why))
            })
        };
        record.is_irregular |= is("irregular")?;
        record.is_orphaned |= is("orphaned")?;
        if is("cancelled")? {
            record.status = Status::Cancelled;
        }
        Ok(())
    }

    fn career(&mut self, power: String, line: usize) -> Result<usize, String> {
        let powers = &mut self.record.powers;
        if let Some(place) = powers
            .iter()
            .position(|career| career.power.to_lowercase() == power.to_lowercase())
        {
            return Ok(place);
        } else if powers.len() == MAX_POWERS {
            return Err(format!("a game may have at most {MAX_POWERS} powers"));
        }
        powers.push(Career {
            power,
            ..Career::default()
        });
        self.said.push((line, Said::Nothing));
        Ok(powers.len() - 1)
    }

    fn add(&mut self, row: Row) -> Result<(), String> {
        self.describe(row)?;
        let said = cells::result(row.get("result").unwrap_or_default())?;
        if said == Said::Cancelled {
            self.record.status = Status::Cancelled;
        }
        if self.record.status == Status::Cancelled && row.get("power").is_none() {
            return Ok(());
        }
        let place = self.career(power_name(needed(row, "power")?)?, row.line)?;
        let (career, known) = (&mut self.record.powers[place], &mut self.said[place]);
        let whole = Vec::from_iter(row.all("first name").chain(row.all("last name"))).join(" ");
        let player = row
            .get("player")
            .or((!whole.is_empty()).then_some(&whole))
            .ok_or(format!(
                "it names no player; write {UNNAMED} if none is known"
            ))?;
        let stint = Stint {
            player: line("a player's name", player)?.unwrap_or_default(),
            from: filled(row, "from").map(cells::season).transpose()?,
            to: filled(row, "to").map(cells::season).transpose()?,
        };
        let centers = filled(row, "centers").map(cells::centers).transpose()?;
        let eliminated = filled(row, "eliminated")
            .filter(|&it| it != "0")
            .map(cells::year)
            .transpose()?;
        if said != Said::Nothing {
            if known.1 != Said::Nothing && known.1 != said {
                return Err(format!(
                    "{} has another result on line {}",
                    career.power, known.0
                ));
            }
            agree(
                &mut career.centers.filter(|_| known.1 != Said::Nothing),
                centers,
                PartialEq::eq,
                "centers",
            )?;
            *known = (row.line, said);
        }
        if said != Said::Nothing || known.1 == Said::Nothing {
            career.centers = centers.or(career.centers);
        }
        agree(
            &mut career.eliminated,
            eliminated,
            PartialEq::eq,
            "eliminated",
        )?;
        career
            .centers_by_year
            .extend(cells::history(row.get("history").unwrap_or_default())?);
        if career.players.len() == MAX_PLAYERS {
            return Err(format!("a power may have at most {MAX_PLAYERS} players"));
        } else if !player.eq_ignore_ascii_case(UNNAMED) && !career.players.contains(&stint) {
            career.players.reserve_exact(1);
            career.players.push(stint);
        }
        Ok(())
    }

    fn finish(mut self, order: Option<DateOrder>, bad: &mut BadRows) -> Record {
        let record = &mut self.record;
        match self
            .ended
            .map(|readings| readings.settle(order))
            .transpose()
        {
            Ok(ended) => record.ended = ended,
            Err(cause) => bad.add(self.line, cause),
        }
        record
            .variant
            .take_if(|variant| ["standard", "regular", "classic"].contains(&&*folded(variant)));
        let count = |finish| {
            self.said
                .iter()
                .filter(|it| it.1 == Said::Finish(finish))
                .count()
        };
        let (wins, draws) = (count(Finish::Win), count(Finish::Draw));
        if record.status == Status::Playing && (wins + draws > 0 || self.ended.is_some()) {
            record.status = Status::Finished;
        }
        let is_checked = !self.is_spoilt && record.status != Status::Cancelled;
        match (wins, draws) {
            _ if !is_checked => {}
            (2.., _) => bad.add(
                self.line,
                format!("{} has more than one winner", record.name),
            ),
            (1, 1..) => bad.add(
                self.line,
                format!("{} has both a winner and a draw", record.name),
            ),
            (0, 1) => bad.add(
                self.line,
                format!("{} has a draw of one power", record.name),
            ),
            _ => {}
        }
        for (career, &(line, said)) in record.powers.iter_mut().zip(&self.said) {
            if let Some(cause) = settle(career, said, record.status).filter(|_| is_checked) {
                bad.add(line, format!("{} {cause}", career.power));
            }
        }
        self.record
    }
}

/// Completes `career`, and says what is wrong with it.
fn settle(career: &mut Career, said: Said, status: Status) -> Option<&'static str> {
    // One with no `from` began the game, and one with no `to` finished it.
    let dates = |stint: &Stint| {
        let read = |text: &Option<String>, usual| {
            text.as_deref()
                .and_then(moment)
                .map_or(usual, |stint| (stint.start * 2.0) as u32)
        };
        (read(&stint.from, 0), read(&stint.to, u32::MAX))
    };
    career.players.sort_by_key(dates);
    career.finish = match said {
        Said::Finish(finish) => finish,
        _ if career.eliminated.is_some() => Finish::Eliminated,
        _ if status == Status::Finished => return Some("has no result"),
        _ => Finish::Survived,
    };
    match (career.finish, career.centers) {
        (Finish::Eliminated, Some(1..)) => return Some("is eliminated, but has centres"),
        (Finish::Eliminated, _) => career.centers = Some(0),
        _ if career.eliminated.is_some() => {
            return Some("has a year of elimination, but was not eliminated");
        }
        (_, None) if status == Status::Finished => return Some("has no count of centres"),
        _ => {}
    }
    None
}

impl Gathering {
    pub fn add(&mut self, row: Row) -> Result<(), String> {
        let is_total = row
            .get("game")
            .is_some_and(|row| folded(row).starts_with("total"));
        if is_total && row.get("power").is_none() {
            return Ok(());
        }
        let record = Record::new(needed(row, "game")?).map_err(|error| error.to_string())?;
        let place = *self.places.entry(record.key()).or_insert(self.games.len());
        if place == self.games.len() {
            let (line, ended, said, is_spoilt) = (row.line, None, Vec::new(), false);
            self.games.push(Open {
                record,
                line,
                ended,
                said,
                is_spoilt,
            });
        }
        let game = &mut self.games[place];
        game.add(row).inspect_err(|_| game.is_spoilt = true)
    }

    /// One date such as 25/03/1981 shows how all the file's dates are to be read.
    pub fn finish(
        self,
        order: Option<DateOrder>,
        mut bad: BadRows,
    ) -> Result<Vec<Record>, SheetError> {
        let order = order.or_else(|| self.games.iter().find_map(|open| open.ended?.evidence()));
        let mut slots = HashMap::new();
        for Open { record, line, .. } in &self.games {
            let slot = record.number.as_ref().map(|number| number.slot());
            if let Some(other) = slot.and_then(|slot| slots.insert(slot, &record.name)) {
                bad.add(
                    *line,
                    format!("{} has the same year and letters as {other}", record.name),
                );
            }
        }
        let records = self
            .games
            .into_iter()
            .map(|open| open.finish(order, &mut bad))
            .collect();
        bad.check().map(|()| records)
    }
}
