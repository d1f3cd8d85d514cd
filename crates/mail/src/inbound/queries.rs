//! `HELP`, `LIST`, `HISTORY` and `SUMMARY`. Their answers get forwarded, so they are a spectator's.

use chancery_document::Document;
use chancery_office::{Desk, GameFilter, Reader};

use super::script::Query;
use super::{Delivery, Stored};

const REPORTS_IN_A_HISTORY: usize = 5;

fn help() -> Document {
    let mut doc = Document::new("Playing by e-mail");
    doc.text("A reply to a notice needs no command: it is read as your orders for that season.");
    doc.text("Commands go one to a line, in any case.");
    doc.verbatim(include_str!("help.txt"));
    doc
}

fn games(mail: &Delivery) -> Stored<Document> {
    let mut doc = Document::new("Games");
    for (stage, heading) in [("forming", "Forming"), ("playing", "In play")] {
        let filter = GameFilter {
            stage: Some(stage),
            limit: 50,
            ..GameFilter::default()
        };
        let desks = mail
            .office
            .find_games(filter)?
            .into_iter()
            .filter_map(|name| Some(mail.public(&name).ok()?.desk));
        let line = |desk: Desk| {
            format!(
                "{}: {}, {}",
                desk.name(),
                desk.variant().title(),
                desk.title(desk.phase())
            )
        };
        doc.list(Some(heading), desks.map(line).collect());
    }
    doc.text("LIST and a game's name shows one game.");
    Ok(doc)
}

fn summary(desk: &Desk) -> Document {
    let mut doc = Document::new(format!("{}: supply centres, year by year", desk.name()));
    let row = |power| {
        let counts = desk.center_counts(&Reader::Spectator, power).into_values();
        let name = [desk.power_name(power).to_owned()].into_iter();
        Vec::from_iter(name.chain(counts.map(|count| format!("{count:2}"))))
    };
    doc.table(&Vec::from_iter(
        desk.variant().board().played_powers().map(row),
    ));
    desk.end_game(&Reader::Spectator)
        .map_or(doc, |end_game| end_game.doc())
}

impl Delivery<'_> {
    /// A word that names no game was probably not meant as a command, and gets no answer.
    /// `own` is the game in which the sender is known.
    pub(super) fn answer_in_public(
        &self,
        query: &Query,
        game: &str,
        own: Option<&str>,
    ) -> Stored<Vec<Document>> {
        let is_own = own.is_some_and(|own| own.to_lowercase() == game.to_lowercase());
        let game = match (
            query,
            if is_own {
                self.any_game(game)
            } else {
                self.public(game)
            },
        ) {
            (Query::Help, _) => return Ok(vec![help()]),
            _ if game.is_empty() => return Ok(vec![games(self)?]),
            (_, Err(error)) if error.is_no_such_game() => return Ok(Vec::new()),
            (_, found) => found?,
        };
        if *query == Query::Summary {
            return Ok(vec![summary(&game.desk)]);
        }
        let (mut docs, settings) = (Vec::new(), game.desk.settings());
        let reports = game
            .desk
            .reports()
            .iter()
            .filter(|report| !report.struck && *query == Query::History);
        for &report in reports.rev().take(REPORTS_IN_A_HISTORY) {
            docs.insert(
                0,
                game.bulletin(report)?
                    .doc(settings.notation, &settings.time_zone),
            );
        }
        docs.extend(
            docs.is_empty()
                .then(|| game.desk.front_page(&game.reader, &settings.time_zone)),
        );
        Ok(docs)
    }
}
