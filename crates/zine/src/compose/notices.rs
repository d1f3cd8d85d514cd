//! What every issue has: the deadline, the colophon, the openings and the lists of people.

use chancery_desk::{Attendance, Name, Stage};
use chancery_document::{Block, count, list};
use chancery_notation::Style;
use jiff::Timestamp;

use super::{Carried, Composer};
use crate::Section;

fn key_to(style: Style) -> Option<&'static str> {
    Some(match style {
        Style::Erehwon => {
            "In the reports, underlined orders fail and underlined centres are new. \
             /r/ must retreat; /d/ destroyed; /nso/ not so ordered; /nsu/ no such unit; \
             /imp/ impossible; /otm/ ordered to move; /cd/ convoy disrupted."
        }
        Style::Manifest => {
            "In the reports, the space where a unit ends is in capitals, and so is a new centre. \
             NSO: not so ordered. NSU: no such unit."
        }
        Style::Liaisons => {
            "In the reports, what succeeds is in capitals. /D/ dislodged; /A/ annihilated; \
             /U/ unordered; NSO not so ordered; NSP no such piece."
        }
        _ => return None,
    })
}

fn seasons_due(game: &Carried) -> String {
    game.desk.titles(&game.desk.round())
}

fn names_entry(head: &str, names: impl IntoIterator<Item = impl ToString>) -> Option<Block> {
    let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
    (!names.is_empty()).then(|| Block::entry(head, names.join(", ") + "."))
}

fn under(heading: &str, blocks: Vec<Block>) -> Vec<Block> {
    let heading = (!blocks.is_empty()).then(|| Block::heading(heading));
    heading.into_iter().chain(blocks).collect()
}

impl<'a> Composer<'a> {
    fn playing(&self) -> impl Iterator<Item = &'a Carried> + Clone + use<'a> {
        self.material
            .games
            .iter()
            .filter(|carried| carried.is_playing())
    }

    fn deadline_lines(&self, deadline: Timestamp) -> Vec<String> {
        let zone = &self.settings.time_zone;
        let phone = self.settings.phone_deadline.map(|lead| {
            let time = zone.wall(lead.before(deadline));
            format!("By phone: {}", time.strftime("%A %-d %B, %H:%M"))
        });
        [zone.words(deadline)].into_iter().chain(phone).collect()
    }

    pub(super) fn deadline_of(&self, game: &Carried) -> Option<Block> {
        let lines = match game.desk.deadline() {
            Some(deadline) => self.deadline_lines(deadline),
            None if game.overview().paused => vec!["The game is paused.".to_owned()],
            None => vec!["The gamesmaster will name the deadline.".to_owned()],
        };
        let title = format!("Next: {}", seasons_due(game));
        game.is_playing().then_some(Block::Notice { title, lines })
    }

    pub(super) fn front(&self) -> Vec<Block> {
        let (settings, mut blocks) = (self.settings, Vec::new());
        let mut deadlines: Vec<_> = self
            .playing()
            .map(|carried| carried.desk.deadline())
            .collect();
        deadlines.dedup();
        let shared = deadlines
            .first()
            .copied()
            .flatten()
            .filter(|_| deadlines.len() == 1);
        match shared {
            Some(deadline) => blocks.push(Block::Notice {
                title: "Next deadline".to_owned(),
                lines: self.deadline_lines(deadline),
            }),
            None if deadlines.is_empty() => {}
            None => blocks.push(Block::heading("Orders are due")),
        }
        for game in self.playing() {
            let own = game.desk.deadline().filter(|_| shared.is_none());
            let time = own.map(|time| settings.time_zone.wall(time).strftime(", by %-d %B, %H:%M"));
            let time = time.map(|display| display.to_string()).unwrap_or_default();
            blocks.push(Block::entry(
                game.desk.name(),
                format!("{}{time}.", seasons_due(game)),
            ));
        }
        let key = key_to(settings.notation).filter(|_| self.prints_results());
        let small_print = [self.colophon()].into_iter().chain(key.map(str::to_owned));
        blocks.extend(small_print.map(|text| Block::SmallPrint { text }));
        blocks
    }

    fn prints_results(&self) -> bool {
        let mut reports = self
            .material
            .games
            .iter()
            .flat_map(|carried| &carried.reports);
        reports.any(|unprinted| unprinted.judged.is_some())
    }

    fn colophon(&self) -> String {
        let settings = self.settings;
        let editor = settings
            .editor
            .as_ref()
            .map(|editor| format!(", edited by {editor}"));
        let email = settings
            .email
            .as_ref()
            .map(|address| format!(" ({address})"));
        let opening = format!(
            "{} is a zine of Diplomacy by correspondence{}{}.",
            self.material.zine.name(),
            editor.unwrap_or_default(),
            email.unwrap_or_default()
        );
        let price = settings
            .price
            .map(|sum| format!("An issue costs {}.", settings.money(sum)));
        let credit = "Diplomacy is Allan B. Calhamer’s game.".to_owned();
        let sentences = [
            Some(opening),
            price,
            settings.colophon.clone(),
            Some(credit),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    /// Of those among `people` who have agreed to it.
    pub(super) fn addresses(&self, heading: &str, people: &[Name]) -> Vec<Block> {
        let address = |person: &Name| {
            let subscriber = self.material.books.subscriber(person).ok()?;
            let (person, text) = (person.to_string(), subscriber.printable_addresses()?);
            Some(Block::Address { person, text })
        };
        under(heading, people.iter().filter_map(address).collect())
    }

    fn opening(&self, game: &Carried) -> Block {
        let (variant, overview) = (game.desk.variant(), game.overview());
        let (seats, listed) = (variant.seat_plan().players(), overview.applicants.len());
        let mut sentences = vec![match seats.saturating_sub(listed) {
            0 => format!("{}, and full.", variant.title()),
            free => format!("{}, with {} free.", variant.title(), count(free, "place")),
        }];
        if listed > 0 && !game.desk.is_anonymous() {
            sentences.push(format!("Waiting: {}.", list(&overview.applicants, "and")));
        }
        let charges = ["Game fee", "NMR deposit"]
            .into_iter()
            .zip(game.listing.charges(self.settings));
        let charge =
            |(what, sum): (_, Option<_>)| Some(format!("{what} {}.", self.settings.money(sum?)));
        sentences.extend(charges.filter_map(charge));
        Block::entry(game.desk.name(), sentences.join(" "))
    }

    /// Only for games that name them in public.
    fn debtors(&self) -> Vec<String> {
        let Composer {
            material, settings, ..
        } = self;
        let is_public = |person: &Name, name: &String| {
            let mut games = material
                .games
                .iter()
                .filter(|carried| carried.listing.game == *name);
            games.any(|carried| carried.players().contains(person))
        };
        let readers = material
            .books
            .subscribers()
            .iter()
            .zip(material.books.statements());
        let owing = readers.filter(|reader| {
            reader
                .1
                .unpaid
                .iter()
                .any(|game| is_public(&reader.0.name, game))
        });
        let named = owing.filter(|_| settings.name_debtors);
        named.map(|it| it.0.name.to_string()).collect()
    }

    pub(super) fn notices(&self) -> Vec<Section> {
        let (zine, readers) = (self.material.zine, self.material.books.subscribers());
        let games = self
            .material
            .games
            .iter()
            .filter(|carried| !carried.desk.is_over());
        let forming = games
            .clone()
            .filter(|carried| *carried.desk.stage() == Stage::Forming);
        let own_lists = games
            .filter_map(|carried| names_entry(carried.desk.name(), carried.overview().standbys));
        let standbys = names_entry("Any game", zine.standbys())
            .into_iter()
            .chain(own_lists);
        let on_file = self.playing().filter_map(|game| {
            let powers = game.overview().powers.into_iter();
            let are_in = |it| matches!(it, Some(Attendance::Received | Attendance::Ready));
            names_entry(
                game.desk.name(),
                powers
                    .filter(|standing| are_in(standing.orders))
                    .map(|standing| standing.name),
            )
        });
        let insured = readers
            .iter()
            .filter(|subscriber| subscriber.insured)
            .map(|subscriber| &subscriber.name);
        let accounts = [
            names_entry("Insured", insured),
            names_entry("Fees owed", self.debtors()),
        ];
        let moved = readers
            .iter()
            .filter(|subscriber| subscriber.has_moved)
            .map(|subscriber| subscriber.name.clone());
        let blocks = [
            under(
                "Game openings",
                forming.map(|carried| self.opening(carried)).collect(),
            ),
            under("Standbys", standbys.collect()),
            under("Orders on file", on_file.collect()),
            under(
                "Insurance and fees",
                accounts.into_iter().flatten().collect(),
            ),
            self.addresses("Changes of address", &Vec::from_iter(moved)),
        ];
        let blocks = blocks.concat();
        Vec::from_iter((!blocks.is_empty()).then(|| Section::new("Notices", blocks)))
    }

    pub(super) fn check_deadlines(&mut self) {
        let (now, carrier) = (self.material.now, self.material.zine.carrier());
        let named = carrier.deadline.map(|time| carrier.time_zone.moment(time));
        let is_too_near =
            named.is_some_and(|time| (now..carrier.least().after(now)).contains(&time));
        for game in self.playing().filter(|carried| !carried.overview().paused) {
            let name = game.desk.name();
            match game.desk.deadline() {
                Some(deadline) if deadline <= now => self.warnings.push(format!(
                    "the deadline of {name} has passed, and its season is not in this issue"
                )),
                None if is_too_near && carrier.holds_results && !game.reports.is_empty() => {
                    self.faults.push(format!(
                        "the zine's deadline would leave {name} less than {} for its orders",
                        carrier.least()
                    ));
                }
                None => self.warnings.push(format!("{name} has no deadline")),
                Some(_) => {}
            }
        }
    }
}
