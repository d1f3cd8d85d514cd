//! Money, and who is due each issue.

use chancery_desk::Keyed;
use chancery_zine::{Books, Entry, Money, Posting, Settings, Transaction, Zine, ZineError};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{TODAY, money, person};

fn settings(number: u32) -> Settings {
    let settings = Settings {
        number,
        ..Settings::default()
    };
    settings
        .with("price", "0.60")
        .unwrap()
        .with("currency", "£")
        .unwrap()
}

fn entry(name: &str, transaction: Transaction) -> Entry {
    Entry::new(TODAY, &person(name), transaction, None)
}

fn books(readers: &[(&str, &str)]) -> Books {
    let mut books = Books::default();
    for (name, code) in readers {
        let fields = [("code", *code), ("email", "reader@example.org")];
        books.enrol(&person(name), &fields).unwrap();
    }
    books
}

fn mail(books: &mut Books, number: u32) -> Vec<String> {
    let dispatches = books.mail(&settings(number), &[], TODAY).unwrap();
    Vec::from_iter(dispatches.iter().map(|dispatch| {
        format!(
            "{} {}: {}",
            dispatch.name, dispatch.code, dispatch.statement
        )
    }))
}

#[test]
fn each_code_says_who_is_due_an_issue() {
    let mut books = books(&[
        ("Ann", "S-31"),
        ("Bo", "S-30"),
        ("Cy", "S-29"),
        ("Di", "T"),
        ("Ed", "CX"),
        ("Flo", "S"),
        ("Gus", "P"),
        ("Hal", "stopped"),
    ]);
    books
        .enter(
            entry(
                "Flo",
                Transaction::Payment {
                    amount: money("1.50"),
                },
            ),
            30,
        )
        .unwrap();
    assert_eq!(
        mail(&mut books, 30),
        [
            "Ann S-31: Your last issue is 31. Your balance is £0.00.",
            "Bo S-30X: This issue is your last. Your balance is £0.00.",
            "Di T: You trade for it. Your balance is £0.00.",
            "Ed CX: This issue is your last. Your balance is £0.00.",
            "Flo S-30: Each issue is paid for from your balance. Your balance is £0.90.",
            "Gus P: It comes while you play. Your balance is £0.00.",
        ]
    );
    assert_eq!(
        mail(&mut books, 31),
        [
            "Ann S-31X: This issue is your last. Your balance is £0.00.",
            "Di T: You trade for it. Your balance is £0.00.",
            "Flo S-31X: This issue is your last. Your balance is £0.30.",
            "Gus P: It comes while you play. Your balance is £0.00.",
        ]
    );
}

#[test]
fn issues_run_on_from_the_last_or_else_from_the_draft() {
    let (mut books, zine) = (
        books(&[("Ann", "S-31"), ("Bo", "S-12")]),
        Zine::new("Z", settings(30), 1).unwrap(),
    );
    let posting = |kind: &str, issues| Posting {
        kind: kind.to_owned(),
        issues: Some(issues),
        is_paid: true,
        ..Posting::default()
    };
    books
        .post(&person("ann"), &posting("extension", 2), &zine, TODAY)
        .unwrap();
    books
        .post(&person("Bo"), &posting("subscription", 10), &zine, TODAY)
        .unwrap();
    let codes = Vec::from_iter(
        books
            .subscribers()
            .iter()
            .map(|subscriber| subscriber.code.to_string()),
    );
    assert_eq!(codes, ["S-33", "S-39"]);
    assert_eq!(
        (books.totals().received, books.totals().earned),
        (money("6"), money("6"))
    );
}

#[test]
fn somebody_with_money_on_the_books_is_not_forgotten() {
    let (mut books, ann) = (books(&[("Ann", "C")]), person("Ann"));
    books
        .enter(entry("Ann", Transaction::Payment { amount: money("2") }), 1)
        .unwrap();
    assert_eq!(books.remove(&ann), Err(ZineError::Unsettled(ann.clone())));
    let refund = |sum| entry("Anne", Transaction::Refund { amount: money(sum) });
    books.rename(&ann, &person("Anne")).unwrap();
    let refusal = books.enter(refund("2.01"), 1).unwrap_err();
    assert_eq!(refusal.to_string(), "Anne has only 2.00 to be refunded");
    books.enter(refund("2"), 1).unwrap();
    books.remove(&person("Anne")).unwrap();
    assert_eq!((books.subscribers().len(), books.ledger().len()), (0, 2));
}

/// The same accounts, in whole cents, kept apart from the code under test.
#[derive(Default)]
struct Purse {
    balance: i64,
    deposits: [i64; 2],
}

#[test]
fn the_ledger_balances_under_random_entries() {
    const NAMES: [&str; 3] = ["Ann", "Bo", "Cy"];
    let mut refused = 0;
    for seed in 0..60 {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let (mut books, mut purses) = (
            books(&NAMES.map(|name| (name, "S"))),
            <[Purse; 3]>::default(),
        );
        let (mut cash, mut number) = (0, 1);
        for _ in 0..120 {
            let (who, which, cents) = (
                dice.random_range(0..3),
                dice.random_range(0..2),
                dice.random_range(-20..700),
            );
            let (purse, game, issues) = (
                &mut purses[who],
                format!("Game {which}"),
                dice.random_range(0..9),
            );
            let (amount, held) = (Money::cents(cents), purse.deposits[which]);
            let deposit = Money::cents(held);
            // Whether it is allowed, and what it adds to the cash, the balance and the deposit.
            let (transaction, is_allowed, [paid, credited, put_by]) = match dice.random_range(0..10)
            {
                0 => (
                    Transaction::Payment { amount },
                    cents > 0,
                    [cents, cents, 0],
                ),
                1 => (
                    Transaction::Refund { amount },
                    (1..=purse.balance).contains(&cents),
                    [-cents, -cents, 0],
                ),
                2 => (
                    Transaction::Adjustment { amount },
                    cents != 0,
                    [cents, cents, 0],
                ),
                3 => (
                    Transaction::Subscription { issues, amount },
                    cents > 0 && issues > 0,
                    [0, -cents, 0],
                ),
                4 => (Transaction::Extension { issues }, issues > 0, [0; 3]),
                5 => (
                    Transaction::GameFee { game, amount },
                    cents > 0,
                    [0, -cents, 0],
                ),
                6 => (
                    Transaction::Deposit { game, amount },
                    cents > 0,
                    [0, -cents, cents],
                ),
                7 => (
                    Transaction::DepositReturned {
                        game,
                        amount: deposit,
                    },
                    held > 0,
                    [0, held, -held],
                ),
                8 => (
                    Transaction::DepositForfeited {
                        game,
                        amount: deposit,
                    },
                    held > 0,
                    [0, 0, -held],
                ),
                _ => {
                    for (name, purse) in NAMES.iter().zip(&mut purses) {
                        let code = books.subscriber(&person(name)).unwrap().code.to_string();
                        let through = code.trim_start_matches(['S', '-']).parse().unwrap_or(0);
                        purse.balance -= 60 * i64::from(through < number && purse.balance >= 60);
                    }
                    mail(&mut books, number);
                    number += 1;
                    continue;
                }
            };
            let before = books.clone();
            assert_eq!(
                books.enter(entry(NAMES[who], transaction), number).is_ok(),
                is_allowed,
                "seed {seed}"
            );
            if !is_allowed {
                assert_eq!(books, before);
                refused += 1;
                continue;
            }
            cash += paid;
            purse.balance += credited;
            purse.deposits[which] += put_by;
            for (statement, purse) in books.statements().iter().zip(&purses) {
                let expected = [purse.balance, purse.deposits.iter().sum()].map(Money::cents);
                assert_eq!(
                    [statement.balance, statement.held()],
                    expected,
                    "seed {seed}"
                );
            }
            let totals = books.totals();
            assert_eq!(totals.received, Money::cents(cash));
            assert_eq!(
                totals.received,
                totals.balances + totals.deposits + totals.earned
            );
        }
        let stored = serde_json::to_string(&books).unwrap();
        assert_eq!(serde_json::from_str::<Books>(&stored).unwrap(), books);
    }
    assert!(refused > 500, "only {refused} entries were refused");
}
