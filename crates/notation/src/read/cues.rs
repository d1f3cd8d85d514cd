//! The words with which people say what they think of an order. All are in lower case.

use super::vocabulary::Words;

/// Words that lead into an order and change nothing. Any others before one leave it in doubt.
pub(super) const ORDERING: Words = Words::new(
    "please pls plz kindly thanks and then also plus so now finally lastly first firstly second \
     secondly third meanwhile while whilst again still just simply obviously definitely naturally \
     i we ll d m re ve s will shall am are is be want wish like to let lets us go going with play \
     playing do doing try have send submit submitting order orders ordering move moves moving \
     take need must decided choose my our the a an this these it that here for on as follows following \
     turn season time round set of ok okay right well alright yes hi hello hey gm usual agreed \
     promised planned ps pps",
);
/// Words that put one order in the place of another.
pub(super) const AMENDING: Words = Words::new(
    "sorry oops whoops wait actually correction corrected edit edited update updated revised \
     revision amendment amended change changed changes changing switch final new er erm um hmm \
     hm oh ah typo fix fixed replacement reflection thought thoughts mind",
);
/// Those that also take back the order just before.
pub(super) const UNDOING: Words = Words::new("no nope mean meant make rather instead");
/// Words that say that an order is one more, and corrects nothing.
pub(super) const ADDING: Words = Words::new("also forgot plus too add");
/// Words that take an order back.
pub(super) const RETRACTING: Words = Words::new(
    "scratch scrap cancel cancelled canceled ignore disregard forget withdraw withdrawn retract \
     rescind revoke delete strike undo nevermind nvm kidding joking joke jk wrong mistake",
);
/// What such a word may point at.
pub(super) const POINTING: Words = Words::new(
    "that this it these those them the my above last one line order orders move moves all \
     everything of about please just only was is s a bit",
);
pub(super) const DENYING: Words = Words::new("not t never dont wont cannot except");
/// Words after which an order is the one that gives way.
pub(super) const REPLACING: Words =
    Words::new("replaces replacing supersedes superseding overrides cancels");
pub(super) const CONDITIONAL: Words = Words::new(
    "if unless provided providing assuming depending depends otherwise else whether either until",
);
pub(super) const HEDGING: Words = Words::new(
    "maybe perhaps possibly probably or option options alternative alternatives alternatively \
     tentative tentatively undecided unsure backup fallback idea ideas considering considered tbd",
);
/// Words that give an order to somebody else, or to a story.
pub(super) const REPORTING: Words = Words::new(
    "told tell tells telling said says saying wrote writes asked asks wants suggests suggested \
     suggestion proposes proposed proposal expect expects expected predict prediction thinks \
     claimed claims pretend pretended pretending example quote",
);
/// Words that put an order in the past.
pub(super) const PAST: Words = Words::new(
    "old older previous previously earlier original originally former formerly was were had \
     played ordered reference obsolete superseded outdated rejected discarded",
);
/// Words that put one off.
pub(super) const LATER: Words = Words::new("next later afterwards future eventually soon ahead");
pub(super) const TURN: Words =
    Words::new("turn season year time round phase week spring fall autumn winter summer");
/// Words that show an order before them to be the subject of a sentence.
pub(super) const AUXILIARY: Words = Words::new(
    "is isn was wasn were would wouldn could should might may seems seemed looks looked sounds \
     has had did didn",
);
/// Words with which a space is put forward: `better try Pic`.
pub(super) const CHOOSING: Words = Words::new(
    "better best prefer preferably pick use take say read think guess into would should could \
     wiser safer really even after all",
);
/// Words for what heads a piece of press or a letter.
pub(super) const PRESS: Words = Words::new("press broadcast letter message msg dateline diary");
pub(super) const SEASON: Words = Words::new("spring fall autumn");
