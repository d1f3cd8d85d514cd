//! Opens a game: a new one, or an orphan with its past.

use std::collections::BTreeMap;

use chancery_game::{Game, Orders, Setup};
use chancery_judge::{Judge, PhaseKind};

use super::{Clerk, Done, require};
use crate::event::{Cause, Ending, Event, Sitting};
use crate::settings::Start;
use crate::{DeskError, Founding, Tray};

impl Clerk<'_> {
    pub(crate) fn found(&mut self, founding: Founding) -> Done {
        if self.desk.settings().start != Start::AtOnce
            && !founding.is_orphan
            && founding.seats.is_empty()
        {
            return Ok(());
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
            if let Some(person) = past
                .players
                .last()
                .filter(|it| it.to.is_none())
                .map(|it| &it.person)
            {
                self.check_free(person, self.desk.berth(*power)?)?;
            }
            let (power, past) = (self.desk.berth(*power).map(|_| *power)?, past.clone());
            self.record(Event::PastRecorded { power, past })?;
        }
        if !now.full_view().winners().is_empty() {
            return self.record(Event::Ended(Ending::Win(
                now.full_view().winners().to_vec(),
            )));
        }
        self.schedule(Cause::NewSeason)?;
        for (power, _, text) in founding
            .past
            .into_iter()
            .filter(|it| !it.2.trim().is_empty())
        {
            self.submit(
                Some(power),
                Tray::Orders,
                text,
                "the last gamesmaster".to_owned(),
                false,
            )?;
        }
        Ok(())
    }

    /// Enters a season that was judged elsewhere.
    fn recover(&mut self, season: &Game) -> Done {
        let view = season.full_view();
        let turn = view
            .last_turn()
            .ok_or(DeskError::Damaged("it has a season with no results"))?;
        let latest = self.desk.reports().last();
        require(
            latest.is_none_or(|it| it.to <= turn.phase()),
            DeskError::Damaged("its seasons are out of order"),
        )?;
        let mut before = Setup::of_position(view.variant(), turn.before());
        before.phase = Some(view.variant().calendar().code(turn.phase()));
        self.record(Event::Judged(Box::new(Sitting {
            before: before
                .start(self.desk.variant().clone(), view.rules())?
                .snapshot(),
            deeds: self.desk.state.deeds.clone(),
            round: vec![turn.phase()],
            hands: BTreeMap::new(),
            seasons: vec![season.snapshot()],
        })))?;
        self.publish(Vec::new())
    }
}
