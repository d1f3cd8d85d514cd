//! Standbys, substitutes, resignations and civil disorder.

use chancery_judge::Power;

use super::judging::Source;
use super::{Clerk, Done, MAX_WAITING, require};
use crate::berth::Berth;
use crate::event::{Event, Turnover};
use crate::{Actor, Desk, DeskError, Person, Reader};

/// A substitute becomes the player of record after this many game years.
const SUBSTITUTE_YEARS: u32 = 2;
/// A small power is worth a standby in this many opening years.
const OPENING_YEARS: u32 = 3;

impl Desk {
    fn centers(&self, berth: &Berth) -> usize {
        let position = self.game.full_view().position();
        berth
            .powers
            .iter()
            .flat_map(|&it| position.centers_of(it))
            .count()
    }

    pub(super) fn is_in_play(&self, berth: &Berth) -> bool {
        let position = self.game.full_view().position();
        self.centers(berth) > 0
            || berth
                .powers
                .iter()
                .any(|&it| position.forces_of(it).next().is_some())
    }

    fn is_worth_a_standby(&self, berth: &Berth) -> bool {
        let (settings, centers, calendar) = (
            self.settings(),
            self.centers(berth),
            self.variant().calendar(),
        );
        let is_late =
            self.phase().year() >= calendar.after(calendar.start()).year() + OPENING_YEARS;
        !(is_late && settings.small_power.is_some_and(|it| centers <= it))
            && settings.large_power.is_none_or(|it| centers < it)
    }

    /// Nobody may have two seats, even one after the other. One standby may cover all the secret
    /// powers, and a player may come back to their own.
    fn is_free(&self, person: &Person, wanted: &Berth) -> bool {
        let seats = self.game.full_view().seats();
        let same_seat = |other: &Berth| {
            seats
                .iter()
                .any(|it| it.runs(other.power()) && it.runs(wanted.power()))
        };
        let mut others = self
            .state
            .berths
            .iter()
            .filter(|it| !(same_seat(it) || (it.secret && wanted.secret)));
        others.all(|it| {
            it.tenures.iter().all(|it| it.person != *person)
                && !it.is_run_by(person)
                && it.standby() != Some(person)
        })
    }
}

impl Clerk<'_> {
    pub(super) fn check_free(&self, person: &Person, berth: &Berth) -> Done {
        require(
            self.desk.is_free(person, berth),
            DeskError::HasSeat(person.clone()),
        )
    }

    /// Where players are not all known, a refusal would tell who is one, so only the gamesmaster
    /// may put a name forward.
    pub(super) fn check_nominee(&self, person: &Person, berth: &Berth) -> Done {
        let may_ask = self.by == Actor::Gamesmaster || self.desk.names_its_players();
        require(may_ask, DeskError::ThroughGamesmaster)?;
        self.check_free(person, berth)
    }

    /// After a judging: asks for standbys, gives up on them, and promotes substitutes.
    pub(super) fn fill_vacancies(&mut self, sources: &[(Berth, Source)], were_moves: bool) -> Done {
        for (before, source) in sources {
            let (berth, settings) = (
                self.desk.berth(before.power())?.clone(),
                self.desk.settings(),
            );
            let gone = berth.vacant || berth.misses >= settings.misses_before_standby;
            let seeks = were_moves && *source == Source::Nobody && gone && berth.is_named();
            if seeks && !berth.disorder && self.desk.is_in_play(&berth) {
                match berth.call.as_ref().map_or(0, |it| it.asked.len() as u32)
                    < settings.seasons_of_asking
                {
                    true => self.call_standby(&berth)?,
                    false => self.announce(berth.power(), Turnover::Disorder)?,
                }
            }
            if let Some((person, since)) = berth.substitute.clone()
                && since.years_later(SUBSTITUTE_YEARS) <= self.desk.phase()
            {
                self.announce(berth.power(), Turnover::SubstituteSeated(person))?;
            }
        }
        Ok(())
    }

    /// The first who is free. One who sent nothing is asked again only if nobody else is.
    fn standby_for(&self, berth: &Berth) -> Option<Person> {
        let desk = &self.desk;
        let asked = berth.call.iter().flat_map(|it| &it.asked).flatten();
        let has_played = |person: &Person| {
            let is_apart = |it: &&Berth| !(it.secret && berth.secret) || it.powers == berth.powers;
            let mut berths = desk.state.berths.iter().filter(is_apart);
            berths
                .any(|it| it.is_run_by(person) || it.tenures.iter().any(|it| it.person == *person))
        };
        // The pool is printed, so its first name would give away an unnamed standby.
        let pool = self
            .context
            .pool
            .iter()
            .filter(|_| desk.may_name(&Reader::Spectator, berth));
        let listed = desk.state.standbys.iter().chain(pool);
        let free = listed.filter(|it| desk.is_free(it, berth) && !has_played(it));
        let standby = free.min_by_key(|person| asked.clone().any(|it| it == *person));
        standby.filter(|_| desk.is_worth_a_standby(berth)).cloned()
    }

    fn call_standby(&mut self, berth: &Berth) -> Done {
        self.announce(
            berth.power(),
            Turnover::StandbyCalled(self.standby_for(berth)),
        )
    }

    /// In mid-season, which must not count as one more season of asking.
    fn find_standby(&mut self, berth: &Berth) -> Done {
        match (&berth.call, self.standby_for(berth)) {
            (None, _) => self.call_standby(berth),
            (Some(_), Some(found)) => self.announce(berth.power(), Turnover::StandbyFound(found)),
            (Some(_), None) => Ok(()),
        }
    }

    /// The berth of `power`, unless everybody can see that it is out of the game.
    fn living_berth(&self, power: Power) -> Done<Berth> {
        let (desk, berth) = (&self.desk, self.desk.berth(power)?);
        let may_live = desk.is_in_play(berth) || (desk.variant().has_secrets() && !berth.secret);
        require(
            may_live,
            DeskError::Eliminated(desk.power_name(power).to_owned()),
        )?;
        Ok(berth.clone())
    }

    /// Announces that a berth has changed hands. Its last player's votes go with them.
    pub(super) fn hand_over(&mut self, power: Power, turnover: Turnover) -> Done {
        let has_voted = (self.desk.state.proposals.iter()).any(|it| it.votes.contains_key(&power));
        if has_voted && self.desk.berth(power)?.is_named() {
            self.record(Event::VotesDropped { power })?;
        }
        self.announce(power, turnover)
    }

    pub(super) fn declare_disorder(&mut self, power: Power) -> Done {
        let berth = self.living_berth(power)?;
        for &power in &berth.powers {
            self.record(Event::OrdersDropped { power })?;
        }
        match berth.disorder {
            true => Ok(()),
            false => self.announce(berth.power(), Turnover::Disorder),
        }
    }

    /// Naming a seat's first player also names the player of its secret powers.
    pub(super) fn seat(&mut self, power: Power, person: Person) -> Done {
        let berth = match self.desk.berth(power)? {
            unnamed if !unnamed.is_named() => unnamed.clone(),
            _ => self.living_berth(power)?,
        };
        self.check_free(&person, &berth)?;
        let seat = self
            .desk
            .game
            .full_view()
            .seats()
            .iter()
            .find(|it| it.runs(power));
        let secret = seat.into_iter().flat_map(|it| it.secret()).copied();
        let unnamed =
            |&it: &Power| !berth.secret && self.desk.berth(it).is_ok_and(|it| !it.is_named());
        let powers: Vec<_> = [berth.power()]
            .into_iter()
            .chain(secret.filter(unnamed))
            .collect();
        for power in powers {
            if self.desk.berth(power)?.holder() != Some(&person) {
                self.hand_over(power, Turnover::Seated(person.clone()))?;
            }
        }
        let is_replaced = berth.is_named() && berth.holder() != Some(&person);
        match is_replaced
            && berth
                .powers
                .iter()
                .any(|&it| self.desk.is_due(it, &self.desk.round()))
        {
            true => self.wait_for_newcomer(),
            false => Ok(()),
        }
    }

    pub(super) fn resign(&mut self, power: Power) -> Done {
        let power = self.living_berth(power)?.power();
        if self.desk.berth(power)?.vacant {
            return Ok(());
        }
        self.hand_over(power, Turnover::Resigned)?;
        let berth = self.desk.berth(power)?.clone();
        match berth.standby().is_none() && !berth.disorder && self.desk.is_in_play(&berth) {
            true => self.find_standby(&berth),
            false => Ok(()),
        }
    }

    pub(super) fn name_substitute(&mut self, power: Power, person: Option<Person>) -> Done {
        if let Some(person) = &person {
            self.check_nominee(person, &self.living_berth(power)?)?;
        }
        self.announce(
            self.desk.berth(power)?.power(),
            Turnover::Substitute(person),
        )
    }

    pub(super) fn volunteer(&mut self, person: Person) -> Done {
        let listed = self.desk.state.standbys.clone();
        self.list_standbys([listed, vec![person]].concat())
    }

    pub(super) fn stand_down(&mut self, person: &Person) -> Done {
        let mut listed = self.desk.state.standbys.clone();
        listed.retain(|it| it != person);
        self.list_standbys(listed)
    }

    /// A power that is waiting for a standby gets one at once.
    pub(super) fn list_standbys(&mut self, people: Vec<Person>) -> Done {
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
        for berth in self.desk.state.berths.clone() {
            if berth.call.is_some() && berth.standby().is_none() {
                self.find_standby(&berth)?;
            }
        }
        Ok(())
    }

    pub(super) fn strike_miss(&mut self, power: Power) -> Done {
        let berth = self.desk.berth(power)?;
        require(
            berth.misses > 0,
            DeskError::NoMiss(self.desk.power_name(power).to_owned()),
        )?;
        self.announce(berth.power(), Turnover::MissStruck)
    }
}
