//! The tables of a variant file that bring in money, and travel between levels.

use chancery_judge::{Power, Space};
use toml::Spanned;

use crate::mechanics::{MarketRules, ParatimeRules, PurseRules};
use crate::variant::Variant;
use crate::variant::file::VariantFile;
use crate::variant::mistakes::Mistakes;

/// What a variant does with money.
#[derive(Clone, Debug, Default)]
pub struct Economy {
    pub purse: Option<PurseRules>,
    pub market: Option<MarketRules>,
    pub paratime: Option<ParatimeRules>,
    /// Each power's credits at the start. Empty if there is no purse.
    pub opening: Vec<i64>,
    pub countries: Vec<Country>,
}

/// A nation's home centres, and the provinces between them.
#[derive(Clone, Debug)]
pub struct Country {
    pub power: Power,
    pub spaces: Vec<Space>,
}

pub(crate) fn read(variant: &Variant, file: &VariantFile, mistakes: &mut Mistakes) -> Economy {
    if let Some(market) = file.market.as_ref().filter(|_| file.purse.is_none()) {
        mistakes.add(market, "`[market]` needs `[purse]`");
    }
    let tables = [
        file.purse.as_ref().map(Spanned::span),
        file.paratime.as_ref().map(Spanned::span),
    ];
    if let Some(span) = tables.into_iter().flatten().find(|_| variant.hides_board()) {
        let message = "accounts and travels are public, so the board cannot be `blind`";
        mistakes.add(&Spanned::new(span, ()), message);
    }
    if let Some(paratime) = &file.paratime {
        if !variant.has_levels() {
            mistakes.add(paratime, "`[paratime]` needs `[levels]`");
        }
        let mut faces = paratime.get_ref().escapes.iter().flatten();
        if faces.any(|face| !(1..=6).contains(face)) {
            mistakes.add(paratime, "`escapes` lists faces of a die, from 1 to 6");
        }
    }
    let purse = file.purse.clone().map(Spanned::into_inner);
    let powers = variant.board().powers();
    let start = purse
        .iter()
        .flat_map(|rules| powers.clone().map(|_| rules.start));
    let mut opening: Vec<_> = start.map(i64::from).collect();
    for (name, &credits) in purse.iter().flat_map(|rules| &rules.seats) {
        if let Some(power) = mistakes.check(name, variant.power_named(name.get_ref())) {
            opening[power.index()] = credits.into();
        }
    }
    let mut countries = Vec::new();
    if purse.is_some() || file.paratime.is_some() {
        for (power, entry) in powers.zip(file.powers.values()) {
            for codes in entry.countries() {
                let found = codes.iter();
                let found =
                    found.filter_map(|it| mistakes.check(it, variant.location(it.get_ref())));
                let spaces = found.map(|location| location.space).collect();
                countries.push(Country { power, spaces });
            }
        }
    }
    Economy {
        purse,
        market: file.market.clone().map(Spanned::into_inner),
        paratime: file.paratime.clone().map(Spanned::into_inner),
        opening,
        countries,
    }
}
