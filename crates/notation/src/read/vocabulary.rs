//! The words that have a meaning in orders and reports. All are in lower case.

use std::collections::HashSet;
use std::sync::LazyLock;

use chancery_judge::Coast;

/// Words with one meaning, separated by spaces.
#[derive(Clone, Copy)]
pub(super) struct Words {
    list: &'static str,
    /// The [`mark`] of each. Nearly every look-up fails, and this fails it at once.
    marks: u128,
}

/// One bit, chosen by a word's first letter and its length.
const fn mark(first: u8, length: usize) -> u128 {
    1 << ((first as usize * 5 + length) % 128)
}

impl Words {
    pub const fn new(list: &'static str) -> Self {
        let (bytes, mut marks, mut start, mut at) = (list.as_bytes(), 0, 0, 0);
        while at <= bytes.len() {
            if at == bytes.len() || bytes[at] == b' ' {
                marks |= mark(bytes[start], at - start);
                start = at + 1;
            }
            at += 1;
        }
        Self { list, marks }
    }

    /// Whether `word` is one slip from one of them. Their short forms allow none.
    pub fn resembles(self, word: &str) -> bool {
        let is_near = |text: &str| {
            text.len() >= 4
                && text.len().abs_diff(word.len()) <= 1
                && text.get(..1) == word.get(..1)
                && strsim::osa_distance(text, word) <= 1
        };
        word.len() >= 3 && self.list.split(' ').any(is_near)
    }

    pub fn has(self, word: &str) -> bool {
        let is_marked = |first| self.marks & mark(first, word.len()) != 0;
        word.bytes().next().is_some_and(is_marked) && self.list.split(' ').any(|part| part == word)
    }
}

pub(super) const ARMY: Words = Words::new("a army armies");
pub(super) const FLEET: Words = Words::new("f fleet fleets ship ships boat boats navy");
pub(super) const PLURAL: Words = Words::new("armies fleets ships boats");
pub(super) const UNIT: Words = Words::new("unit");
pub(super) const ARTICLE: Words = Words::new("the an my our new another");
pub(super) const AT: Words = Words::new("at in on");
pub(super) const HOLD: Words = Words::new("h hold holds holding stand stands stay stays xxx xxxx");
pub(super) const MOVE: Words = Words::new(
    "m move moves moved moving attack attacks attacking go goes going marches sails advances \
     march sail advance heads",
);
pub(super) const TO: Words = Words::new("to into");
pub(super) const FROM: Words = Words::new("from");
pub(super) const VIA: Words = Words::new("via");
pub(super) const BY: Words = Words::new("by");
pub(super) const WITH: Words = Words::new("with");
pub(super) const AND: Words = Words::new("and");
pub(super) const OR: Words = Words::new("or");
pub(super) const SUPPORT: Words =
    Words::new("s sh sup supp supt support supports supported supporting");
pub(super) const SUPPORTED_BY: Words = Words::new("sb");
pub(super) const EACH: Words = Words::new("both all each");
pub(super) const MUTUAL: Words = Words::new("ms");
pub(super) const CONVOY: Words =
    Words::new("c conv convoy convoys convoyed convoying transport transports");
pub(super) const CONVOYED_BY: Words = Words::new("cb");
pub(super) const RETREAT: Words = Words::new("r ret retreat retreats retreated");
pub(super) const DISBAND: Words = Words::new("d otb disband disbands disbanded destroy");
pub(super) const REMOVE: Words = Words::new("remove removes removed removing removal removals");
pub(super) const BUILD: Words = Words::new("b build builds built");
pub(super) const PLACE: Words = Words::new("place places placed");
pub(super) const WAIVE: Words = Words::new("waive waives waived");
pub(super) const CAN: Words = Words::new("can may");
pub(super) const OWNS: Words = Words::new("owns");
pub(super) const UNOWNED: Words = Words::new("unowned");
pub(super) const NEUTRAL: Words = Words::new("neutral neutrals");
pub(super) const HOME: Words = Words::new("home");
pub(super) const CENTERS: Words = Words::new("supply center centers centre centres sc scs");
pub(super) const ABSENT: Words = Words::new("nmr cd disorder");
pub(super) const UMPIRE: Words = Words::new("gm default");

/// Words that may join one order to the next.
pub(super) const POLITE: Words =
    Words::new("please pls plz thanks and then also so now finally move order");
/// Words that make an order in the same sentence something less than an order.
pub(super) const DOUBT: Words = Words::new(
    "if unless else otherwise not no t never instead rather except whether would could should \
     might maybe perhaps suggest suggested cancel",
);
/// Words that may stand before a colon without being a power's name.
pub(super) const LABELS: Words = Words::new(
    "order orders move moves movement retreat retreats build builds adjustment adjustments \
     removal removals remove disband disbands army armies fleet fleets unit units note notes \
     ps pps subject re results result correction revised update updated final also then else \
     dear hello hey greetings set front north south east west",
);
/// Words that show a season's name to be a deadline, not a heading.
pub(super) const DEADLINE: Words = Words::new("deadline deadlines due next");
/// Words that place a missed turn at some other time.
pub(super) const OTHER_TIME: Words =
    Words::new("last previous previously prior earlier ago once was were had after next");
/// Words that bring it up to the present, as in `NMR last turn and this`.
pub(super) const STILL: Words = Words::new("this now again still since too");
/// Words that order many units and name none.
pub(super) const EVERY: Words =
    Words::new("all every everything everyone everybody rest other others remaining");
/// Words that may stand with them, as in `all of my units will hold`.
pub(super) const FORCES: Words =
    Words::new("the my our of else unit units army armies fleet fleets pieces will to in place");
/// Words that make a deadline of a number, or of one of the `DAYS`.
pub(super) const UNTIL: Words = Words::new("by before until till");
pub(super) const DAYS: Words = Words::new(
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun \
     tomorrow tonight noon midnight",
);
/// Words after which `F12` is a game's name.
pub(super) const GAME: Words = Words::new("game board table");
/// Words so common in prose that they are never taken for an abbreviation or a player's name.
pub(super) const COMMON: Words = Words::new(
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
    lists.flat_map(|words| words.list.split(' ')).collect()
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
    let index = names.iter().position(|&it| Words::new(it).has(word))?;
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
    Ignored,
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
            "disrupted" | "unused" | "standoff" => Self::Failed,
            "ignored" => Self::Ignored,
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
