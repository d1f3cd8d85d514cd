//! Standbys, substitutes, resignations and civil disorder.

use chancery_judge::Power;

use super::judging::Source;
use super::{Done, MAX_WAITING, Procedure, require};
use crate::assignment::Assignment;
use crate::event::{Event, News, SeatNews};
use crate::{Actor, Desk, DeskError, Player, Reader};

/// A substitute becomes the player of record after this many game years.
const SUBSTITUTE_YEARS: u32 = 2;
/// A small power is worth a standby in this many opening years.
const OPENING_YEARS: u32 = 3;

impl Desk {
    fn centers(&self, assignment: &Assignment) -> usize {
        let position = self.game.full_view().position();
        assignment
            .powers
            .iter()
            .flat_map(|&it| position.centers_of(it))
            .count()
    }

    pub(super) fn is_in_play(&self, assignment: &Assignment) -> bool {
        let position = self.game.full_view().position();
        self.centers(assignment) > 0
            || assignment
                .powers
                .iter()
                .any(|&it| position.forces_of(it).next().is_some())
    }

    fn is_worth_a_standby(&self, assignment: &Assignment) -> bool {
        let (settings, centers, calendar) = (
            self.settings(),
            self.centers(assignment),
            self.variant().calendar(),
        );
        let is_late = self.phase().year()
            >= calendar.after(calendar.start()).year() + OPENING_YEARS * calendar.cycle();
        !(is_late
            && settings
                .small_power
                .is_some_and(|small_power| centers <= small_power))
            && settings
                .large_power
                .is_none_or(|large_power| centers < large_power)
    }

    /// Nobody may have two seats, even one after the other. One standby may cover all the secret
    /// powers, and a player may come back to their own.
    fn is_free(&self, person: &Player, wanted: &Assignment) -> bool {
        let seats = self.game.full_view().seats();
        let same_seat = |other: &Assignment| {
            seats
                .iter()
                .any(|seat| seat.runs(other.power()) && seat.runs(wanted.power()))
        };
        let mut others =
            self.state.assignments.iter().filter(|assignment| {
                !(same_seat(assignment) || (assignment.secret && wanted.secret))
            });
        others.all(|assignment| {
            assignment
                .tenures
                .iter()
                .all(|tenure| tenure.person != *person)
                && !assignment.is_run_by(person)
                && assignment.standby() != Some(person)
        })
    }
}

impl Procedure<'_> {
    pub(super) fn check_free(&self, person: &Player, assignment: &Assignment) -> Done {
        require(
            self.desk.is_free(person, assignment),
            DeskError::HasSeat(person.name.clone()),
        )
    }

    pub(super) fn check_nominee(&self, person: &Player, assignment: &Assignment) -> Done {
        self.desk.check_may_nominate(&self.by)?;
        self.check_free(person, assignment)
    }

    /// After a judging: asks for standbys, gives up on them, and promotes substitutes.
    pub(super) fn fill_vacancies(
        &mut self,
        sources: &[(Assignment, Source)],
        were_moves: bool,
    ) -> Done {
        for (before, source) in sources {
            let (assignment, settings) = (
                self.desk.assignment(before.power())?.clone(),
                self.desk.settings(),
            );
            let gone = assignment.vacant || assignment.misses >= settings.misses_before_standby;
            let seeks = were_moves && *source == Source::Nobody && gone && assignment.is_named();
            if seeks && !assignment.disorder && self.desk.is_in_play(&assignment) {
                match assignment
                    .call
                    .as_ref()
                    .map_or(0, |call| call.asked.len() as u32)
                    < settings.seasons_of_asking
                {
                    true => self.call_standby(&assignment)?,
                    false => self.put_in_disorder(assignment.power())?,
                }
            }
            if let Some((person, since)) = assignment.substitute.clone()
                && since.years_later(SUBSTITUTE_YEARS * self.desk.variant().calendar().cycle())
                    <= self.desk.phase()
            {
                self.announce(assignment.power(), SeatNews::SubstituteSeated(person))?;
            }
        }
        Ok(())
    }

    /// The first who is free. One who sent nothing is asked again only if nobody else is.
    fn standby_for(&mut self, assignment: &Assignment) -> Option<Player> {
        let desk = &self.desk;
        let asked = assignment
            .call
            .iter()
            .flat_map(|call| &call.asked)
            .flatten();
        let has_played = |person: &Player| {
            let is_apart = |other: &&Assignment| {
                !(other.secret && assignment.secret) || other.powers == assignment.powers
            };
            let mut assignments = desk.state.assignments.iter().filter(is_apart);
            assignments.any(|assignment| {
                assignment.is_run_by(person)
                    || assignment
                        .tenures
                        .iter()
                        .any(|tenure| tenure.person == *person)
            })
        };
        // The pool is printed, so its first name would give away an unnamed standby.
        let pool = self
            .context
            .pool
            .iter()
            .filter(|_| desk.may_name(&Reader::Spectator, assignment));
        let pool = pool.map(|name| desk.roster().candidate(name));
        let listed = desk.state.standbys.iter().cloned().chain(pool);
        let free = listed.filter(|player| desk.is_free(player, assignment) && !has_played(player));
        let standby = free.min_by_key(|person| asked.clone().any(|player| player == person));
        let standby = standby.filter(|_| desk.is_worth_a_standby(assignment))?;
        Some(self.desk.enroll(&standby.name))
    }

    fn call_standby(&mut self, assignment: &Assignment) -> Done {
        let standby = self.standby_for(assignment);
        self.announce(assignment.power(), SeatNews::StandbyCalled(standby))
    }

    /// In mid-season, which must not count as one more season of asking.
    fn find_standby(&mut self, assignment: &Assignment) -> Done {
        match (&assignment.call, self.standby_for(assignment)) {
            (None, _) => self.call_standby(assignment),
            (Some(_), Some(found)) => {
                self.announce(assignment.power(), SeatNews::StandbyFound(found))
            }
            (Some(_), None) => Ok(()),
        }
    }

    /// The assignment of `power`, unless everybody can see that it is out of the game.
    pub(super) fn living_assignment(&self, power: Power) -> Done<Assignment> {
        let (desk, assignment) = (&self.desk, self.desk.assignment(power)?);
        let may_live =
            desk.is_in_play(assignment) || (desk.variant().has_secrets() && !assignment.secret);
        require(
            may_live,
            DeskError::Eliminated(desk.power_name(power).to_owned()),
        )?;
        Ok(assignment.clone())
    }

    /// Announces that an assignment has changed hands. Its last player's votes go with them.
    pub(super) fn hand_over(&mut self, power: Power, seat_news: SeatNews) -> Done {
        let has_voted =
            (self.desk.state.proposals.iter()).any(|proposal| proposal.votes.contains_key(&power));
        if has_voted
            && (self.desk.assignment(power)?.is_named()
                || matches!(seat_news, SeatNews::ComputerSeated(_)))
        {
            self.record(Event::VotesDropped { power })?;
        }
        if let Some(holder) = self
            .desk
            .assignment(power)?
            .holder()
            .filter(|_| seat_news == SeatNews::Resigned)
        {
            self.record(Event::Departed(holder.clone()))?;
        }
        self.announce(power, seat_news)
    }

    pub(super) fn declare_disorder(&mut self, power: Power) -> Done {
        let assignment = self.living_assignment(power)?;
        require(
            assignment.computer.is_none(),
            DeskError::PlayedByComputer(self.desk.power_name(power).to_owned()),
        )?;
        for &power in &assignment.powers {
            self.record(Event::OrdersDropped { power })?;
        }
        match assignment.disorder {
            true => Ok(()),
            false => self.put_in_disorder(assignment.power()),
        }
    }

    /// Naming a seat's first player also names the player of its secret powers.
    pub(super) fn seat(&mut self, power: Power, person: Player) -> Done {
        let assignment = match self.desk.assignment(power)? {
            unnamed if !unnamed.is_named() => unnamed.clone(),
            _ => self.living_assignment(power)?,
        };
        self.check_free(&person, &assignment)?;
        // Or friends could put a deadline off for ever, by handing a seat round.
        let is_seating = |news: &News| matches!(news, News::Of(seat, SeatNews::Seated(_)) if *seat == assignment.power());
        let gets_time =
            self.by == Actor::Gamesmaster || !self.desk.state.news.iter().any(is_seating);
        let seat = self
            .desk
            .game
            .full_view()
            .seats()
            .iter()
            .find(|seat| seat.runs(power));
        let secret = seat.into_iter().flat_map(|seat| seat.secret()).copied();
        let unnamed = |&it: &Power| {
            !assignment.secret
                && self
                    .desk
                    .assignment(it)
                    .is_ok_and(|assignment| !assignment.is_named())
        };
        let powers: Vec<_> = [assignment.power()]
            .into_iter()
            .chain(secret.filter(unnamed))
            .collect();
        for power in powers {
            if self.desk.assignment(power)?.holder() != Some(&person) {
                self.hand_over(power, SeatNews::Seated(person.clone()))?;
            }
        }
        let is_replaced = gets_time
            && (assignment.is_named() || assignment.computer.is_some())
            && assignment.holder() != Some(&person);
        match is_replaced
            && assignment
                .powers
                .iter()
                .any(|&it| self.desk.is_due(it, &self.desk.round()))
        {
            true => self.wait_for_newcomer(),
            false => Ok(()),
        }
    }

    pub(super) fn resign(&mut self, power: Power) -> Done {
        let power = self.living_assignment(power)?.power();
        if self.desk.assignment(power)?.vacant {
            return Ok(());
        }
        self.hand_over(power, SeatNews::Resigned)?;
        let assignment = self.desk.assignment(power)?.clone();
        match assignment.standby().is_none()
            && !assignment.disorder
            && self.desk.is_in_play(&assignment)
        {
            true => self.find_standby(&assignment),
            false => Ok(()),
        }
    }

    pub(super) fn name_substitute(&mut self, power: Power, person: Option<Player>) -> Done {
        if let Some(person) = &person {
            self.check_nominee(person, &self.living_assignment(power)?)?;
        }
        self.announce(
            self.desk.assignment(power)?.power(),
            SeatNews::Substitute(person),
        )
    }

    pub(super) fn volunteer(&mut self, person: Player) -> Done {
        let listed = self.desk.state.standbys.clone();
        self.list_standbys([listed, vec![person]].concat())
    }

    pub(super) fn stand_down(&mut self, person: &Player) -> Done {
        let mut listed = self.desk.state.standbys.clone();
        listed.retain(|player| player != person);
        self.list_standbys(listed)
    }

    /// A power that is waiting for a standby gets one at once.
    pub(super) fn list_standbys(&mut self, people: Vec<Player>) -> Done {
        let mut listed = Vec::new();
        for person in people {
            if !listed.contains(&person) {
                listed.push(person);
            }
            // A longer list from before may still be shortened.
            let most = MAX_WAITING.max(self.desk.state.standbys.len());
            require(listed.len() <= most, DeskError::ListFull(MAX_WAITING))?;
        }
        self.record(Event::StandbysListed(listed))?;
        for assignment in self.desk.state.assignments.clone() {
            if assignment.call.is_some() && assignment.standby().is_none() {
                self.find_standby(&assignment)?;
            }
        }
        Ok(())
    }

    pub(super) fn strike_miss(&mut self, power: Power) -> Done {
        let assignment = self.desk.assignment(power)?;
        require(
            assignment.misses > 0,
            DeskError::NoMiss(self.desk.power_name(power).to_owned()),
        )?;
        self.announce(assignment.power(), SeatNews::MissStruck)
    }
}
