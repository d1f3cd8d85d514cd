//! `HELP`, `LIST`, `HISTORY` and `SUMMARY`. Their answers get forwarded, so they are a spectator's.

use chancery_desk::{Desk, Doc, Reader};
use chancery_office::{Office, OfficeError, Shelf};

use super::Stored;
use super::script::Query;

const REPORTS_IN_A_HISTORY: usize = 5;

fn help() -> Doc {
    let mut doc = Doc::new("Playing by e-mail");
    doc.text("A reply to a notice needs no command: it is read as your orders for that season.");
    doc.text("Commands go one to a line, in any case.");
    doc.verbatim(include_str!("help.txt"));
    doc
}

fn games(office: &Office) -> Stored<Doc> {
    let mut doc = Doc::new("Games");
    for (stage, heading) in [("forming", "Forming"), ("playing", "In play")] {
        let shelf = Shelf {
            stage: Some(stage),
            limit: 50,
            ..Shelf::default()
        };
        let desks = office
            .shelf(shelf)?
            .into_iter()
            .filter_map(|it| office.desk(&it).ok());
        let line = |it: Desk| {
            format!(
                "{}: {}, {}",
                it.name(),
                it.variant().title(),
                it.title(it.phase())
            )
        };
        doc.list(Some(heading), desks.map(line).collect());
    }
    doc.text("LIST and a game's name shows one game.");
    Ok(doc)
}

fn summary(desk: &Desk) -> Doc {
    let mut doc = Doc::new(format!("{}: supply centres, year by year", desk.name()));
    let row = |power| {
        let counts = desk.center_counts(&Reader::Spectator, power).into_values();
        let name = [desk.power_name(power).to_owned()].into_iter();
        Vec::from_iter(name.chain(counts.map(|it| format!("{it:2}"))))
    };
    doc.table(&Vec::from_iter(
        desk.variant().board().played_powers().map(row),
    ));
    desk.end_game(&Reader::Spectator).map_or(doc, |it| it.doc())
}

/// A word that names no game was probably not meant as a command, and gets no answer.
pub fn in_public(office: &Office, query: &Query, game: &str) -> Stored<Vec<Doc>> {
    let desk = match (query, office.desk(game)) {
        (Query::Help, _) => return Ok(vec![help()]),
        _ if game.is_empty() => return Ok(vec![games(office)?]),
        (_, Err(OfficeError::NoSuchGame(_))) => return Ok(Vec::new()),
        (_, found) => found?,
    };
    let (reader, settings) = (Reader::Spectator, desk.settings());
    if *query == Query::Summary {
        return Ok(vec![summary(&desk)]);
    }
    let mut docs = Vec::new();
    let reports = desk
        .reports()
        .iter()
        .filter(|it| !it.struck && *query == Query::History);
    for &report in reports.rev().take(REPORTS_IN_A_HISTORY) {
        let (published, judged) = office.report(&desk, report)?;
        let bulletin = desk.bulletin(&published, judged.as_ref(), &reader)?;
        docs.insert(0, bulletin.doc(settings.notation, &settings.time_zone));
    }
    docs.extend(
        docs.is_empty()
            .then(|| desk.front_page(&reader, &settings.time_zone)),
    );
    Ok(docs)
}
