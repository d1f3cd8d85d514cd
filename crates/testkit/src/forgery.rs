//! Exports and saved games that have been tampered with. Random bytes would hardly ever be JSON, so
//! each is a list of edits to one of the released files.

use std::sync::LazyLock;

use chancery_game::Variant;
use chancery_notation::{Notation, SavedGame, Style};
use chancery_office::{Caller, Command, Export, Office, OfficeError, Reader, Zone};
use jiff::Timestamp;
use serde_json::{Value, json};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../chancery/tests/released");

/// Each file, with a JSON pointer to each of its values.
static FILES: LazyLock<Vec<(Value, Vec<String>)>> = LazyLock::new(|| {
    let names = [
        "1/export.json",
        "1/export-with-secrets.json",
        "1/saved-game.json",
        "2/export.json",
        "2/export-with-secrets.json",
    ];
    let read = |name| {
        let text = std::fs::read_to_string(format!("{RELEASED}/{name}")).unwrap();
        let (file, mut pointers) = (serde_json::from_str(&text).unwrap(), Vec::new());
        list_pointers(&file, String::new(), &mut pointers);
        (file, pointers)
    };
    names.map(read).into()
});
static NOTATION: LazyLock<Notation> = LazyLock::new(|| Notation::new(Variant::standard()));

fn list_pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_pointers(item, format!("{pointer}/{index}"), all);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        list_pointers(item, format!("{pointer}/{}", key.replace('/', "~1")), all);
    }
    all.push(pointer);
}

fn edited(bytes: &[u8]) -> Value {
    let (&choice, edits) = bytes.split_first().unwrap_or((&0, &[]));
    let (original, pointers) = &FILES[usize::from(choice) % FILES.len()];
    let pointer = |pair| &pointers[usize::from(u16::from_le_bytes(pair)) % pointers.len()];
    let mut file = original.clone();
    for &[low, high, edit, one, other] in edits.as_chunks().0 {
        let Some(value) = file.pointer_mut(pointer([low, high])) else {
            continue;
        };
        let graft = original.pointer(pointer([one, other])).unwrap();
        match (edit % 4, value) {
            (0, value) => *value = graft.clone(),
            (1, Value::Array(items)) => items.push(graft.clone()),
            (_, Value::Array(items)) => items.truncate(one.into()),
            (_, Value::Object(fields)) => {
                fields.retain(|key, _| key.as_bytes().first() != Some(&one));
            }
            (_, Value::String(text)) => {
                text.insert(text.floor_char_boundary(one.into()), other.into());
            }
            (_, Value::Bool(flag)) => *flag ^= true,
            (_, value) => *value = json!(u64::from(one).rotate_left(other.into())),
        }
    }
    file
}

/// Tries to import the file that `edits` describe. If it is taken, the game is read and played on.
/// Nothing is kept. Says whether it was taken.
pub fn import_forgery(office: &Office, edits: &[u8], now: Timestamp) -> bool {
    let file = edited(edits);
    match Export::read(&file.to_string()) {
        Ok(Some(export)) => office.rehearsing(|| play_on(office, export, now)).is_ok(),
        Ok(None) => serde_json::from_value(file).is_ok_and(|saved| replay(&saved)),
        Err(_) => false,
    }
}

fn play_on(office: &Office, export: Export, now: Timestamp) -> Result<(), OfficeError> {
    let desk = office.import_game(&Caller::Operator, export.signed()?, None, now)?;
    let game = office.game(&Caller::Operator, desk.name(), now)?;
    for reader in [Reader::Gamesmaster, Reader::Spectator] {
        desk.front_page(&reader, &Zone::UTC);
        for &report in desk.reports() {
            game.seen_by(reader.clone())?
                .bulletin(report)?
                .docs(Style::Plain, &Zone::UTC);
        }
    }
    let _ = (
        game.orders(None),
        game.saved_game(),
        game.bourse(usize::MAX),
    );
    for _ in 0..2 {
        let _ = game.execute(Command::Judge { force: true });
    }
    Ok(())
}

fn replay(saved: &SavedGame) -> bool {
    let replayed = saved.replay(&NOTATION, NOTATION.variant().rules(), &mut Vec::new());
    for game in replayed.iter().flat_map(|(seasons, _)| seasons) {
        NOTATION.report(game.full_view(), Style::Plain);
    }
    replayed.is_ok()
}
