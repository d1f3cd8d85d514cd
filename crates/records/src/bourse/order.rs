//! A trader's order for one season.

use chancery_desk::DeskError;
use chancery_game::Variant;
use serde::{Deserialize, Serialize};

use super::{Bourse, MAX_SUM, MOST_SOLD};
use crate::sheet::folded;
use crate::{Done, RecordsError, require};

const MAX_ORDER: usize = 4 << 10;
/// Words that may stand in an order, and add nothing.
const FILLERS: [&str; 12] = [
    "and", "then", "of", "with", "the", "as", "many", "much", "i", "can", "possible", "please",
];

/// Currencies go by their places in the Bourse.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Order {
    sales: Vec<(usize, i64)>,
    /// In order of preference. With no amount, it is as many as the money buys.
    purchases: Vec<(usize, Option<i64>)>,
}

impl Order {
    /// Whether it could have been read in a Bourse of `count` currencies.
    pub(super) fn fits(&self, count: usize) -> bool {
        let sales = self
            .sales
            .iter()
            .map(|&(currency, amount)| (currency, Some(amount)));
        sales
            .chain(self.purchases.iter().copied())
            .all(|(currency, amount)| {
                currency < count
                    && amount.is_none_or(|amount| (0..=MAX_SUM as i64).contains(&amount))
            })
    }
}

/// Whether a line of a message is meant for the Bourse.
pub fn is_bourse_order(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_verb = |word: &str| ["buy", "sell"].contains(&folded(word).as_str());
    match words[..] {
        [verb, _] => is_verb(verb),
        // A sentence may begin with either word.
        [verb, next, ..] => {
            is_verb(verb) && (verb == verb.to_uppercase() || next.starts_with(char::is_numeric))
        }
        _ => false,
    }
}

impl Bourse {
    fn currency_named(&self, word: &str, variant: &Variant) -> Option<usize> {
        let word = match word {
            "lire" => "lira",
            "rubles" | "ruble" => "roubles",
            "piasters" | "piaster" => "piastres",
            word => word,
        };
        self.currencies.iter().position(|currency| {
            let (name, power) = (folded(&currency.name), variant.power_names(currency.power));
            name.trim_end_matches('s') == word.trim_end_matches('s')
                || [&power.name, &power.adjective]
                    .map(|text| folded(text))
                    .contains(&word.to_owned())
        })
    }
}

/// What has been read of one order.
struct Reading<'a> {
    order: Order,
    bourse: &'a Bourse,
    holdings: &'a [i64],
    is_selling: Option<bool>,
    amount: Option<i64>,
    /// So that `German Marks` is read once.
    just_named: Option<usize>,
}

impl Reading<'_> {
    fn word(&mut self, text: &str, variant: &Variant) -> Result<(), String> {
        let (word, just_named) = (folded(text), self.just_named.take());
        let is_amount = text.chars().all(|letter| letter.is_ascii_digit());
        match word.as_str() {
            "buy" | "sell" if self.amount.is_none() => self.is_selling = Some(word == "sell"),
            "hold" | "nothing" | "rest" | "remainder" | "max" | "ducats" | "" => {}
            _ if FILLERS.contains(&word.as_str()) => {}
            _ if is_amount && self.amount.is_none() => {
                self.amount = Some(
                    word.parse()
                        .ok()
                        .filter(|&it| it < 1 << 40)
                        .ok_or("that is too many")?,
                );
            }
            _ => {
                let currency = self.bourse.currency_named(&word, variant);
                self.just_named =
                    Some(currency.ok_or_else(|| format!("`{text}` is not a currency"))?);
                currency
                    .filter(|_| currency != just_named)
                    .map_or(Ok(()), |it| self.add(it))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, currency: usize) -> Result<(), String> {
        let (Order { sales, purchases }, known) =
            (&mut self.order, &self.bourse.currencies[currency]);
        let (name, held) = (&known.name, self.holdings[currency]);
        let is_named = sales.iter().any(|sale| sale.0 == currency)
            || purchases.iter().any(|purchase| purchase.0 == currency);
        match (self.is_selling, self.amount.take()) {
            _ if known.is_worthless => return Err(format!("{name} are worthless")),
            _ if is_named => return Err(format!("the order names {name} twice")),
            (None, _) => return Err("begin with `buy` or `sell`".to_owned()),
            (Some(true), None) => return Err(format!("say how many {name} to sell")),
            (Some(true), Some(amount)) if amount > MOST_SOLD => {
                return Err(format!(
                    "at most {MOST_SOLD} {name} may be sold in a season"
                ));
            }
            (Some(true), Some(amount)) if amount > held => {
                return Err(format!("there are only {held} {name} to sell"));
            }
            (Some(true), Some(amount)) => sales.push((currency, amount)),
            (Some(false), amount) => purchases.push((currency, amount)),
        }
        Ok(())
    }
}

/// `1,000` is one number, and a comma between words is none.
fn words(line: &str) -> Vec<String> {
    let word = |text: &str| match text.split_once(',') {
        Some((thousands, rest)) if thousands.parse::<u16>().is_ok() && rest.len() >= 3 => {
            text.replace(',', "")
        }
        _ => text.replace([',', ';', ':'], " "),
    };
    let spaced = Vec::from_iter(line.split_whitespace().map(word)).join(" ");
    spaced
        .split_whitespace()
        .map(|word| word.trim_end_matches('.').to_owned())
        .collect()
}

impl Order {
    /// `Sell 500 Marks. Buy 200 Lira and Crowns with the rest.` `Hold` is an order to do nothing.
    pub fn read(text: &str, bourse: &Bourse, variant: &Variant, holdings: &[i64]) -> Done<Self> {
        require(
            text.len() <= MAX_ORDER,
            DeskError::TooLong(MAX_ORDER >> 10).into(),
        )?;
        require(!text.trim().is_empty(), DeskError::Empty.into())?;
        let order = Self::default();
        let mut reading = Reading {
            order,
            bourse,
            holdings,
            is_selling: None,
            amount: None,
            just_named: None,
        };
        for (number, line) in (1..).zip(text.lines()) {
            let read = words(line)
                .iter()
                .try_for_each(|word| reading.word(word, variant));
            let dangling = reading
                .amount
                .map(|amount| format!("say what {amount} is of, as in `Sell {amount} Marks`"));
            read.and(dangling.map_or(Ok(()), Err))
                .map_err(|error| RecordsError::BadLine(number, error))?;
            reading.just_named = None;
        }
        Ok(reading.order)
    }

    /// Gives the change in each holding, and the cents that are left.
    pub fn carry_out(&self, prices: &[i64], holdings: &[i64], mut cents: i64) -> (Vec<i64>, i64) {
        let mut changes = vec![0; prices.len()];
        for &(currency, amount) in self.sales.iter().filter(|sale| prices[sale.0] > 0) {
            changes[currency] = -amount.min(holdings[currency]);
            cents -= changes[currency] * prices[currency];
        }
        for &(currency, amount) in self
            .purchases
            .iter()
            .filter(|purchase| prices[purchase.0] > 0)
        {
            changes[currency] = (cents / prices[currency]).min(amount.unwrap_or(i64::MAX));
            cents -= changes[currency] * prices[currency];
        }
        (changes, cents)
    }
}
