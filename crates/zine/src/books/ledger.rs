//! Each reader's money.
//!
//! Every entry moves one sum between two of four places: outside, the reader's balance, their
//! deposits, and the zine's earnings.

use std::collections::BTreeMap;

use chancery_desk::{Name, one_line};
use chancery_document::count;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Books, Code, Reason};
use crate::settings::MAX_NUMBER;
use crate::{Done, Money, ZineError, require};

const MAX_ISSUES: u32 = 999;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub date: Date,
    pub person: Name,
    #[serde(flatten)]
    pub transaction: Transaction,
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_reversed: bool,
    /// It is a payment that came with the charge after it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) pays_next: bool,
    /// Its reader's code before it, if it changed that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) old_code: Option<Code>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Transaction {
    Payment {
        amount: Money,
    },
    Refund {
        amount: Money,
    },
    /// A balance brought in from elsewhere, or a mistake put right. It may be less than nothing.
    Adjustment {
        amount: Money,
    },
    Subscription {
        issues: u32,
        amount: Money,
    },
    /// Issues that were earned, as by an article.
    Extension {
        issues: u32,
    },
    GameFee {
        game: String,
        amount: Money,
    },
    Deposit {
        game: String,
        amount: Money,
    },
    DepositReturned {
        game: String,
        amount: Money,
    },
    DepositForfeited {
        game: String,
        amount: Money,
    },
    /// It and the entry that it is `of` count for nothing.
    Reversal {
        of: String,
        amount: Money,
    },
}

/// Where one reader stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Statement {
    pub balance: Money,
    /// By game.
    pub deposits: BTreeMap<String, Money>,
    /// The games whose fees they have been charged since they were last out of debt.
    #[serde(skip)]
    pub(crate) unpaid: Vec<String>,
}

/// What has come in is always the sum of the other three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    pub received: Money,
    pub balances: Money,
    pub deposits: Money,
    pub earned: Money,
}

impl Totals {
    pub fn lines(&self) -> [(&'static str, Money); 4] {
        [
            ("Received, less refunds", self.received),
            ("Readers' balances", self.balances),
            ("Deposits held", self.deposits),
            ("Earned", self.earned),
        ]
    }
}

impl Transaction {
    /// What it adds to its reader's balance.
    pub fn change(&self) -> Money {
        use Transaction::*;
        match *self {
            Payment { amount }
            | Adjustment { amount }
            | DepositReturned { amount, .. }
            | Reversal { amount, .. } => amount,
            Refund { amount }
            | Subscription { amount, .. }
            | GameFee { amount, .. }
            | Deposit { amount, .. } => -amount,
            Extension { .. } | DepositForfeited { .. } => Money::ZERO,
        }
    }

    pub fn words(&self) -> String {
        let issues = |&number: &u32| count(number as usize, "issue");
        match self {
            Self::Payment { .. } => "Payment".to_owned(),
            Self::Reversal { of, .. } => format!("Reversed: {of}"),
            Self::Refund { .. } => "Refund".to_owned(),
            Self::Adjustment { .. } => "Adjustment".to_owned(),
            Self::Subscription { issues: bought, .. } => {
                format!("Subscription, {}", issues(bought))
            }
            Self::Extension { issues: earned } => format!("Extension, {}", issues(earned)),
            Self::GameFee { game, .. } => format!("Game fee, {game}"),
            Self::Deposit { game, .. } => format!("NMR deposit, {game}"),
            Self::DepositReturned { game, .. } => format!("Deposit returned, {game}"),
            Self::DepositForfeited { game, amount } => {
                format!("Deposit of {amount} forfeited, {game}")
            }
        }
    }
}

impl Entry {
    pub fn new(date: Date, person: &Name, transaction: Transaction, note: Option<String>) -> Self {
        Self {
            date,
            person: person.clone(),
            transaction,
            note,
            is_reversed: false,
            pays_next: false,
            old_code: None,
        }
    }

    /// Whether it has been reversed, or is a reversal.
    pub fn is_undone(&self) -> bool {
        self.is_reversed || matches!(self.transaction, Transaction::Reversal { .. })
    }

    /// `Payment (cheque)`.
    pub fn words(&self) -> String {
        let note = self.note.as_ref().map(|note| format!(" ({note})"));
        self.transaction.words() + &note.unwrap_or_default()
    }
}

impl Statement {
    fn apply(&mut self, transaction: &Transaction) {
        self.balance += transaction.change();
        match transaction {
            Transaction::GameFee { game, .. } => self.unpaid.push(game.clone()),
            Transaction::Deposit { game, amount } => {
                *self.deposits.entry(game.clone()).or_default() += *amount;
            }
            Transaction::DepositReturned { game, .. }
            | Transaction::DepositForfeited { game, .. } => {
                self.deposits.remove(game);
            }
            _ => {}
        }
        if self.balance >= Money::ZERO {
            self.unpaid.clear();
        }
    }

    pub fn held(&self) -> Money {
        self.deposits.values().copied().sum()
    }

    /// The entry that gives back the deposit for `game`, or keeps it.
    pub fn settle(&self, person: &Name, game: &str, is_returned: bool) -> Done<Transaction> {
        let mut deposits = self.deposits.clone().into_iter();
        let found = deposits.find(|deposit| deposit.0.to_lowercase() == game.trim().to_lowercase());
        let none = || ZineError::NoDeposit(person.clone(), game.to_owned());
        let (game, amount) = found.ok_or_else(none)?;
        Ok(match is_returned {
            true => Transaction::DepositReturned { game, amount },
            false => Transaction::DepositForfeited { game, amount },
        })
    }
}

impl Books {
    pub fn ledger(&self) -> &[Entry] {
        &self.ledger
    }

    /// The entries of `person`, each with the balance after it.
    pub fn account(&self, person: &Name) -> Vec<(&Entry, Money)> {
        let own = self.ledger.iter().filter(|entry| entry.person == *person);
        let running = own.scan(Money::ZERO, |balance, entry| {
            *balance += entry.transaction.change();
            Some((entry, *balance))
        });
        running.collect()
    }

    pub fn statement(&self, person: &Name) -> Statement {
        let mut statement = Statement::default();
        for (entry, _) in self
            .account(person)
            .into_iter()
            .filter(|it| !it.0.is_undone())
        {
            statement.apply(&entry.transaction);
        }
        statement
    }

    /// One for each of [`Books::subscribers`], in one pass.
    pub fn statements(&self) -> Vec<Statement> {
        let mut statements = vec![Statement::default(); self.subscribers.len()];
        for entry in self.ledger.iter().filter(|entry| !entry.is_undone()) {
            if let Ok(place) = self.search(&entry.person) {
                statements[place].apply(&entry.transaction);
            }
        }
        statements
    }

    pub fn totals(&self) -> Totals {
        use Transaction::*;
        let mut totals = Totals::default();
        for entry in self.ledger.iter().filter(|entry| !entry.is_undone()) {
            match entry.transaction {
                Payment { .. } | Refund { .. } | Adjustment { .. } => {
                    totals.received += entry.transaction.change();
                }
                Subscription { amount, .. }
                | GameFee { amount, .. }
                | DepositForfeited { amount, .. } => totals.earned += amount,
                Extension { .. } | Deposit { .. } | DepositReturned { .. } | Reversal { .. } => {}
            }
        }
        for statement in self.statements() {
            totals.balances += statement.balance;
            totals.deposits += statement.held();
        }
        totals
    }

    pub(super) fn check(&self, person: &Name, transaction: &Transaction) -> Done {
        use Transaction::*;
        let lasts = |issues| (1..=MAX_ISSUES).contains(issues);
        match transaction {
            Subscription { issues, .. } | Extension { issues } if !lasts(issues) => {
                Err(ZineError::BadIssues(MAX_ISSUES))
            }
            Extension { .. } | Reversal { .. } => Ok(()),
            Adjustment { amount } => require(*amount != Money::ZERO, ZineError::NoAmount),
            Refund { amount } if *amount > Money::ZERO => {
                let balance = self.statement(person).balance.max(Money::ZERO);
                let overdrawn = ZineError::Overdrawn {
                    person: person.clone(),
                    balance: balance.to_string(),
                };
                require(*amount <= balance, overdrawn)
            }
            DepositReturned { game, amount } | DepositForfeited { game, amount } => {
                let is_held = self.statement(person).deposits.get(game) == Some(amount);
                require(is_held, ZineError::NoDeposit(person.clone(), game.clone()))
            }
            Payment { amount }
            | Refund { amount }
            | Subscription { amount, .. }
            | GameFee { amount, .. }
            | Deposit { amount, .. } => require(*amount > Money::ZERO, ZineError::NoAmount),
        }
    }

    /// Issues that are bought or earned run on from those that they have, or else from `draft`.
    pub fn enter(&mut self, mut entry: Entry, draft: u32) -> Done {
        let place = self.place_of(&entry.person)?;
        self.check(&entry.person, &entry.transaction)?;
        let note = entry.note.filter(|note| !note.trim().is_empty());
        entry.note = note.map(|note| one_line("a note", &note)).transpose()?;
        let subscriber = &mut self.subscribers[place];
        entry.person = subscriber.name.clone();
        if let Transaction::Subscription { issues, .. } | Transaction::Extension { issues } =
            entry.transaction
        {
            let first = match subscriber.code.reason {
                Reason::Subscribes(Some(through)) => draft.max(through + 1),
                _ => draft,
            };
            let through = (first + issues - 1).min(MAX_NUMBER);
            entry.old_code = Some(subscriber.code);
            subscriber.code = Reason::Subscribes(Some(through)).into();
        }
        self.ledger.push(entry);
        Ok(())
    }
}
