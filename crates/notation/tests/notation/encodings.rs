//! A file reads the same however it was saved.

use chancery_notation::decode;

use crate::forms::{spring, understood};

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "Spring 1901\nFrance (Zoë): A Par – Bur\nA Mar\u{a0}H\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let files: [Vec<u8>; 6] = [
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes, &marked),
        utf16(u16::to_be_bytes, &marked),
        b"Spring 1901\nFrance (Zo\xeb): A Par \x96 Bur\nA Mar\xa0H\n\x1a".to_vec(),
    ];
    for file in files {
        assert_eq!(decode(&file).unwrap(), text);
    }
    let unmarked: Vec<u8> = utf16(u16::to_le_bytes, text);
    assert!(
        decode(&unmarked)
            .unwrap_err()
            .to_string()
            .contains("UTF-16")
    );
    assert_eq!(understood(&spring(), text), "A Par - Bur; A Mar H");
}
