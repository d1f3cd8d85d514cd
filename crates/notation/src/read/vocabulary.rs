//! The words that have a meaning in orders and reports. All are in lower case.

use std::collections::HashSet;
use std::sync::LazyLock;

use chancery_judge::Coast;

/// Words with one meaning, separated by spaces.
#[derive(Clone, Copy)]
pub(super) struct Words(&'static str);

impl Words {
    pub fn has(self, word: &str) -> bool {
        self.0.split_ascii_whitespace().any(|it| it == word)
    }
}

pub(super) const ARMY: Words = Words("a army armies");
pub(super) const FLEET: Words = Words("f fleet fleets");
pub(super) const UNIT: Words = Words("unit");
pub(super) const ARTICLE: Words = Words("the an my our");
pub(super) const AT: Words = Words("at in on");
pub(super) const HOLD: Words = Words("h hold holds holding stand stands stay stays xxx xxxx");
pub(super) const MOVE: Words = Words(
    "m move moves moved moving attack attacks attacking go goes going marches sails advances",
);
pub(super) const TO: Words = Words("to into");
pub(super) const FROM: Words = Words("from");
pub(super) const VIA: Words = Words("via");
pub(super) const BY: Words = Words("by");
pub(super) const WITH: Words = Words("with");
pub(super) const AND: Words = Words("and");
pub(super) const OR: Words = Words("or");
pub(super) const SUPPORT: Words = Words("s sup supp supt support supports supported supporting");
pub(super) const SUPPORTED_BY: Words = Words("sb");
pub(super) const EACH: Words = Words("both all each");
pub(super) const MUTUAL: Words = Words("ms");
pub(super) const CONVOY: Words =
    Words("c conv convoy convoys convoyed convoying transport transports");
pub(super) const CONVOYED_BY: Words = Words("cb");
pub(super) const RETREAT: Words = Words("r ret retreat retreats retreated");
pub(super) const DISBAND: Words = Words("d otb disband disbands disbanded destroy");
pub(super) const REMOVE: Words = Words("remove removes removed removing removal removals");
pub(super) const BUILD: Words = Words("b build builds built");
pub(super) const WAIVE: Words = Words("waive waives waived");
pub(super) const CAN: Words = Words("can may");
pub(super) const OWNS: Words = Words("owns");
pub(super) const UNOWNED: Words = Words("unowned");
pub(super) const NEUTRAL: Words = Words("neutral neutrals");
pub(super) const HOME: Words = Words("home");
pub(super) const CENTERS: Words = Words("supply center centers centre centres sc scs");
pub(super) const ABSENT: Words = Words("nmr cd disorder");
pub(super) const UMPIRE: Words = Words("gm default");

/// Words that may stand beside an order without changing it.
pub(super) const POLITE: Words = Words("please thanks and then also so now finally move order");
/// Words that make an order in the same sentence something less than an order.
pub(super) const DOUBT: Words = Words(
    "if unless else otherwise not no t never instead rather except whether would could should \
     might maybe perhaps suggest suggested cancel",
);
/// Words that may stand before a colon without being a power's name.
pub(super) const LABELS: Words = Words(
    "order orders move moves movement retreat retreats build builds adjustment adjustments \
     removal removals remove disband disbands army armies fleet fleets unit units note notes \
     ps pps subject re results result correction revised update updated final also then else \
     dear hello hey greetings set front north south east west",
);
/// Words that show a season's name to be a deadline, not a heading.
pub(super) const DEADLINE: Words = Words("deadline deadlines due next");
/// Words after which a season's name is part of a sentence.
pub(super) const WHEN: Words =
    Words("in by until till after before since during last from this about");
/// Words with which a writer takes back what was just written.
pub(super) const CORRECTION: Words =
    Words("no nope sorry oops wait actually rather mean meant make change correction er erm um");
/// Words that take an order back even if nothing is put in its place.
pub(super) const RETRACTION: Words = Words("scratch scrap cancel ignore disregard forget");
/// Words that may stand between a correction and what it puts right.
pub(super) const FILLER: Words = Words("i that it this to or oh better");
/// Words that place a missed turn at some other time.
pub(super) const OTHER_TIME: Words =
    Words("last previous previously prior earlier ago once was were had after next");
/// Words that bring it up to the present, as in `NMR last turn and this`.
pub(super) const STILL: Words = Words("this now again still since too");
/// Words that order many units and name none.
pub(super) const EVERY: Words =
    Words("all every everything everyone everybody rest other others remaining");
/// Words that may stand with them, as in `all of my units will hold`.
pub(super) const FORCES: Words =
    Words("the my our of else unit units army armies fleet fleets pieces will to in place");
/// Words that make a deadline of a number, or of one of the `DAYS`.
pub(super) const UNTIL: Words = Words("by before until till");
pub(super) const DAYS: Words = Words(
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun \
     tomorrow tonight noon midnight",
);
/// Words after which `F12` is a game's name.
pub(super) const GAME: Words = Words("game board table");
/// Words so common in prose that they are never taken for an abbreviation or a player's name.
pub(super) const COMMON: Words = Words(
    "i me we us he she it its you your they them his her their is am are was were be been has \
     have had do does did will shall must of for as but that this these there here what who when \
     get gets wants needs looks seems takes took up out off all any one too very just \
     hi oh ok",
);

static RESERVED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let grammar = [
        ARMY, FLEET, UNIT, ARTICLE, AT, TO, FROM, VIA, BY, WITH, AND, OR, CAN,
    ];
    let verbs = [
        HOLD,
        MOVE,
        SUPPORT,
        SUPPORTED_BY,
        MUTUAL,
        CONVOY,
        CONVOYED_BY,
        RETREAT,
    ];
    let others = [
        DISBAND, REMOVE, BUILD, WAIVE, OWNS, HOME, ABSENT, POLITE, DOUBT, COMMON,
    ];
    let lists = grammar.into_iter().chain(verbs).chain(others);
    lists.flat_map(|it| it.0.split_ascii_whitespace()).collect()
});

/// Whether `word` has a meaning of its own, so that it does not abbreviate a name.
pub(crate) fn is_reserved(word: &str) -> bool {
    RESERVED.contains(word) || Mark::in_words(word).is_some()
}

/// The coast that `word` names by itself, as `sc` does.
pub(super) fn coast_code(word: &str) -> Option<Coast> {
    let index = ["nc", "ec", "sc", "wc"].iter().position(|&it| it == word)?;
    Some(Coast::ALL[index])
}

/// The coast that `word` names when `coast` follows it.
pub(super) fn coast_direction(word: &str) -> Option<Coast> {
    let names = [
        "north n northern",
        "east e eastern",
        "south s southern",
        "west w western",
    ];
    let index = names.iter().position(|&it| Words(it).has(word))?;
    Some(Coast::ALL[index])
}

pub(super) fn number_word(word: &str) -> Option<u32> {
    let names = "none one two three four five six seven eight nine ten eleven twelve".split(' ');
    names.zip(0..).find(|it| it.0 == word).map(|it| it.1)
}

/// A result or a note that a report prints beside an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Succeeded,
    Failed,
    Cut,
    Void,
    Illegal,
    NoSuchUnit,
    Dislodged,
    Destroyed,
    Unordered,
    Unclear,
    /// `/r/`: dislodged, or, before a name, retreats there.
    R,
    /// `/d/`: destroyed, or, before names, may retreat to those.
    D,
    /// `*B*`
    Built,
    /// `*R*`
    Removed,
}

impl Mark {
    pub fn between_slashes(letters: &str) -> Option<Self> {
        match letters {
            "r" => Some(Self::R),
            "d" => Some(Self::D),
            "a" | "d+a" | "d&a" => Some(Self::Destroyed),
            "u" => Some(Self::Unordered),
            "cd" => Some(Self::Failed),
            "nso" | "otm" | "nsu" | "nsp" | "imp" => Self::in_words(letters),
            _ => None,
        }
    }

    pub fn in_words(word: &str) -> Option<Self> {
        Some(match word {
            "succeeds" | "succeeded" | "success" => Self::Succeeded,
            "fail" | "fails" | "failed" | "bounce" | "bounces" | "bounced" => Self::Failed,
            "disrupted" | "unused" | "ignored" => Self::Failed,
            "cut" => Self::Cut,
            "void" | "nso" | "otm" => Self::Void,
            "illegal" | "imp" | "impossible" | "invalid" => Self::Illegal,
            "nsu" | "nsp" => Self::NoSuchUnit,
            "dislodged" => Self::Dislodged,
            "destroyed" | "annihilated" => Self::Destroyed,
            "unordered" => Self::Unordered,
            "unclear" => Self::Unclear,
            _ => return None,
        })
    }

    /// Marks of several words.
    pub const PHRASES: [(&str, Self); 8] = [
        ("no order processed", Self::Unordered),
        ("no order", Self::Unordered),
        ("no convoy", Self::Failed),
        ("no such unit", Self::NoSuchUnit),
        ("not so ordered", Self::Void),
        ("with no valid retreats was destroyed", Self::Destroyed),
        ("has no retreat and is destroyed", Self::Destroyed),
        ("was destroyed", Self::Destroyed),
    ];
}
