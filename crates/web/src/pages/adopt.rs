//! Takes over a game that was begun elsewhere.

use chancery_game::Variant;
use chancery_notation::{Notation, Remark, SavedGame};
use chancery_office::{Export, Founding, Name, NewGame, Past, Tenure, saved_games};

use crate::failure::{Failure, placed, sentence};
use crate::form::{Form, Upload};
use crate::game_visit::game_path;
use crate::visit::{Answer, Visit};

/// The most differences from the rules that are listed.
const MAX_REMARKS: usize = 100;

/// The one game of `file`.
fn saved_game(file: &Upload) -> Result<SavedGame, Failure> {
    let text = file.long_text()?;
    let mut games = saved_games(&text);
    match (games.next(), games.next()) {
        (Some(only), None) => {
            only.map_err(|error| Failure::refused(format!("{} cannot be read: {error}", file.name)))
        }
        _ => Err(Failure::refused(format!(
            "{} has several games; adopt one at a time, or use `chancery game import`",
            file.name
        ))),
    }
}

/// From another Chancery's export.
pub fn import(at: &Visit) -> Answer {
    let file = at.form.files("export").next();
    let file = file.ok_or_else(|| Failure::refused("choose the export's file"))?;
    let export = Export::read(&file.long_text()?)
        .map_err(|error| Failure::refused(format!("{} cannot be read: {error}", file.name)))?;
    let words = "this is not a Chancery export; adopt a saved game as an orphan";
    let export = export.ok_or_else(|| Failure::refused(words))?;
    let desk = at
        .office
        .import_game(&at.caller(), export, at.form.given("name"), at.now)?;
    let note = "The game is imported. Now give its players their links.";
    at.done(&(game_path(desk.name()) + "/desk/players"), note)
}

/// Gives `game` the orphan's seasons and past, and lists where its reports differ from the
/// rules.
pub fn recover(form: &Form, game: &mut NewGame) -> Result<Vec<String>, Failure> {
    let (notation, mut remarks) = (&*game.notation.clone(), Vec::new());
    let is_json = |upload: &&Upload| {
        upload
            .long_text()
            .is_ok_and(|text| text.trim_start().starts_with('{'))
    };
    let saved = match form.files("reports").find(is_json) {
        Some(file) => Some(saved_game(file)?),
        None => audited(form, notation, &game.founding, &mut remarks)?,
    };
    if let Some(saved) = saved {
        remarks.extend(game.recover(&saved).map_err(Failure::refused)?);
    }
    let founding = &mut game.founding;
    if founding.position.is_none() {
        return Err(Failure::refused(
            "an orphan needs its reports, or its position",
        ));
    }
    founding.is_orphan = true;
    let variant = notation.variant();
    for power in variant.board().played_powers() {
        let names = variant.power_names(power);
        let past = past(form, variant, &names.key).map_err(|error| {
            Failure::refused(format!("in the past of {}: {}", names.name, error.message))
        })?;
        (founding.past).extend((past != Past::default()).then_some((power, past, String::new())));
    }
    Ok(remarks.iter().take(MAX_REMARKS).map(sentence).collect())
}

fn audited(
    form: &Form,
    notation: &Notation,
    founding: &Founding,
    remarks: &mut Vec<String>,
) -> Result<Option<SavedGame>, Failure> {
    let pasted = form
        .given("text-reports")
        .map(|value| Ok(("the reports", value.to_owned())));
    let files = form
        .files("reports")
        .map(|upload| Ok((upload.name.as_str(), upload.text()?)));
    let texts: Vec<_> = files.chain(pasted).collect::<Result<_, Failure>>()?;
    if texts.is_empty() {
        return Ok(None);
    }
    let mut sheets = Vec::new();
    for (name, text) in &texts {
        sheets.push(
            notation
                .read(text)
                .map_err(|error| Failure::within(name, text, &error))?,
        );
    }
    let words = |remark: &Remark| {
        placed(
            texts[remark.sheet].0,
            &texts[remark.sheet].1,
            &remark.problem,
        )
    };
    let audit = notation.audit(
        &sheets,
        founding.rulebook.rules(),
        founding.position.as_ref(),
    );
    let audit = audit.map_err(|error| Failure::refused(words(&error)))?;
    remarks.extend(audit.gaps().iter().chain(audit.discrepancies()).map(words));
    match audit.shortfall(notation) {
        Some(shortfall) => Err(Failure::refused(shortfall)),
        None => Ok(Some(audit.saved_game(notation, ""))),
    }
}

fn past(form: &Form, variant: &Variant, key: &str) -> Result<Past<Name>, Failure> {
    let calendar = variant.calendar();
    let counts = form.text(&format!("centers-{key}")).split([' ', ',']);
    let count = |(year, text): (u32, &str)| match text.parse() {
        Ok(count) => Ok((year, count)),
        Err(_) => Err(Failure::refused(format!(
            "`{text}` is not a number of centres"
        ))),
    };
    let counts = calendar
        .years_of_capture()
        .zip(counts.filter(|text| !text.is_empty()));
    Ok(Past {
        players: tenures(form.text(&format!("players-{key}")), variant)?,
        centers: counts.map(count).collect::<Result<_, _>>()?,
        misses: form
            .labelled(&format!("misses-{key}"), "Moves just missed")?
            .unwrap_or_default(),
        standby: form.labelled(&format!("standby-{key}"), "Standby")?,
    })
}

/// Reads `Ann; Bob from Fall 1903`.
fn tenures(text: &str, variant: &Variant) -> Result<Vec<Tenure<Name>>, Failure> {
    let mut tenures = Vec::<Tenure<Name>>::new();
    for entry in text.split(';').filter(|part| !part.trim().is_empty()) {
        let (name, from) = match entry.rsplit_once(" from ") {
            Some((name, from)) => (name, variant.phase_named(from)?),
            None if tenures.is_empty() => (entry, variant.calendar().start()),
            None => {
                let words = format!("say when{entry} took over, as in `from Fall 1903`");
                return Err(Failure::refused(words));
            }
        };
        tenures
            .last_mut()
            .into_iter()
            .for_each(|tenure| tenure.to = Some(from));
        tenures.push(Tenure {
            person: name.parse()?,
            from,
            to: None,
        });
    }
    Ok(tenures)
}
