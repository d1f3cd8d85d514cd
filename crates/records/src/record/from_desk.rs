//! The record of a game that is played here. It holds only what a spectator may know.

use std::collections::BTreeMap;

use chancery_desk::{Desk, Ending, Lineup, Reader, Stage};
use chancery_game::Phase;
use jiff::Timestamp;

use super::{Career, Finish, Record, Status, Stint};
use crate::results::in_full;

/// `F1907`.
fn season(desk: &Desk, phase: Phase) -> String {
    let code = &desk.variant().calendar().season(phase).code;
    format!("{code}{}", in_full(phase.year()))
}

fn career(desk: &Desk, lineup: &Lineup) -> Career {
    let (reader, mut centers_by_year) = (Reader::Spectator, BTreeMap::new());
    for &power in &lineup.powers {
        for (year, centers) in desk.center_counts(&reader, power) {
            *centers_by_year.entry(year).or_default() += centers as u32;
        }
    }
    let view = desk.view(&reader);
    let centers = lineup
        .powers
        .iter()
        .flat_map(|&it| view.position().centers_of(it));
    let centers = (!view.is_fogged()).then(|| centers.count() as u32);
    let empty_years = centers_by_year.iter().rev().take_while(|it| *it.1 == 0);
    let is_among =
        |seats: &[_]| !lineup.secret && seats.iter().any(|power| lineup.powers.contains(power));
    let is_one_seat = |powers: &[_]| {
        let mut seats = view.seats().iter();
        seats.any(|seat| powers.iter().all(|&it| seat.runs(it)))
    };
    let finish =
        match desk.stage() {
            // The ratings know a win that two players share only as a draw.
            Stage::Ended(Ending::Win(powers)) if is_among(powers) && !is_one_seat(powers) => {
                Finish::Draw
            }
            Stage::Ended(Ending::Win(powers)) if is_among(powers) => Finish::Win,
            Stage::Ended(Ending::Concession(to)) if is_among(&[*to]) => Finish::Win,
            Stage::Ended(
                Ending::Draw(seats) | Ending::LastYear(seats) | Ending::Stalemate(seats),
            ) if is_among(seats) => Finish::Draw,
            _ if centers == Some(0) && !centers_by_year.is_empty() => Finish::Eliminated,
            _ => Finish::Survived,
        };
    let stint = |tenure: &chancery_desk::Tenure| Stint {
        player: desk.plain_name(&tenure.person).to_owned(),
        from: Some(season(desk, tenure.from)),
        to: tenure.to.map(|phase| season(desk, phase)),
    };
    Career {
        power: desk.seat_name(lineup.powers[0]),
        players: lineup.tenures.iter().map(stint).collect(),
        eliminated: empty_years
            .last()
            .map(|empty_year| *empty_year.0)
            .filter(|_| finish == Finish::Eliminated),
        centers,
        finish,
        centers_by_year,
    }
}

impl Record {
    /// Nothing before the game starts, or before an anonymous one ends. Any end was at `now`.
    pub fn of(desk: &Desk, now: Timestamp) -> Option<Self> {
        let (zone, variant) = (&desk.settings().time_zone, desk.variant());
        let started = desk.started().filter(|_| is_for_the_records(desk))?;
        let lineups = desk.lineups(&Reader::Spectator);
        let mut powers: Vec<_> = lineups.iter().map(|lineup| career(desk, lineup)).collect();
        // Allies who win together share the game, as in a draw.
        if powers
            .iter()
            .filter(|career| career.finish == Finish::Win)
            .count()
            > 1
        {
            let winners = powers
                .iter_mut()
                .filter(|career| career.finish == Finish::Win);
            winners.for_each(|career| career.finish = Finish::Draw);
        }
        let mut reports = desk.reports().iter().rev().filter(|report| !report.struck);
        let last_moves = reports
            .find_map(|report| desk.moves_in(report))
            .filter(|_| desk.is_over());
        Some(Self {
            zine: desk.carrier().map(|carrier| carrier.zine.clone()),
            variant: (variant.name() != "standard").then(|| variant.title().to_owned()),
            status: match desk.stage() {
                Stage::Ended(Ending::Cancelled(_)) => Status::Cancelled,
                Stage::Ended(_) => Status::Finished,
                _ => Status::Playing,
            },
            started: Some(zone.wall(started).year() as u32),
            ended: desk.is_over().then(|| zone.wall(now).date().into()),
            season: Some(season(desk, last_moves.unwrap_or(desk.phase()))),
            desk: Some(desk.name().to_owned()),
            is_irregular: desk.has_had_computers(),
            powers,
            ..Self::new(desk.name()).ok()?
        })
    }
}

/// A record would give away an anonymous game's players, or lead strangers to a game among friends.
fn is_for_the_records(desk: &Desk) -> bool {
    let settings = desk.settings();
    let is_among_friends =
        !settings.gamesmaster && settings.visibility != chancery_desk::Visibility::Public;
    !desk.is_private() && (desk.is_over() || !(desk.is_anonymous() || is_among_friends))
}
