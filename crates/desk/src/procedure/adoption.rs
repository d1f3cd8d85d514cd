//! Opens a game: a new one, or an orphan with its past.

use std::collections::BTreeMap;

use chancery_game::{Game, Orders, Setup};
use chancery_judge::{Judge, PhaseKind, Power};

use super::{Done, Procedure, require};
use crate::event::{Adjudication, Cause, Ending, Event};
use crate::settings::Start;
use crate::{Beyond, Desk, DeskError, Founding, Name, OrderKind, Past, Tenure, Via};

/// No game has had more seasons of moves.
const MAX_MISSES: u32 = 200;

impl Desk {
    fn check_seats_are_known(&self, by_hand: &[(Name, Vec<Power>)]) -> Done {
        let (variant, plan) = (self.variant(), self.variant().seat_plan());
        let is_given = |power| by_hand.iter().any(|it| it.1.contains(&power));
        let are_known = plan.fixed_seats().is_some()
            || self.game.full_view().seats().len() == plan.players()
            || variant.board().played_powers().all(is_given);
        require(are_known, DeskError::SeatsUnknown)
    }

    fn check_past(&self, pasts: &[(Power, Past<Name>, String)]) -> Done {
        let (now, calendar) = (self.phase(), self.variant().calendar());
        let last_year = now
            .year()
            .saturating_sub(u32::from(now.kind() != PhaseKind::Adjustment));
        let centers = self.variant().board().centers().count();
        let mut totals = BTreeMap::<u32, usize>::new();
        for (power, past, _) in pasts {
            let refuse = |why: String| DeskError::BadPast(self.power_name(*power).to_owned(), why);
            for (&year, &count) in &past.centers {
                let total = totals.entry(year).or_default();
                *total = total.saturating_add(count);
                let is_played =
                    (calendar.start().year().saturating_sub(1)..=last_year).contains(&year);
                require(
                    is_played,
                    refuse(format!("{year} is not a year that has been played")),
                )?;
                require(
                    *total <= centers,
                    refuse(format!(
                        "the centres of {year} come to more than the board's {centers}"
                    )),
                )?;
            }
            for Tenure { person, from, to } in &past.players {
                let is_played = to.unwrap_or(now) <= now && *from <= to.unwrap_or(now);
                require(
                    is_played,
                    refuse(format!(
                        "the seasons of {person} are out of order, or still to come"
                    )),
                )?;
            }
            require(
                past.misses <= MAX_MISSES,
                refuse(format!("{} misses are too many", past.misses)),
            )?;
        }
        Ok(())
    }
}

impl Procedure<'_> {
    pub(crate) fn found(&mut self, founding: Founding) -> Done {
        if self.desk.is_practice() {
            Beyond::check(self.desk.variant())?;
            require(
                founding.seats.is_empty() && !founding.is_orphan,
                DeskError::NeedsGamesmaster("its players are named by hand"),
            )?;
        }
        if self.desk.settings().start != Start::AtOnce
            && !founding.is_orphan
            && founding.seats.is_empty()
        {
            return Ok(());
        }
        if founding.is_orphan {
            self.desk.check_seats_are_known(&founding.seats)?;
            self.desk.check_past(&founding.past)?;
        }
        self.deal(founding.seats)?;
        let mut now = self.desk.game.clone();
        for season in &founding.seasons {
            self.recover(season)?;
        }
        while now.full_view().phase().kind() != PhaseKind::Movement && now.full_view().is_idle() {
            now.advance(&mut Judge::new(), &Orders::new());
        }
        if now.snapshot().without_results() != self.desk.state.game {
            self.record(Event::Repositioned(Box::new(now.snapshot())))?;
        }
        for (power, past, _) in &founding.past {
            let past = self.enroll_past(past);
            if let Some(person) = past
                .players
                .last()
                .filter(|tenure| tenure.to.is_none())
                .map(|tenure| &tenure.person)
            {
                self.check_free(person, self.desk.assignment(*power)?)?;
            }
            let power = self.desk.assignment(*power).map(|_| *power)?;
            self.record(Event::PastRecorded { power, past })?;
        }
        if !now.full_view().winners().is_empty() {
            return self.record(Event::Ended(Ending::Win(
                now.full_view().winners().to_vec(),
            )));
        }
        match founding.victors[..] {
            [] => {}
            [sole] => return self.record(Event::Ended(Ending::Concession(sole))),
            _ => return self.record(Event::Ended(Ending::Draw(founding.victors))),
        }
        self.schedule(Cause::NewSeason)?;
        for (power, _, text) in founding
            .past
            .into_iter()
            .filter(|it| !it.2.trim().is_empty())
        {
            self.submit(
                Some(power),
                OrderKind::Orders,
                text,
                Via::LastGamesmaster,
                false,
            )?;
        }
        Ok(())
    }

    fn enroll_past(&mut self, past: &Past<Name>) -> Past {
        let tenure = |tenure: &Tenure<Name>| Tenure {
            person: self.desk.enroll(&tenure.person),
            from: tenure.from,
            to: tenure.to,
        };
        Past {
            players: past.players.iter().map(tenure).collect(),
            centers: past.centers.clone(),
            misses: past.misses,
            standby: past.standby.as_ref().map(|name| self.desk.enroll(name)),
        }
    }

    /// Enters a season that was judged elsewhere.
    fn recover(&mut self, season: &Game) -> Done {
        let view = season.full_view();
        let turn = view
            .last_turn()
            .ok_or(DeskError::Damaged("it has a season with no results"))?;
        let latest = self.desk.reports().last();
        require(
            latest.is_none_or(|report| report.to <= turn.phase()),
            DeskError::Damaged("its seasons are out of order"),
        )?;
        let mut before = Setup::of_position(view.variant(), turn.before());
        before.phase = Some(view.variant().calendar().code(turn.phase()));
        self.record(Event::Judged(Box::new(Adjudication {
            before: before
                .start(self.desk.variant().clone(), view.rules())?
                .snapshot(),
            incidents: self.desk.state.incidents.clone(),
            round: vec![turn.phase()],
            orders_by_power: BTreeMap::new(),
            computers: BTreeMap::new(),
            seasons: vec![season.snapshot()],
        })))?;
        self.publish(Vec::new())
    }
}
