//! A tournament's field, and its rounds.

use chancery_desk::Settings;
use chancery_document::count;
use chancery_game::{Rulebook, Variant};
use chancery_records::{RecordsError, Tournament};
use jiff::Timestamp;

use crate::{Caller, Done, NewGame, Office, Stale, require};

pub fn change_field(
    office: &Office,
    name: &str,
    players: &[String],
    change: fn(&mut Tournament, &str) -> Result<(), RecordsError>,
) -> Done {
    let mut tournament = office.contest(name)?;
    players
        .iter()
        .try_for_each(|player| change(&mut tournament, player))?;
    Ok(office.store.save_contest(&tournament)?)
}

fn changed(tournament: &Tournament) -> Box<Stale> {
    Box::new(Stale {
        what: "the tournament".to_owned(),
        newer: count(tournament.rounds(), "round"),
        key: None,
    })
}

fn as_seen(office: &Office, name: &str, rounds: Option<usize>) -> Done<Tournament> {
    let tournament = office.contest::<Tournament>(name)?;
    require(
        rounds.is_none_or(|seen| seen == tournament.rounds()),
        changed(&tournament),
    )
    .map(|()| tournament)
}

pub fn seed(
    office: &Office,
    caller: &Caller,
    name: &str,
    settings: Option<&Settings>,
    rounds: Option<usize>,
    now: Timestamp,
) -> Done {
    let before = as_seen(office, name, rounds)?;
    let (mut tournament, variant) = (before.clone(), Variant::standard());
    tournament.seed_round()?;
    office.writing(|| {
        let current = office.contest::<Tournament>(name)?;
        require(current == before, changed(&current))?;
        office.store.save_contest(&tournament)?;
        for board in tournament.last_boards() {
            require(
                office.find_record(&board.game)?.is_none(),
                RecordsError::Taken("game on record", board.game.clone()),
            )?;
            let Some(settings) = settings else {
                continue;
            };
            let mut game = NewGame::new(
                &board.game,
                &variant,
                Rulebook::new(variant.preset()),
                settings.clone(),
            )?;
            for ((_, player), power) in board.seats.iter().zip(variant.board().played_powers()) {
                game.founding.seats.push((player.parse()?, vec![power]));
            }
            office.create_game(caller, game, now)?;
        }
        Ok(())
    })
}

pub fn unseed(office: &Office, name: &str, rounds: Option<usize>) -> Done {
    let (store, mut tournament) = (&office.store, as_seen(office, name, rounds)?);
    for board in tournament.last_boards() {
        if let Some(record) = office.find_record(&board.game)? {
            let game = record.desk.ok_or(RecordsError::RoundStands)?;
            require(
                !store.has_been_played(&game)? && store.zine_of(&game)?.is_none(),
                RecordsError::RoundStands,
            )?;
            store.delete_game(&game)?;
        }
    }
    tournament.unseed();
    Ok(store.save_contest(&tournament)?)
}
