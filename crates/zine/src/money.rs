//! Sums of money, kept exactly.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most digits before the decimal point. A ledger of such sums cannot overflow.
const MAX_DIGITS: usize = 9;

/// A whole number of hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Money(i64);

impl Money {
    pub const ZERO: Self = Self(0);

    pub const fn cents(cents: i64) -> Self {
        Self(cents)
    }

    /// Nothing, if it would be too large to be written.
    pub fn times(self, count: u32) -> Option<Self> {
        let product = Self(self.0.checked_mul(count.into())?);
        product.to_string().parse().ok()
    }

    /// `£2.50`, or `2.50 kr`.
    pub fn words(self, currency: &str) -> String {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, Self(self.0.abs()));
        match currency.ends_with(char::is_alphabetic) {
            true => format!("{sign}{size} {currency}"),
            false => format!("{sign}{currency}{size}"),
        }
    }
}

/// The digits of `whole`, which may be grouped in thousands.
fn ungrouped(whole: &str) -> Option<String> {
    let groups: Vec<_> = whole
        .split(|letter: char| !letter.is_ascii_digit())
        .collect();
    let is_mark =
        |letter: char| letter.is_ascii_digit() || letter.is_whitespace() || ".,'’".contains(letter);
    let in_threes =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|text| text.len() == 3);
    (whole.chars().all(is_mark) && (groups.len() == 1 || in_threes)).then(|| groups.concat())
}

impl FromStr for Money {
    type Err = String;

    /// Takes a decimal point or comma, and a currency on either side.
    fn from_str(text: &str) -> Result<Self, String> {
        let refusal = || format!("`{text}` is not a sum of money; write it like 12.50");
        let is_scientific = text.contains(['e', 'E']) && text.contains(['+', '-']);
        if let Some(number) = text
            .parse::<f64>()
            .ok()
            .filter(|it| is_scientific && it.is_finite())
        {
            return number.to_string().parse().map_err(|_| refusal());
        }
        let is_digit = |letter: char| letter.is_ascii_digit();
        let (first, last) = text
            .find(is_digit)
            .zip(text.rfind(is_digit))
            .ok_or_else(refusal)?;
        let (before, after) = (&text[..first], &text[last + 1..]);
        // In `£.50` the point is a decimal one, and in `Fr.50` it is not.
        let bare_fraction = before.strip_suffix(['.', ',']);
        let bare_fraction =
            bare_fraction.filter(|bare_fraction| !bare_fraction.ends_with(char::is_alphabetic));
        let number = &text[bare_fraction.map_or(first, str::len)..=last];
        let is_repeated = |mark: char| number.matches(mark).count() > 1;
        let (whole, fraction) = match number.rsplit_once(['.', ',']) {
            Some(_) if number.rfind(is_repeated) == number.rfind(['.', ',']) => (number, ""),
            Some(parts) => parts,
            None => (number, ""),
        };
        let whole = ungrouped(whole).filter(|text| text.len() <= MAX_DIGITS);
        let (whole, letters) = (whole.ok_or_else(refusal)?, [before, after].concat());
        let is_cents = matches!(after.trim(), "p" | "c" | "¢");
        let is_currency = letters.matches(char::is_alphabetic).count() <= 3
            && !letters.contains(['#', '%', '?', '<', '>', '~']);
        if !is_currency || !fraction.chars().all(is_digit) {
            return Err(refusal());
        } else if fraction.len() > 2 || (is_cents && !fraction.is_empty()) {
            return Err(format!(
                "`{text}` could mean two sums; write it like 1250.00"
            ));
        }
        let cents: i64 = format!("{whole}{fraction:0<2}")
            .parse()
            .map_err(|_| refusal())?;
        let cents = if is_cents { cents / 100 } else { cents };
        let is_negative = before.contains(['-', '−', '–', '(']) || after.starts_with('-');
        Ok(Self(if is_negative { -cents } else { cents }))
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        f.pad(&format!("{sign}{}.{:02}", size / 100, size % 100))
    }
}

impl TryFrom<String> for Money {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Money> for String {
    fn from(money: Money) -> Self {
        money.to_string()
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_read_as_each_country_writes_them() {
        for (text, cents) in [
            ("12", 1200),
            ("12.5", 1250),
            ("12,50 €", 1250),
            ("£.50", 50),
            ("Fr.50", 5000),
            ("40p", 40),
            ("$1,234.50", 123_450),
            ("1.234,50", 123_450),
            ("1\u{a0}234,50 kr", 123_450),
            ("1'234.05", 123_405),
            ("1.234.567", 123_456_700),
            ("12,-", 1200),
            ("1.25E+01", 1250),
            ("-£0.07", -7),
            ("(3.00)", -300),
            ("−3,1", -310),
            ("3.00-", -300),
        ] {
            assert_eq!(text.parse(), Ok(Money(cents)), "{text}");
            assert_eq!(Money(cents).to_string().parse(), Ok(Money(cents)));
        }
    }

    #[test]
    fn a_doubtful_sum_is_refused() {
        let doubtful = [
            "",
            "free",
            "1,234",
            "1.2.3",
            "12 50",
            "1e5",
            "owes 3",
            "2027-01-08",
        ];
        for text in doubtful
            .into_iter()
            .chain(["#DIV/0!", "5%", "1234567890", "1.5p", "1,2.50"])
        {
            assert!(text.parse::<Money>().is_err(), "{text}");
        }
    }
}
