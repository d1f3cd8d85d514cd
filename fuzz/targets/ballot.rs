//! Any text is refused as a ballot, or is counted.
#![no_main]

use chancery_desk::Zone;
use chancery_fuzz::NOW;
use chancery_records::{People, Poll, PollKind, Voter};
use jiff::Timestamp;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (people, voter) = (People::default(), Voter::InPerson("Ann"));
    for (kind, _) in PollKind::NAMES {
        let kind = PollKind::named(kind, None).unwrap();
        let mut poll = Poll::new("Poll", kind, &[], Timestamp::MAX, Zone::UTC, NOW).unwrap();
        if poll.vote(voter, text, &people, NOW).is_ok() {
            assert!(!poll.ballot_of(voter, &people).unwrap().is_empty());
            poll.close(NOW);
            poll.document(&people, NOW);
        }
    }
});
