//! What goes out after a deadline: results, notes, press and the next deadline.

use chancery_document::{Block, Document, byline};
use chancery_game::{Game, Phase, View};
use chancery_judge::{PhaseKind, Unit};
use chancery_notation::{SavedGame, Style};
use jiff::Timestamp;
use serde::Serialize;

use super::{EndGame, Reader};
use crate::event::{Author, News, Press};
use crate::{Desk, DeskError, Entry, Event, Log, Report, Zone};

/// What follows press that has been shortened.
const CUT_MARK: &str = "\n(Cut by the gamesmaster.)";

/// What stands in place of press that has been withdrawn.
pub const WITHDRAWN_MARK: &str = "(The gamesmaster has withdrawn this item.)";

#[derive(Clone, Debug)]
pub struct Bulletin<'a> {
    desk: &'a Desk,
    reader: Reader,
    seasons: Vec<Game>,
    pub title: String,
    /// A correction has taken its place.
    pub struck: bool,
    pub errata: Vec<String>,
    pub notes: Vec<String>,
    pub press: Vec<PressItem>,
    pub next: Vec<Phase>,
    pub deadline: Option<Timestamp>,
    pub ending: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PressItem {
    /// The gamesmaster needs it to withdraw the item. It would tell others what was withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    pub dateline: Option<String>,
    pub signature: Option<String>,
    pub text: String,
}

impl PressItem {
    /// `Paris, signed by France:`
    pub fn head(&self) -> String {
        let number = self
            .number
            .map(|number| format!("{number}. "))
            .unwrap_or_default();
        number + &byline(self.dateline.as_deref(), self.signature.as_deref())
    }
}

impl Desk {
    pub fn bulletin_of(
        &self,
        log: &dyn Log,
        report: Report,
        reader: &Reader,
    ) -> Result<Bulletin<'_>, DeskError> {
        let judged = report.judged.map(|number| log.entry(number)).transpose()?;
        self.bulletin(&log.entry(report.published)?, judged.as_ref(), reader)
    }

    /// `published` and `judged` are the entries that a [`Report`] points at.
    pub fn bulletin(
        &self,
        published: &Entry,
        judged: Option<&Entry>,
        reader: &Reader,
    ) -> Result<Bulletin<'_>, DeskError> {
        let misplaced = DeskError::Damaged("a season's results are not where they should be");
        let (Event::Published(publication), seasons) =
            (&published.event, judged.map(|entry| &entry.event))
        else {
            return Err(misplaced);
        };
        let seasons = match seasons {
            Some(Event::Judged(adjudication)) => &adjudication.seasons[..],
            Some(_) => return Err(misplaced),
            None => &[],
        };
        let phases: Vec<_> = seasons
            .iter()
            .filter_map(|snapshot| snapshot.judged())
            .collect();
        let report = self
            .reports()
            .iter()
            .rposition(|report| report.judged == publication.judged);
        let is_latest =
            report == self.reports().len().checked_sub(1) && publication.next == self.round();
        let words = |errata: bool| {
            let news = publication
                .news
                .iter()
                .filter(|news| matches!(news, News::Erratum { .. }) == errata);
            news.filter_map(|news| self.news_words(news, reader))
                .collect()
        };
        let subject = if phases.is_empty() {
            "news".to_owned()
        } else {
            self.titles(&phases)
        };
        Ok(Bulletin {
            desk: self,
            reader: reader.clone(),
            seasons: seasons
                .iter()
                .map(|snapshot| snapshot.clone().restore(self.variant().clone()))
                .collect(),
            title: format!("{}: {subject}", self.name),
            struck: report.is_some_and(|report| self.reports()[report].struck),
            errata: words(true),
            notes: words(false),
            press: publication
                .press
                .iter()
                .map(|press| self.press_item(press, reader))
                .collect(),
            next: publication.next.clone(),
            deadline: if is_latest {
                self.deadline()
            } else {
                publication.deadline
            },
            ending: publication
                .ending
                .as_ref()
                .map(|ending| self.ending_words(ending)),
        })
    }

    /// The standing results of every season, in the format that other programs read.
    pub fn saved_game(&self, log: &dyn Log, reader: &Reader) -> Result<SavedGame, DeskError> {
        let standing = self.reports().iter().filter(|report| !report.struck);
        let bulletins = standing.map(|&report| self.bulletin_of(log, report, reader));
        let bulletins = bulletins.collect::<Result<Vec<_>, _>>()?;
        let seasons = bulletins.iter().flat_map(Bulletin::views);
        Ok(SavedGame::of(
            &self.notation,
            &self.name,
            seasons,
            self.view(reader),
        ))
    }

    /// The season of moves among the results of `report`, if there is one.
    pub fn moves_in(&self, report: &Report) -> Option<Phase> {
        let next = |&it: &Phase| Some(self.variant().calendar().after(it));
        let mut phases =
            std::iter::successors(Some(report.from), next).take_while(|&it| report.covers(it));
        phases.find(|phase| phase.kind() == PhaseKind::Movement)
    }

    /// The open deadline, unless the game is paused.
    pub fn deadline(&self) -> Option<Timestamp> {
        self.state
            .clock
            .deadline
            .filter(|_| !self.state.clock.paused)
    }

    pub fn is_paused(&self) -> bool {
        self.state.clock.paused
    }

    /// When it ends, if the deadline has passed and one is running.
    pub fn last_call(&self) -> Option<Timestamp> {
        self.deadline().and(self.state.clock.last_call)
    }

    pub(super) fn author_words(&self, author: &Author) -> String {
        match author {
            Author::Power(power) => self.power_name(*power).to_owned(),
            Author::Spectator(person) => format!("the spectator {person}"),
            Author::Gamesmaster => "the gamesmaster".to_owned(),
        }
    }

    pub(super) fn press_item(&self, press: &Press, reader: &Reader) -> PressItem {
        let number = (*reader == Reader::Gamesmaster).then_some(press.number);
        if self.state.withdrawn.contains(&press.number) {
            let text = WITHDRAWN_MARK.to_owned();
            return PressItem {
                number,
                dateline: None,
                signature: None,
                text,
            };
        }
        let cut = if press.cut { CUT_MARK } else { "" };
        PressItem {
            number,
            dateline: press.dateline.clone(),
            signature: press.signed.then(|| self.author_words(&press.author)),
            text: format!("{}{cut}", press.text),
        }
    }

    /// `Orders for Fall 1901 are due by Friday 8 January 2027, 18:00 UTC.` With no `zone`, the time is left to the caller.
    pub(super) fn deadline_words<'z>(
        &self,
        phases: &[Phase],
        deadline: Option<Timestamp>,
        zone: impl Into<Option<&'z Zone>>,
    ) -> String {
        match deadline.zip(zone.into()) {
            Some((deadline, zone)) => format!(
                "Orders for {} are due by {}.",
                self.titles(phases),
                zone.words(deadline)
            ),
            None => format!("Orders are now due for {}.", self.titles(phases)),
        }
    }
}

impl Bulletin<'_> {
    /// The game after each phase that was judged.
    pub fn views(&self) -> impl DoubleEndedIterator<Item = View<'_>> {
        self.seasons
            .iter()
            .map(|game| self.desk.view_of(game, &self.reader))
    }

    /// The season to draw: the moves, or else the last.
    pub fn main_view(&self) -> Option<View<'_>> {
        let is_moves = |view: &View| {
            view.last_turn()
                .is_some_and(|turn| turn.phase().kind() == PhaseKind::Movement)
        };
        self.views().find(is_moves).or(self.views().next_back())
    }

    /// How each retreat that is still to be ordered would change the centre chart.
    pub fn prospects(&self) -> Vec<String> {
        let pending = |view: &View| view.chart().is_some_and(|chart| chart.provisional);
        let Some(view) = self.views().next_back().filter(pending) else {
            return Vec::new();
        };
        let (desk, board) = (self.desk, view.variant().board());
        let mut position = view.position().clone();
        position.capture_centers(board);
        let prospect = |unit: Unit| {
            let (name, who) = (desk.power_name(unit.power), desk.notation.unit(unit));
            let open = view.position().retreats_from(unit.space());
            let prizes = open.filter(|location| {
                board.is_center(location.space)
                    && position.owner(location.space) != Some(unit.power)
            });
            let gains = prizes.map(|to| {
                let loser = position
                    .owner(to.space)
                    .map(|power| format!(", and {} loses it", desk.power_name(power)));
                format!(
                    "If {who} retreats to {}, {name} gains that centre{}.",
                    desk.notation.place(to),
                    loser.unwrap_or_default()
                )
            });
            let lost =
                format!("If {who} is disbanded, {name} has one more build, or one removal fewer.");
            Vec::from_iter(gains.chain((!view.variant().has_purse()).then_some(lost)))
        };
        view.position().dislodged().flat_map(prospect).collect()
    }

    /// What follows the results. The prospects matter only while this `is_latest`.
    pub fn remarks(&self, is_latest: bool) -> Vec<Block> {
        let mut remarks = Document::default();
        remarks.list(
            Some("The retreats may change the chart"),
            if is_latest {
                self.prospects()
            } else {
                Vec::new()
            },
        );
        remarks.list(Some("Notes"), self.notes.clone());
        remarks.blocks
    }

    /// The report, and after the last one the end-game report.
    pub fn docs<'z>(&self, style: Style, zone: impl Into<Option<&'z Zone>>) -> Vec<Document> {
        let end_game = self.end_game().map(|report| report.doc());
        [self.doc(style, zone)]
            .into_iter()
            .chain(end_game)
            .collect()
    }

    /// Nothing, unless the game ended with this.
    pub fn end_game(&self) -> Option<EndGame> {
        self.ending.as_ref().and(self.desk.end_game(&self.reader))
    }

    pub fn doc<'z>(&self, style: Style, zone: impl Into<Option<&'z Zone>>) -> Document {
        let (desk, mut doc) = (self.desk, Document::new(&self.title));
        if self.struck {
            doc.text("These results have since been corrected.");
        }
        self.errata.iter().for_each(|text| doc.text(text));
        for view in self.views() {
            doc.verbatim(&desk.notation.results_of(view, style));
        }
        doc.blocks.extend(self.remarks(true));
        if !self.press.is_empty() {
            doc.heading("Press");
        }
        for item in &self.press {
            doc.quote(item.head(), &item.text);
        }
        doc.text(match &self.ending {
            Some(ending) => format!("The game is over. {ending}"),
            None => desk.deadline_words(&self.next, self.deadline, zone),
        });
        doc
    }
}
