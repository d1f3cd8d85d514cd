//! Boardman and Miller numbers.

use chancery_records::{Block, Kind, Number};

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

#[test]
fn lower_case_tells_the_two_kinds_apart() {
    assert_eq!(
        (number("1980AY").kind(), number("1980AY").to_string()),
        (Kind::Boardman, "1980AY".to_owned())
    );
    for text in ["1969Hcd", "1983Hcb19", "1985Zrb32/07"] {
        assert_eq!(
            (number(text).kind(), number(text).to_string()),
            (Kind::Miller, text.to_owned())
        );
    }
    assert_eq!(number("1969Hcd").slot(), number("1969Hab").slot());
    assert_ne!(number("1969Hcd").slot(), number("1969H").slot());
    for text in [
        "1980", "80AY", "1980ay", "1980AY1", "1980ABCD", "1969HcD", "MD-1", "198€AY",
    ] {
        assert!(text.parse::<Number>().is_err(), "{text}");
    }
}

#[test]
fn letters_count_as_a_spreadsheet_does() {
    let all = |block: &str, kind, code| {
        Vec::from_iter(
            Block::new(block, kind, Some(1980))
                .unwrap()
                .numbers(1980, code)
                .map(String::from),
        )
    };
    assert_eq!(
        all("Y-AB", Kind::Boardman, None),
        ["1980Y", "1980Z", "1980AA", "1980AB"]
    );
    assert_eq!(
        all("az–ba", Kind::Miller, Some("cd")),
        ["1980AZcd", "1980BAcd"]
    );
    assert_eq!(all("KA-LZ", Kind::Boardman, None).len(), 52);
    assert_eq!(all("KA-LZ", Kind::Boardman, Some("cd")), [""; 0]);
    assert!(number("1980Z") < number("1980AA"));
    assert!(Block::new("LZ-KA", Kind::Boardman, None).is_err());
}
