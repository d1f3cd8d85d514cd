//! A market in the powers' currencies, which spectators play beside a game.

mod documents;
mod order;

use chancery_desk::{Desk, DeskError, Name, Reader, Role, Stage};
use chancery_game::Phase;
use chancery_judge::Power;
use serde::{Deserialize, Serialize};

use self::order::Order;
pub use self::order::is_bourse_order;
use crate::{Done, RecordsError, require};

const STAKE: i64 = 1000;
/// In cents.
const OPENING_PRICE: i64 = 100;
/// Of one currency in one season.
const MOST_SOLD: i64 = 500;
/// It moves a price one cent, and at the end scores a power's centres.
const BLOCK: i64 = 100;
const MAX_TRADERS: usize = 300;

/// By the key of its power. Others are named after theirs.
const CURRENCIES: [(&str, &str); 7] = [
    ("AUSTRIA", "Crowns"),
    ("ENGLAND", "Pounds"),
    ("FRANCE", "Francs"),
    ("GERMANY", "Marks"),
    ("ITALY", "Lira"),
    ("RUSSIA", "Roubles"),
    ("TURKEY", "Piastres"),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bourse {
    /// What is left over from an order stays with its trader.
    keeps_cash: bool,
    currencies: Vec<Currency>,
    traders: Vec<Trader>,
    /// The last moves that were traded on, or had been played when it opened.
    traded: Option<Phase>,
    sessions: Vec<Session>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Currency {
    power: Power,
    name: String,
    /// It is kept while the power is out, since a correction may bring that back.
    cents: i64,
    is_worthless: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Trader {
    name: Name,
    holdings: Vec<i64>,
    cash: i64,
    /// It is secret until it is carried out.
    order: Option<Order>,
    /// Until then, even their name is secret.
    has_traded: bool,
}

/// One season's trading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Session {
    phase: Phase,
    /// Those at which it traded.
    prices: Vec<i64>,
    /// Each trader's change in each currency.
    trades: Vec<(Name, Vec<i64>)>,
}

/// No holding or price comes near it, and the product of two such does not overflow.
const MAX_SUM: u64 = 1 << 28;

impl Currency {
    fn price(&self) -> i64 {
        if self.is_worthless { 0 } else { self.cents }
    }
}

fn moves(desk: &Desk) -> impl Iterator<Item = Phase> {
    desk.reports()
        .iter()
        .filter(|report| !report.struck)
        .filter_map(|report| desk.moves_in(report))
}

impl Bourse {
    pub fn open(desk: &Desk, keeps_cash: bool) -> Done<Self> {
        let variant = desk.variant();
        require(!desk.is_over(), DeskError::Over.into())?;
        require(!variant.hides_board(), RecordsError::BlindBourse)?;
        let currency = |power| {
            let names = variant.power_names(power);
            let known = CURRENCIES.iter().find(|currency| currency.0 == names.key);
            let name = known.map_or_else(
                || format!("{} Ducats", names.adjective),
                |it| it.1.to_owned(),
            );
            Currency {
                power,
                name,
                cents: OPENING_PRICE,
                is_worthless: false,
            }
        };
        let mut bourse = Self {
            keeps_cash,
            currencies: variant.board().played_powers().map(currency).collect(),
            traders: Vec::new(),
            traded: moves(desk).last(),
            sessions: Vec::new(),
        };
        bourse.follow(desk);
        Ok(bourse)
    }

    /// Refuses one from outside that could not have run beside `desk`.
    pub fn check(&self, desk: &Desk) -> Result<(), &'static str> {
        let (variant, count) = (desk.variant(), self.currencies.len());
        let is_sane = |sums: &[i64]| sums.iter().all(|sum| sum.unsigned_abs() <= MAX_SUM);
        let fits = |sums: &[i64]| sums.len() == count && is_sane(sums);
        let is_played = |phase: Phase| {
            phase.year() <= desk.phase().year() + variant.calendar().cycle()
                && variant
                    .calendar()
                    .year(phase.year())
                    .any(|known| known == phase)
        };
        let is_sound = self
            .currencies
            .iter()
            .map(|currency| currency.power)
            .eq(variant.board().played_powers())
            && self
                .currencies
                .iter()
                .all(|currency| (1..=MAX_SUM as i64).contains(&currency.cents))
            && self.traded.is_none_or(is_played)
            && self.traders.iter().all(|trader| {
                fits(&trader.holdings)
                    && is_sane(&[trader.cash])
                    && trader.order.as_ref().is_none_or(|order| order.fits(count))
            })
            && self.sessions.iter().all(|session| {
                is_played(session.phase)
                    && fits(&session.prices)
                    && session.trades.iter().all(|(_, changes)| fits(changes))
            });
        is_sound
            .then_some(())
            .ok_or("its Bourse is not this game's")
    }

    pub fn traders(&self) -> impl Iterator<Item = &Name> {
        self.traders.iter().map(|trader| &trader.name)
    }

    fn prices(&self) -> Vec<i64> {
        self.currencies.iter().map(Currency::price).collect()
    }

    /// Files the whole order of `trader` for the next moves, in place of any other. A first order
    /// makes them a trader. Gives the receipt.
    pub fn submit(&mut self, desk: &Desk, trader: &Name, text: &str) -> Done<String> {
        require(
            !matches!(desk.stage(), Stage::Ended(_)),
            DeskError::Over.into(),
        )?;
        desk.closure().map_or(Ok(()), Err)?;
        // Where players are unnamed, a refusal would tell who is one.
        let plays = desk
            .parts(
                &desk
                    .roster()
                    .named(trader)
                    .map_or(Reader::Spectator, Reader::Player),
            )
            .iter()
            .any(|part| part.role == Role::Player && !part.secret);
        require(
            !plays || desk.is_anonymous(),
            RecordsError::Insider(trader.to_string()),
        )?;
        let known = self.traders.iter().position(|other| other.name == *trader);
        require(
            known.is_some() || self.traders.len() < MAX_TRADERS,
            RecordsError::TooMany(MAX_TRADERS, "traders"),
        )?;
        let newcomer = || Trader {
            name: trader.clone(),
            holdings: vec![STAKE; self.currencies.len()],
            cash: 0,
            order: None,
            has_traded: false,
        };
        let mut trader = known.map_or_else(newcomer, |it| self.traders[it].clone());
        trader.order = Some(Order::read(text, self, desk.variant(), &trader.holdings)?);
        let name = trader.name.clone();
        match known {
            Some(place) => self.traders[place] = trader,
            None => self.traders.push(trader),
        }
        Ok(self.receipt(&name).unwrap_or_default())
    }

    /// Trades if the game has had moves since it last did, and says whether it has.
    pub fn follow(&mut self, desk: &Desk) -> bool {
        let fresh = moves(desk).last().filter(|&it| Some(it) > self.traded);
        if let Some(phase) = fresh {
            self.trade(phase);
        }
        for currency in &mut self.currencies {
            let counts = desk.center_counts(&Reader::Spectator, currency.power);
            currency.is_worthless = counts.values().last() == Some(&0);
        }
        fresh.is_some()
    }

    fn trade(&mut self, phase: Phase) {
        let (prices, mut trades) = (self.prices(), Vec::new());
        for trader in &mut self.traders {
            let Some(order) = trader.order.take() else {
                continue;
            };
            let (changes, left) = order.carry_out(&prices, &trader.holdings, trader.cash);
            trader
                .holdings
                .iter_mut()
                .zip(&changes)
                .for_each(|it| *it.0 += it.1);
            (trader.cash, trader.has_traded) = (if self.keeps_cash { left } else { 0 }, true);
            trades.push((trader.name.clone(), changes));
        }
        for (index, currency) in self.currencies.iter_mut().enumerate() {
            let net: i64 = trades.iter().map(|trade| trade.1[index]).sum();
            currency.cents = (currency.cents + net / BLOCK).max(1);
        }
        self.traded = Some(phase);
        self.sessions.push(Session {
            phase,
            prices,
            trades,
        });
    }
}
