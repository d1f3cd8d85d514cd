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

    fn is_in_play(&self, berth: &Berth) -> bool {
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

    /// Naming a seat's first player also names the player of its secret powers.
    pub(super) fn seat(&mut self, power: Power, person: Person) -> Done {
        let berth = self.desk.berth(power)?.clone();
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
                self.announce(power, Turnover::Seated(person.clone()))?;
            }
        }
        Ok(())
    }

    pub(super) fn resign(&mut self, power: Power) -> Done {
        let power = self.desk.berth(power)?.power();
        if self.desk.berth(power)?.vacant {
            return Ok(());
        }
        self.announce(power, Turnover::Resigned)?;
        let berth = self.desk.berth(power)?.clone();
        match berth.standby().is_none() && !berth.disorder && self.desk.is_in_play(&berth) {
            true => self.call_standby(&berth),
            false => Ok(()),
        }
    }

    pub(super) fn name_substitute(&mut self, power: Power, person: Option<Person>) -> Done {
        let berth = self.desk.berth(power)?;
        person
            .iter()
            .try_for_each(|it| self.check_nominee(it, berth))?;
        self.announce(berth.power(), Turnover::Substitute(person))
    }

    pub(super) fn volunteer(&mut self, person: Person) -> Done {
        let listed = self.desk.state.standbys.clone();
        require(listed.len() < MAX_WAITING, DeskError::ListFull(MAX_WAITING))?;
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
        }
        self.record(Event::StandbysListed(listed))?;
        for berth in self.desk.state.berths.clone() {
            if berth.call.is_some()
                && berth.standby().is_none()
                && self.standby_for(&berth).is_some()
            {
                self.call_standby(&berth)?;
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
