//! Judges a season again. The log keeps both versions.

use chancery_game::{Game, Phase, Setup, Snapshot};
use chancery_judge::{PhaseKind, Power, Rules, Source};
use chancery_notation::Severity;
use chancery_notation::order_set::{Act, OrderSet};

use super::orders::Envelope;
use super::thinking::Computers;
use super::{Done, Procedure, require};
use crate::event::{Adjudication, Ending, Event, Filing, News, Publication, SeatNews};
use crate::name::prose;
use crate::settings::Corrections;
use crate::{Correction, DeskError, OrderKind, Report, Stage};

impl Procedure<'_> {
    pub(super) fn correct(&mut self, correction: Correction) -> Done {
        let Correction {
            orders,
            position,
            rulings,
            ..
        } = &correction;
        require(
            orders.is_some() || position.is_some() || !rulings.is_empty(),
            DeskError::NothingToCorrect,
        )?;
        let by_agreement = matches!(
            self.desk.stage(),
            Stage::Ended(Ending::Concession(_) | Ending::Draw(_) | Ending::Cancelled(_))
        );
        require(!by_agreement, DeskError::Over)?;
        let rules = rulings
            .iter()
            .fold(self.desk.game.view().rules(), |rules, ruling| {
                ruling.applied_to(rules)
            });
        let calendar = self.desk.variant().calendar();
        let at = position
            .as_ref()
            .and_then(|setup| calendar.phase(setup.phase.as_deref()?));
        let (phase, reason) = (correction.phase.or(at), prose(&correction.reason)?);
        if phase == Some(self.desk.phase()) && orders.is_none() && !self.desk.is_over() {
            let game = self.corrected(&self.desk.state.game, position.as_ref(), rules)?;
            self.record(Event::Repositioned(Box::new(game.snapshot())))?;
            self.record(Event::News(News::Erratum {
                phase: self.desk.phase(),
                reason,
            }))?;
            self.reopen(&[])?;
            return self.publish(Vec::new());
        }
        let mut judged = self
            .desk
            .reports()
            .iter()
            .filter(|report| !report.struck && report.judged.is_some());
        let report = match phase {
            Some(_) => self.desk.report(phase)?,
            None => *judged
                .clone()
                .next_back()
                .ok_or_else(|| DeskError::NotJudged(self.desk.title(self.desk.phase())))?,
        };
        let later: Vec<_> = judged
            .by_ref()
            .filter(|it| it.from > report.from)
            .copied()
            .collect();
        let allowed = later.is_empty() || self.desk.settings().corrections == Corrections::Any;
        require(allowed, DeskError::Stands(self.desk.title(report.from)))?;
        self.judge_again(report, &later, &correction, rules, reason)
    }

    fn logged(&self, report: Report) -> Done<(Adjudication, Publication)> {
        let event = |number| self.context.log.entry(number).map(|entry| entry.event);
        match (
            report.judged.map(event).transpose()?,
            event(report.published)?,
        ) {
            (Some(Event::Judged(adjudication)), Event::Published(publication)) => {
                Ok((*adjudication, *publication))
            }
            _ => Err(DeskError::Damaged(
                "a season's results are not where they should be",
            )),
        }
    }

    /// All that `position` does not name stays as it was: other powers, seats, mines and money.
    fn corrected(&self, old: &Snapshot, position: Option<&Setup>, rules: Rules) -> Done<Game> {
        let variant = self.desk.variant();
        let game = old.clone().under(rules).restore(variant.clone());
        let Some(position) = position else {
            return Ok(game);
        };
        let mut setup = Setup::of(game.full_view());
        let is_then = |code: &String| variant.calendar().phase(code) == Some(old.phase());
        require(
            position.phase.as_ref().is_none_or(is_then),
            DeskError::WrongPosition(self.desk.title(old.phase())),
        )?;
        let key = |name: &String| {
            variant
                .power(name)
                .map_or(name.clone(), |power| variant.power_names(power).key.clone())
        };
        for (name, units) in position.units.iter().flatten() {
            setup
                .units
                .get_or_insert_default()
                .insert(key(name), units.clone());
            setup.retreats.remove(&key(name));
        }
        setup.retreats.extend(
            position
                .retreats
                .iter()
                .map(|retreat| (key(retreat.0), retreat.1.clone())),
        );
        if let Some(listed) = &position.centers {
            let owners = setup.centers.get_or_insert_default();
            let is_listed = |code: &String| {
                listed
                    .values()
                    .flatten()
                    .any(|value| value.eq_ignore_ascii_case(code))
            };
            owners
                .values_mut()
                .for_each(|it| it.retain(|text| !is_listed(text)));
            owners.extend(listed.iter().map(|it| (key(it.0), it.1.clone())));
        }
        if !position.mines.is_empty() {
            setup.mines.clone_from(&position.mines);
        }
        setup.levels.extend(position.levels.clone());
        setup.purses.extend(position.purses.clone());
        if !position.purses.is_empty() {
            setup.devices.clone_from(&position.devices);
            setup.hyperspace.clone_from(&position.hyperspace);
            setup.lots.clone_from(&position.lots);
        }
        Ok(setup.start(variant.clone(), rules)?)
    }

    fn judge_again(
        &mut self,
        report: Report,
        later: &[Report],
        correction: &Correction,
        rules: Rules,
        reason: String,
    ) -> Done {
        let (adjudication, publication) = &self.logged(report)?;
        require(
            !adjudication.orders_by_power.is_empty(),
            DeskError::NotJudged(self.desk.title(report.from)),
        )?;
        let game = self.corrected(&adjudication.before, correction.position.as_ref(), rules)?;
        let (mut orders_by_power, mut ordered) = (adjudication.orders_by_power.clone(), Vec::new());
        if let Some(text) = &correction.orders {
            let (desk, round) = (&self.desk, adjudication.round.clone());
            let submission = Envelope {
                desk,
                game: &game,
                power: None,
                seat: None,
                round,
            }
            .read(text)?;
            let mut errors = submission
                .problems
                .into_iter()
                .filter(|problem| problem.severity == Severity::Error);
            errors
                .next()
                .map_or(Ok(()), |problem| Err(DeskError::Unreadable(problem)))?;
            require(!submission.parts.is_empty(), DeskError::NoOrders)?;
            for part in submission.parts {
                let order_sets = &mut orders_by_power.entry(part.power).or_default().order_sets;
                if self.replaces_adjustments(
                    adjudication,
                    part.phase,
                    part.power,
                    &part.order_set,
                )? {
                    order_sets.retain(|phase| phase != part.phase);
                }
                order_sets.amend(part.phase, part.order_set);
                ordered.push(part.power);
            }
        }
        let (again, proxied) = self.desk.adjudicate(
            game,
            adjudication.incidents.clone(),
            adjudication.round.clone(),
            orders_by_power,
            Computers {
                skills: adjudication.computers.clone(),
                after_moves: None,
                thoughts: &[],
            },
        );
        let undone = later
            .iter()
            .map(|&it| self.logged(it).map(|it| it.0))
            .collect::<Done<Vec<_>>>()?;
        let (open, mended) = (
            self.desk.phase(),
            self.mended_since(adjudication, &ordered)
                .filter(|_| later.is_empty()),
        );
        self.record(Event::Judged(Box::new(again)))?;
        if let Some(mended) = mended.filter(|_| self.desk.phase() == open) {
            let game = self.corrected(&self.desk.state.game, Some(&mended), rules)?;
            self.record(Event::Repositioned(Box::new(game.snapshot())))?;
        }
        self.record(Event::News(News::Erratum {
            phase: report.from,
            reason,
        }))?;

        let mut news = publication.news.clone();
        let is_redeemed = |power: &Power| ordered.contains(power);
        for item in &publication.news {
            if let News::Of(power, SeatNews::Missed { counts: true }) = item
                && is_redeemed(power)
                && self.desk.assignment(*power)?.misses > 0
            {
                self.strike_miss(*power)?;
            }
        }
        news.retain(|item| match item {
            News::Of(power, SeatNews::Missed { .. } | SeatNews::StandbyCalled(_)) => {
                !is_redeemed(power)
            }
            News::Of(_, SeatNews::Proxied { .. }) => false,
            _ => true,
        });
        news.extend(proxied.into_iter().map(|it| News::Of(it.0, it.1)));
        self.end_if_decided(false)?;
        self.reopen(&Vec::from_iter([adjudication].into_iter().chain(&undone)))?;
        self.publish_after(news, publication.press.clone())
    }

    /// What has been put right by hand since `adjudication`, for powers that do not get new orders now.
    fn mended_since(&self, adjudication: &Adjudication, ordered: &[Power]) -> Option<Setup> {
        let variant = self.desk.variant();
        let judged = Setup::of(
            adjudication
                .seasons
                .last()?
                .clone()
                .restore(variant.clone())
                .full_view(),
        );
        let (now, mut mended) = (Setup::of(self.desk.game.full_view()), Setup::default());
        for power in variant
            .board()
            .powers()
            .filter(|power| !ordered.contains(power))
        {
            let key = &variant.power_names(power).key;
            for (then, now, mended) in [
                (&judged.units, &now.units, &mut mended.units),
                (&judged.centers, &now.centers, &mut mended.centers),
            ] {
                let [then, now] = [then, now].map(|it| it.as_ref().and_then(|it| it.get(key)));
                if then != now {
                    mended
                        .get_or_insert_default()
                        .insert(key.clone(), now.cloned().unwrap_or_default());
                }
            }
        }
        mended.retreats = now.retreats;
        mended.retreats.retain(|key, _| {
            mended
                .units
                .as_ref()
                .is_some_and(|unit| unit.contains_key(key))
        });
        (mended != Setup::default()).then_some(mended)
    }

    /// Builds or removals in other spaces take the place of those that were made, so all are needed.
    fn replaces_adjustments(
        &self,
        adjudication: &Adjudication,
        phase: Phase,
        power: Power,
        order_set: &OrderSet,
    ) -> Done<bool> {
        let season = adjudication
            .seasons
            .iter()
            .find(|snapshot| snapshot.judged() == Some(phase));
        let Some(season) = season.filter(|_| phase.kind() == PhaseKind::Adjustment) else {
            return Ok(false);
        };
        let game = season.clone().restore(self.desk.variant().clone());
        let verdicts = game
            .full_view()
            .last_turn()
            .into_iter()
            .flat_map(|turn| turn.verdicts());
        let made = verdicts.filter(|verdict| {
            verdict.order.power == power
                && verdict.outcome.succeeded()
                && verdict.source != Source::Default
        });
        let made = Vec::from_iter(made.map(|verdict| verdict.order.command.subject()));
        let given = Vec::from_iter(order_set.acts().into_iter().filter_map(|act| match act {
            Act::Order(command) => Some(command.subject()),
            _ => None,
        }));
        if given.iter().all(|it| made.contains(it)) {
            return Ok(false);
        }
        let name = self.desk.power_name(power).to_owned();
        require(given.len() >= made.len(), DeskError::PartAdjustment(name)).map(|()| true)
    }

    /// Restarts the clock, and checks the orders on file against the new position. Those that
    /// were used in the `undone` adjudications go back on file if their phase is open again.
    fn reopen(&mut self, undone: &[&Adjudication]) -> Done {
        if self.desk.is_over() {
            return Ok(());
        }
        self.reschedule()?;
        for power in Vec::from_iter(self.desk.variant().board().played_powers()) {
            let (mut file, open) = (self.desk.file(power), self.desk.phase());
            let used = undone
                .iter()
                .rev()
                // A computer thinks again, and its orders must not pass for a player's.
                .filter(|adjudication| !adjudication.computers.contains_key(&power))
                .filter_map(|adjudication| adjudication.orders_by_power.get(&power));
            for (phase, order_set) in used.flat_map(|orders_used| orders_used.order_sets.iter()) {
                let was_judged = undone
                    .iter()
                    .any(|adjudication| adjudication.round.contains(&phase));
                if was_judged && phase >= open && file.orders.get(phase).is_none() {
                    file.orders.amend(phase, order_set.clone());
                }
            }
            if !file.orders.is_empty() {
                let receipt = self.desk.receipt(power, OrderKind::Orders, &file);
                let author = self.desk.assignment(power)?.players().last().cloned();
                self.record(Event::Rechecked(Box::new(Filing {
                    power,
                    file,
                    author,
                    receipt,
                    unreadies: false,
                    is_unfinished: false,
                    is_awaited: false,
                })))?;
            }
        }
        Ok(())
    }
}
