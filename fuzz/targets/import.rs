//! A damaged export or saved game is refused or taken in. Random bytes would hardly ever be JSON,
//! so the input is a list of edits to one of the released files.
#![no_main]

use std::sync::LazyLock;

use chancery_fuzz::NOW;
use chancery_game::Variant;
use chancery_notation::{Notation, SavedGame, Style};
use chancery_office::{Export, Office};
use serde_json::{Value, json};
use tempfile::TempDir;

const RELEASED: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../crates/chancery/tests/released/1"
);

/// Each file, with a JSON pointer to each of its values.
static FILES: LazyLock<Vec<(Value, Vec<String>)>> = LazyLock::new(|| {
    let names = ["export.json", "export-with-secrets.json", "saved-game.json"];
    let read = |name| {
        let text = std::fs::read_to_string(format!("{RELEASED}/{name}")).unwrap();
        let (file, mut pointers) = (serde_json::from_str(&text).unwrap(), Vec::new());
        list_pointers(&file, String::new(), &mut pointers);
        (file, pointers)
    };
    names.map(read).into()
});
static NOTATION: LazyLock<Notation> = LazyLock::new(|| Notation::new(Variant::standard()));

thread_local!(static OFFICE: (Office, TempDir) = {
    let folder = tempfile::tempdir().unwrap();
    (Office::open(folder.path()).unwrap(), folder)
});

libfuzzer_sys::fuzz_target!(
    // A forged log is refused by catching what it breaks, so only a panic that gets out counts.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| import(edited(bytes))
);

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

fn import(file: Value) {
    let Ok(export) = Export::read(&file.to_string()) else {
        return;
    };
    if let Some(export) = export {
        OFFICE.with(|(office, _)| {
            let _ = office.rehearsing(|| office.import(export.signed()?, None, NOW));
        });
    } else if let Ok(saved) = serde_json::from_value::<SavedGame>(file) {
        let replayed = saved.replay(&NOTATION, NOTATION.variant().rules(), &mut Vec::new());
        for game in replayed.into_iter().flat_map(|it| it.0) {
            NOTATION.report(game.full_view(), Style::Plain);
        }
    }
}
