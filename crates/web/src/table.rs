//! One game, as one visitor comes to it.

use std::ops::Deref;

use chancery_atlas::Picture;
use chancery_desk::{Actor, Command, Desk, Overview, Part, Reader, Request, Role, Stage, Zone};
use chancery_game::{Phase, View};
use chancery_judge::Power;
use chancery_office::{Outcome, Place, Post};
use chancery_records::Record;
use jiff::Timestamp;

use crate::failure::Failure;
use crate::parts::{Choice, power_choice};
use crate::visit::{Answer, Visit, segment};

pub struct Table<'a> {
    visit: &'a Visit<'a>,
    pub desk: Desk,
    pub place: Place,
    /// All that a page shows of the game comes from the desk's outlets for this reader.
    pub reader: Reader,
    pub path: String,
}

impl<'a> Deref for Table<'a> {
    type Target = Visit<'a>;

    fn deref(&self) -> &Visit<'a> {
        self.visit
    }
}

pub fn game_path(name: &str) -> String {
    format!("/games/{}", segment(name))
}

impl<'a> Table<'a> {
    pub fn open(visit: &'a Visit<'a>, name: &str) -> Result<Self, Failure> {
        let desk = visit.office.desk(name)?;
        let place = visit
            .account
            .as_ref()
            .map(|it| visit.office.place(name, it));
        let place = place.transpose()?.unwrap_or_default();
        let reader = match (&place.person, place.post) {
            (_, Some(_)) if desk.sees_all(&Reader::Gamesmaster) => Reader::Gamesmaster,
            (Some(person), _) => Reader::Person(person.clone()),
            (None, Some(_)) => Reader::Gamesmaster,
            (None, None) => Reader::Spectator,
        };
        Ok(Self {
            path: game_path(desk.name()),
            visit,
            desk,
            place,
            reader,
        })
    }

    /// The same game as it stands now.
    pub fn again(&self) -> Result<Self, Failure> {
        Self::open(self.visit, self.desk.name())
    }

    pub fn is_gamesmaster(&self) -> bool {
        self.place.post == Some(Post::Gamesmaster)
    }

    pub fn is_insider(&self) -> bool {
        self.place != Place::default()
    }

    /// Whether they may do anything in the game. An ombudsman only reads.
    pub fn may_act(&self) -> bool {
        self.is_gamesmaster() || self.place.person.is_some()
    }

    /// Whether the game's secrets are open to its staff.
    pub fn staff_see_all(&self) -> bool {
        self.desk.sees_all(&Reader::Gamesmaster)
    }

    pub fn has_mail(&self) -> bool {
        self.office.own_address().is_ok_and(|it| it.is_some())
    }

    pub fn is_forming(&self) -> bool {
        *self.desk.stage() == Stage::Forming
    }

    pub fn is_playing(&self) -> bool {
        *self.desk.stage() == Stage::Playing
    }

    pub fn holds_results(&self) -> bool {
        self.desk.carrier().is_some_and(|it| it.holds_results)
    }

    pub fn has_bourse(&self) -> bool {
        self.office.has_bourse(self.desk.name()).unwrap_or_default()
    }

    /// How many seasons of moves have been judged.
    pub fn moves_played(&self) -> usize {
        let standing = self.desk.reports().iter().filter(|it| !it.struck);
        standing.filter_map(|it| self.desk.moves_in(it)).count()
    }

    /// Its entry in the registry, if it has one yet.
    pub fn record(&self) -> Option<Record> {
        self.office.record_of(self.desk.name()).ok().flatten()
    }

    pub fn view(&self) -> View<'_> {
        self.desk.view(&self.reader)
    }

    pub fn overview(&self) -> Overview {
        self.desk.overview(&self.reader)
    }

    pub fn parts(&self) -> Vec<Part> {
        match self.may_act() {
            true => self.desk.parts(&self.reader),
            false => Vec::new(),
        }
    }

    /// The powers in whose name they may write and vote.
    pub fn own_powers(&self) -> Vec<Choice> {
        let own = self
            .parts()
            .into_iter()
            .filter(|it| it.role == Role::Player);
        own.map(|it| power_choice(self.desk.variant(), it.power))
            .collect()
    }

    pub fn played_powers(&self) -> Vec<Choice> {
        let variant = self.desk.variant();
        let powers = variant.board().played_powers();
        powers.map(|it| power_choice(variant, it)).collect()
    }

    /// The visitor's own, or else the game's.
    pub fn zone(&self) -> &Zone {
        let own = self.account.as_ref().and_then(|it| it.zone.as_ref());
        own.unwrap_or(&self.desk.settings().time_zone)
    }

    pub fn time(&self, moment: &Timestamp) -> String {
        self.zone().words(*moment)
    }

    pub fn deadline(&self) -> Option<String> {
        self.desk.deadline().map(|it| self.time(&it))
    }

    /// The seasons of the open deadline.
    pub fn season(&self) -> String {
        self.desk.titles(&self.desk.round())
    }

    pub fn code(&self, phase: Phase) -> String {
        self.desk.variant().calendar().code(phase)
    }

    pub fn open_code(&self) -> String {
        self.code(self.desk.phase())
    }

    pub fn link(&self, page: &str) -> String {
        format!("{}/{page}", self.path)
    }

    /// As [`Visit::here`], for all the pages under one tab.
    pub fn within(&self, page: &str) -> &'static str {
        let tab = self.head.uri.path().split('/').nth(3);
        match tab == page.split('/').next() {
            true => "page",
            false => "false",
        }
    }

    pub fn svg(&self, picture: &Picture, view: View) -> Result<String, Failure> {
        let level = picture.level.or(self.level(view.variant()));
        let picture = Picture {
            level,
            ..picture.clone()
        };
        Ok(picture.svg(&*self.site.geometry(self.desk.variant())?, view))
    }

    /// The power that a field of the form names.
    pub fn power(&self, field: &str) -> Result<Power, Failure> {
        Ok((self.desk.variant()).power_named(&self.form.needed::<String>(field)?)?)
    }

    pub fn power_if_any(&self, field: &str) -> Result<Option<Power>, Failure> {
        self.form.has(field).then(|| self.power(field)).transpose()
    }

    pub fn powers(&self, field: &str) -> Result<Vec<Power>, Failure> {
        let names = self.form.all(field).filter(|it| !it.is_empty());
        let powers = names.map(|it| self.desk.variant().power_named(it));
        Ok(powers.collect::<Result<_, _>>()?)
    }

    pub fn phase_in(&self, field: &str) -> Result<Option<Phase>, Failure> {
        let named = self.form.given(field);
        Ok(named
            .map(|it| self.desk.variant().phase_named(it))
            .transpose()?)
    }

    /// A gamesmaster who plays acts as a player, except at the desk.
    pub fn actor(&self) -> Result<Actor, Failure> {
        match (&self.reader, &self.place.person) {
            (Reader::Gamesmaster, _) if self.is_gamesmaster() => Ok(Actor::Gamesmaster),
            (_, Some(person)) => Ok(Actor::Person(person.clone())),
            _ => Err(Failure::forbidden("you have no part in this game")),
        }
    }

    /// With the phase and the revision that the form saw, so that a stale one is refused.
    pub fn request(&self, by: Actor, command: Command) -> Result<Request, Failure> {
        Ok(Request {
            by,
            phase: self.phase_in("phase")?,
            revision: self.form.parsed("revision")?,
            command,
        })
    }

    /// If that leaves every player ready, the season is judged at once.
    pub fn carry_out(&self, request: Request) -> Result<Outcome, Failure> {
        let outcome = self.office.act(self.desk.name(), request, self.now)?;
        if outcome.desk.due().is_some_and(|it| it <= self.now) {
            let tick = Request::new(Actor::Clock, Command::Tick);
            // The request itself has been carried out. The scheduler tries again, and reports.
            let _ = self.office.act(self.desk.name(), tick, self.now);
        }
        Ok(outcome)
    }

    /// Carries out the visitor's command, and goes on to `page`.
    pub fn ask(&self, command: Command, page: &str, note: &str) -> Answer {
        self.carry_out(self.request(self.actor()?, command)?)?;
        self.go_to(page, note)
    }

    /// Carries out a command of the gamesmaster's. Only routes with that right may call it.
    pub fn decree(&self, command: Command) -> Result<Outcome, Failure> {
        self.carry_out(self.request(Actor::Gamesmaster, command)?)
    }

    pub fn go_to(&self, page: &str, note: &str) -> Answer {
        self.done(self.link(page).trim_end_matches('/'), note)
    }
}
