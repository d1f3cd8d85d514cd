//! An entry for the ledger, as the editor words it.

use chancery_desk::Name;
use jiff::civil::Date;

use super::{Books, Entry, Transaction};
use crate::{Done, Money, Zine, ZineError, require};

/// Each kind of posting, with what it means.
pub const POSTINGS: [(&str, &str); 9] = [
    ("payment", "Money has come in"),
    ("subscription", "So many issues, for so much"),
    ("extension", "Free issues, as for an article"),
    ("fee", "A game fee is charged"),
    ("deposit", "An NMR deposit is taken"),
    ("return", "A deposit is returned"),
    ("forfeit", "A deposit is forfeited"),
    ("refund", "Money is paid back"),
    ("adjustment", "A mistake is put right, up or down"),
];

#[derive(Clone, Debug, Default)]
pub struct Posting {
    /// One of [`POSTINGS`].
    pub kind: String,
    /// The zine's own price, fee or deposit, if absent.
    pub amount: Option<Money>,
    pub issues: Option<u32>,
    pub game: Option<String>,
    /// The money for this charge has come with it.
    pub is_paid: bool,
    pub note: Option<String>,
}

impl Posting {
    fn transaction(&self, person: &Name, books: &Books, zine: &Zine) -> Done<Transaction> {
        let lack = |what| ZineError::Lacking(self.kind.clone(), what);
        let amount = |usual: Option<Money>| self.amount.or(usual).ok_or(lack("an amount"));
        let issues = || self.issues.ok_or(lack("a number of issues"));
        let game = || self.game.as_deref().ok_or(lack("a game"));
        let charge = |which: usize| {
            let listing = zine.listed(game()?)?;
            Done::Ok((
                listing.game.clone(),
                amount(listing.charges(zine.settings())[which])?,
            ))
        };
        let takes_issues = ["payment", "subscription", "extension"].contains(&self.kind.as_str());
        require(
            takes_issues || self.issues.is_none(),
            ZineError::StrayIssues(self.kind.clone()),
        )?;
        Ok(match self.kind.as_str() {
            "payment" if self.issues.is_some() => {
                let subscription = Self {
                    kind: "subscription".to_owned(),
                    ..self.clone()
                };
                subscription.transaction(person, books, zine)?
            }
            "payment" => Transaction::Payment {
                amount: amount(None)?,
            },
            "refund" => Transaction::Refund {
                amount: amount(None)?,
            },
            "adjustment" => Transaction::Adjustment {
                amount: amount(None)?,
            },
            "extension" => Transaction::Extension { issues: issues()? },
            "subscription" => {
                let (issues, price) = (issues()?, zine.settings().price);
                let amount = amount(price.and_then(|sum| sum.times(issues)))?;
                Transaction::Subscription { issues, amount }
            }
            "fee" => charge(0).map(|(game, amount)| Transaction::GameFee { game, amount })?,
            "deposit" => charge(1).map(|(game, amount)| Transaction::Deposit { game, amount })?,
            "return" => books.statement(person).settle(person, game()?, true)?,
            "forfeit" => books.statement(person).settle(person, game()?, false)?,
            _ => return Err(lack("another name, such as `payment`")),
        })
    }
}

impl Books {
    pub fn post(&mut self, person: &Name, posting: &Posting, zine: &Zine, date: Date) -> Done {
        let transaction = posting.transaction(person, self, zine)?;
        self.check(person, &transaction)?;
        let amount = -transaction.change();
        let is_charge = ["subscription", "fee", "deposit"].contains(&posting.kind.as_str());
        let is_paid = (posting.is_paid && is_charge)
            || (posting.kind == "payment" && posting.issues.is_some());
        let entry = |transaction| Entry::new(date, person, transaction, posting.note.clone());
        if is_paid {
            self.enter(
                Entry {
                    pays_next: true,
                    ..entry(Transaction::Payment { amount })
                },
                zine.number(),
            )?;
        }
        self.enter(entry(transaction), zine.number())
    }
}
