//! `chancery game list`

use anyhow::Result;
use chancery_office::{Attendance, Desk, Office, Reader};
use serde::Serialize;

use super::Call;
use crate::{Format, Status, print, print_json};

#[derive(Default, Serialize)]
struct Row {
    name: String,
    variant: Option<String>,
    stage: &'static str,
    phase: Option<String>,
    deadline: Option<jiff::Timestamp>,
    late: Vec<String>,
    waiting: Option<String>,
    trouble: Option<String>,
    #[serde(skip)]
    lines: Vec<String>,
}

pub fn run(call: Call) -> Result<Status> {
    let (names, mut rows) = (
        call.data
            .open_if_any()?
            .map(Office::game_names)
            .transpose()?,
        Vec::new(),
    );
    for name in names.into_iter().flatten() {
        rows.push(match call.data.game(&name) {
            Ok(game) => {
                let (mut row, zone) = (row(&game.desk, call), &game.desk.settings().time_zone);
                row.lines.extend(
                    game.mail_troubles()?
                        .iter()
                        .map(|trouble| trouble.words(zone)),
                );
                row
            }
            Err(error) => Row {
                name,
                stage: "damaged",
                lines: vec![
                    format!("SET ASIDE: {error}"),
                    "Try `chancery verify --repair`.".to_owned(),
                ],
                trouble: Some(error.to_string()),
                ..Row::default()
            },
        });
    }
    match call.format {
        Format::Json => print_json(&rows)?,
        Format::Text if rows.is_empty() => {
            print("There are no games. Open one with `chancery game new NAME`.\n")?;
        }
        Format::Text => {
            let width = rows
                .iter()
                .map(|row| row.name.chars().count())
                .max()
                .unwrap_or_default();
            for row in &rows {
                let names = [row.name.as_str()].into_iter().chain(std::iter::repeat(""));
                for (name, line) in names.zip(&row.lines) {
                    print(&format!("{name:width$}  {line}\n"))?;
                }
            }
        }
    }
    Ok(Status::Done)
}

fn row(desk: &Desk, call: Call) -> Row {
    let overview = desk.overview(&Reader::Gamesmaster);
    let late = overview
        .powers
        .iter()
        .filter(|standing| standing.orders == Some(Attendance::Missing));
    let late: Vec<_> = late.collect();
    let season = desk.variant().calendar().title(desk.phase());
    let mut lines = vec![format!(
        "{}, {}",
        desk.variant().title(),
        overview.ending.as_ref().unwrap_or(&season)
    )];
    lines.extend(overview.deadline.map(|time| {
        let due = if time <= call.data.now() {
            "Was due"
        } else {
            "Due"
        };
        format!("{due} {}", desk.settings().time_zone.words(time))
    }));
    if !late.is_empty() {
        lines.push(format!(
            "No orders from {}",
            chancery_document::list(late.iter().map(|standing| &standing.name), "or")
        ));
    }
    lines.extend(
        overview
            .waiting
            .iter()
            .map(|text| format!("Waiting for {text}")),
    );
    Row {
        late: late.iter().map(|standing| standing.power.clone()).collect(),
        name: overview.name,
        variant: Some(overview.variant),
        stage: overview.stage,
        phase: overview.position.phase,
        deadline: overview.deadline,
        waiting: overview.waiting,
        trouble: None,
        lines,
    }
}
