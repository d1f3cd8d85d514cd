//! The waiting list, the dealing of powers, and the settings.

use chancery_game::{Seat, SetupError};
use chancery_judge::Power;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Done, MAX_WAITING, Procedure, require};
use crate::assignment::Assignment;
use crate::event::{Applicant, Cause, Event, News};
use crate::settings::{Seating, Visibility};
use crate::{Actor, Desk, DeskError, Keyed, Name, Player, Settings, Stage};

/// Draws lots from the game's seed, and keeps each for the log.
struct Lots {
    dice: ChaCha8Rng,
    lots: Vec<usize>,
}

impl Lots {
    fn draw(&mut self, among: usize) -> usize {
        let lot = self.dice.random_range(..among);
        self.lots.push(lot);
        lot
    }

    fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.draw(last + 1));
        }
        items
    }
}

impl Desk {
    /// Reads a list of preferences, such as `France, England/Turkey`.
    pub fn preferences_in(&self, text: &str) -> Result<Vec<Vec<Power>>, SetupError> {
        let tie = |names: &str| {
            names
                .split('/')
                .map(|name| self.variant().power_named(name))
                .collect()
        };
        text.split(',')
            .filter(|rank| !rank.trim().is_empty())
            .map(tie)
            .collect()
    }

    /// Whom a gamesmaster means, who leaves off the number that an anonymous game adds to a name.
    pub(super) fn meant_by(&mut self, name: &Name) -> Player {
        let waiting = self
            .state
            .applicants
            .iter()
            .map(|applicant| &applicant.person)
            .chain(&self.state.standbys);
        let namesakes =
            waiting.filter(|player| self.plain_name(player).to_lowercase() == name.key());
        match Vec::from_iter(namesakes)[..] {
            [only] => only.clone(),
            _ => self.enroll(name),
        }
    }
}

impl Procedure<'_> {
    pub(super) fn join(&mut self, person: Player, mut preferences: Vec<Vec<Power>>) -> Done {
        let plan = self.desk.variant().seat_plan();
        let listed = &self.desk.state.applicants;
        let has_room =
            listed.len() < MAX_WAITING || listed.iter().any(|applicant| applicant.person == person);
        require(has_room, DeskError::ListFull(MAX_WAITING))?;
        preferences.retain(|preference| !preference.is_empty());
        let ties = preferences.iter().any(|preference| preference.len() > 1);
        require(!ties || plan.fixed_seats().is_some(), DeskError::Tie)?;
        let mut lists = vec![Vec::new(); plan.players()];
        lists[0] = preferences.concat();
        plan.deal(&lists, |_| 0)?;
        // A gamesmaster who enters a name again does not mean to erase that player's own list.
        if let Some(known) = listed.iter().find(|applicant| applicant.person == person)
            && preferences.is_empty()
            && self.by == Actor::Gamesmaster
        {
            preferences.clone_from(&known.preferences);
        }
        let was_gathering = self.desk.is_gathering();
        let present_until = self.desk.present_until(self.context.now);
        self.record(Event::Joined(Applicant {
            person,
            preferences,
            present_until,
        }))?;
        if let Some(skill) = self.desk.settings().practice {
            return self.seat_computer(None, skill);
        }
        self.start_if_due()?;
        if was_gathering { Ok(()) } else { self.summon() }
    }

    pub(super) fn leave(&mut self, person: Player) -> Done {
        let listed = self
            .desk
            .state
            .applicants
            .iter()
            .any(|applicant| applicant.person == person);
        require(listed, DeskError::NotListed(person.name.clone()))?;
        self.record(Event::Left(person))
    }

    pub(super) fn start(&mut self, by_hand: Vec<(Name, Vec<Power>)>) -> Done {
        self.deal(by_hand)?;
        self.schedule(Cause::NewSeason)
    }

    /// Seats that nobody has applied for go to players with no name.
    pub(super) fn deal(&mut self, by_hand: Vec<(Name, Vec<Power>)>) -> Done {
        let by_hand = by_hand
            .into_iter()
            .map(|(name, powers)| (self.desk.meant_by(&name), powers));
        let by_hand = Vec::from_iter(by_hand);
        let (variant, mut game) = (self.desk.variant().clone(), self.desk.game.clone());
        let plan = variant.seat_plan();
        let mut lots = Lots {
            dice: ChaCha8Rng::seed_from_u64(self.desk.state.seed),
            lots: Vec::new(),
        };
        let (people, lists) = self.candidates(&by_hand, &mut lots)?;
        let given = game.full_view().seats();
        let seats = match plan.fixed_seats().is_none() && given.len() == plan.players() {
            true => {
                let place = |seat: &Seat| {
                    by_hand
                        .iter()
                        .position(|it| it.1.iter().any(|&it| seat.runs(it)))
                };
                let mut seats = given.to_vec();
                seats.sort_by_key(place);
                seats
            }
            _ => plan.deal(&lists, |among| lots.draw(among))?,
        };
        let granted =
            |(wish, seat): (&(Player, Vec<Power>), &Seat)| wish.1.iter().all(|&it| seat.runs(it));
        require(
            by_hand.iter().zip(&seats).all(granted),
            chancery_game::SeatingError::WrongPowers.into(),
        )?;
        let held = people.iter().zip(&seats);
        let players =
            held.flat_map(|(person, seat)| seat.powers().map(|power| (power, person.clone())));
        let players = players.collect();
        game.seat(seats)?;
        self.record(Event::Started {
            game: Box::new(game.snapshot()),
            players,
            lots: lots.lots,
        })
    }

    /// The named players, those seated by hand first, and a list with no ties for every seat.
    fn candidates(
        &self,
        by_hand: &[(Player, Vec<Power>)],
        lots: &mut Lots,
    ) -> Done<(Vec<Player>, Vec<Vec<Power>>)> {
        let plan = self.desk.variant().seat_plan();
        let whole = by_hand.is_empty() || by_hand.len() == plan.players();
        require(
            whole || plan.fixed_seats().is_some(),
            DeskError::PartSeating,
        )?;
        let (mut people, mut lists) = (Vec::new(), Vec::new());
        for (person, powers) in by_hand {
            require(
                !people.contains(person),
                DeskError::HasSeat(person.name.clone()),
            )?;
            people.push(person.clone());
            lists.push(powers.clone());
        }
        let taken = lists.concat();
        let seats = plan.fixed_seats().unwrap_or_default().iter();
        let taken: Vec<_> = seats
            .filter(|seat| taken.iter().any(|&it| seat.runs(it)))
            .collect();
        let mut applicants = Vec::from_iter(&self.desk.state.applicants);
        // At a set time, nobody has been asked to say that they are here.
        if self.desk.start_time().is_none() {
            applicants.sort_by_key(|applicant| applicant.present_until.is_none());
        }
        for Applicant {
            person,
            preferences,
            ..
        } in applicants
        {
            if people.len() < plan.players() && !people.contains(person) {
                let heeded = preferences
                    .iter()
                    .filter(|_| self.desk.settings().seating == Seating::Preference);
                let mut list: Vec<_> = heeded.flat_map(|tie| lots.shuffled(tie.clone())).collect();
                list.retain(|&power| taken.iter().all(|seat| !seat.runs(power)));
                people.push(person.clone());
                lists.push(list);
            }
        }
        lists.resize(plan.players().max(lists.len()), Vec::new());
        Ok((people, lists))
    }

    pub(super) fn configure(&mut self, settings: Settings) -> Done {
        let old = self.desk.settings().clone();
        let playing = *self.desk.stage() == Stage::Playing;
        require(
            !(playing && old.anonymous && !settings.anonymous),
            DeskError::StaysAnonymous,
        )?;
        require(
            !(playing && old.gamesmaster_plays && !settings.gamesmaster_plays),
            DeskError::StaysBlind,
        )?;
        // A game that already has such a clash can still change its other settings.
        old.check().map_or(Ok(()), |()| settings.check())?;
        require(
            old.gamesmaster == settings.gamesmaster,
            DeskError::GamesmasterStays,
        )?;
        require(
            settings.visibility != Visibility::Private || self.desk.carrier().is_none(),
            DeskError::PrivateInZine,
        )?;
        let changes = settings
            .entries()
            .into_iter()
            .filter(|entry| !old.entries().contains(entry));
        let changes: Vec<_> = changes.collect();
        let now = self.context.now;
        let (deadline, set) = (self.desk.next_deadline(now), self.desk.deadline());
        let is_off_schedule = |time: &_| {
            deadline.is_some()
                && self.desk.slot_from(*time) != Some(*time)
                && self.desk.settings().first_deadline.is_none()
        };
        let extension =
            set.filter(|time| (deadline.is_some() && set > deadline) || is_off_schedule(time));
        if changes.is_empty() {
            return Ok(());
        }
        self.record(Event::Configured(Box::new(settings)))?;
        if playing {
            self.record(Event::News(News::SettingsChanged(changes)))?;
        }
        let in_disorder = self
            .desk
            .state
            .assignments
            .iter()
            .filter(|it| it.disorder && self.desk.is_in_play(it));
        for power in Vec::from_iter(in_disorder.map(Assignment::power)) {
            if self.desk.settings().minder != old.minder {
                self.announce_minder(power)?;
            }
        }
        // A change to the pace of other seasons leaves this one's deadline alone.
        let next = self.desk.next_deadline(now);
        if playing && next != deadline && (next.is_none() || next > extension) {
            self.schedule(Cause::Gamesmaster)?;
        }
        Ok(())
    }
}
