//! The type: embedded, and for other scripts the machine's own.

use std::collections::BTreeSet;

use typst::foundations::Bytes;
use typst::text::{Font, FontInfo};

const EMBEDDED: [&[u8]; 6] = [
    include_bytes!("../fonts/Alegreya-Regular.ttf"),
    include_bytes!("../fonts/Alegreya-Italic.ttf"),
    include_bytes!("../fonts/Alegreya-Bold.ttf"),
    include_bytes!("../fonts/Alegreya-BoldItalic.ttf"),
    include_bytes!("../fonts/AlegreyaSC-Bold.ttf"),
    include_bytes!("../fonts/DejaVuSansMono.ttf"),
];

pub fn embedded() -> Vec<Font> {
    let files = EMBEDDED.into_iter().map(Bytes::new);
    files.flat_map(Font::iter).collect()
}

/// Just enough of the installed fonts to show `letters`, the plainest first.
pub fn installed_with(letters: &BTreeSet<char>) -> Vec<Font> {
    let (mut wanted, mut fonts) = (letters.clone(), Vec::new());
    let mut installed = fontdb::Database::new();
    if !wanted.is_empty() {
        installed.load_system_fonts();
    }
    let mut faces: Vec<_> = installed.faces().collect();
    faces.sort_by_key(|face_info| {
        let is_slanted = face_info.style != fontdb::Style::Normal;
        (
            is_slanted,
            face_info.weight.0.abs_diff(400),
            &face_info.post_script_name,
        )
    });
    for face in faces {
        let useful = installed.with_face_data(face.id, |data, index| {
            let info =
                FontInfo::new(data, index).filter(|font_info| !font_info.is_last_resort())?;
            let before = wanted.len();
            wanted.retain(|&it| !info.coverage.contains(it.into()));
            (wanted.len() < before).then(|| Font::new(Bytes::new(data.to_vec()), index))?
        });
        fonts.extend(useful.flatten());
        if wanted.is_empty() {
            break;
        }
    }
    fonts
}
