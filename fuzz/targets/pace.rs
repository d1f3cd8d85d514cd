//! Any text is refused as a pace, or reads back as it is written and gives deadlines that go forward.
#![no_main]

use chancery_desk::{Keyed, Settings, Timing};
use chancery_fuzz::NOW;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(timing) = text.parse::<Timing>() {
        assert_eq!(timing.to_string().parse(), Ok(timing));
        let settings = Settings::default()
            .with("moves", &timing.to_string())
            .unwrap();
        let deadlines = Vec::from_iter(settings.deadlines_from(NOW).take(3));
        assert!(NOW < deadlines[0] && deadlines[0] < deadlines[1] && deadlines[1] < deadlines[2]);
    }
});
