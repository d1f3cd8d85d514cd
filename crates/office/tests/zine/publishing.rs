//! What publishing charges and mails, and what may be withdrawn afterwards.

use chancery_desk::Command;
use chancery_office::{Office, OfficeError, Publishing, StaticSite, ZineAction};
use chancery_testkit::Operator;

use crate::{SPRING, Shop, ZINE, check, person, print};

const READERS: &str = "name,code,email,address,print-address,balance
Ada,S,ada@example.org,,,10
Tom,S-0,,1 Bosporus Road,yes,5
Una,S,una@example.org,,,1";

fn account(shop: &Shop, name: &str) -> Vec<String> {
    let books = shop.zine().books().unwrap();
    let entries = books.account(&person(name));
    Vec::from_iter(
        entries
            .iter()
            .skip(1)
            .map(|entry| format!("{}: {}", entry.0.words(), entry.1)),
    )
}

#[test]
fn publishing_twice_mails_and_charges_once() {
    let shop = Shop::with_vienna("number=7;price=0.50;game-fee=2", "");
    shop.import(READERS);
    let (folder, now) = (shop.folder.path(), shop.now());
    let publish = |number| {
        Office::open(folder)
            .unwrap()
            .edited(ZINE, now)
            .execute(ZineAction::Publish {
                number,
                printer: Some(print),
            })
            .unwrap()
            .publishing
            .unwrap()
    };
    let tries = std::thread::scope(|scope| {
        [None, None, Some(7), Some(7)]
            .map(|it| scope.spawn(move || publish(it)))
            .map(|thread| thread.join().unwrap())
    });
    let tries = [&tries[..], &[publish(None), publish(Some(7))]].concat();
    assert_eq!(
        tries
            .iter()
            .filter(|publishing| matches!(publishing, Publishing::Done { .. }))
            .count(),
        1
    );
    assert!(tries.iter().all(|publishing| publishing.number() == 7));
    assert_eq!(shop.zine().unsent().unwrap().len(), 2);
    assert_eq!(
        account(&shop, "Ada"),
        [
            "Game fee, Vienna (issue 7): 8.00",
            "Subscription, 1 issue (issue 7): 7.50"
        ]
    );
    check(
        &shop.try_publishing(Some(9)).unwrap_err().to_string(),
        &["the draft is issue 8, not 9"],
    );
}

#[test]
fn an_issue_that_cannot_be_typeset_changes_nothing() {
    let shop = Shop::with_vienna("price=1;hold-results=yes", "");
    shop.import(READERS);
    shop.play(SPRING);
    let refusal = shop.zine().execute(ZineAction::Publish {
        number: None,
        printer: Some(|_| Err("jammed".to_owned())),
    });
    assert_eq!(
        refusal.unwrap_err().to_string(),
        "the PDF could not be made: jammed"
    );
    assert!(shop.desk().is_closed() && account(&shop, "Ada").is_empty());
    assert_eq!(shop.zine().summaries().unwrap(), []);
}

#[test]
fn a_deposit_comes_back_at_the_end_and_is_lost_by_dropping_out() {
    let shop = Shop::with_vienna("deposit=3", "");
    shop.import(READERS);
    shop.publish();
    assert_eq!(shop.zine().mailing().unwrap()[1].code.to_string(), "P");
    shop.play(SPRING);
    let power = shop.desk().variant().power("Turkey").unwrap();
    shop.decree(Command::Seat {
        power,
        person: person("Wren"),
    });
    shop.publish();
    shop.decree(Command::Cancel {
        reason: "Rain.".to_owned(),
    });
    shop.publish();
    shop.publish();
    let taken = "NMR deposit, Vienna (issue 1)";
    assert_eq!(
        account(&shop, "Ada"),
        [
            &format!("{taken}: 7.00"),
            "Deposit returned, Vienna (issue 3): 10.00"
        ]
    );
    assert_eq!(
        account(&shop, "Tom"),
        [
            &format!("{taken}: 2.00"),
            "Deposit of 3.00 forfeited, Vienna (issue 2): 2.00"
        ]
    );
}

/// Every file of the static site, by its path.
fn site(shop: &Shop) -> std::collections::BTreeMap<String, String> {
    let (mut files, url) = (std::collections::BTreeMap::new(), "https://example.org/z/");
    let keep = |path: &str, contents: &[u8]| {
        files.insert(
            path.to_owned(),
            String::from_utf8_lossy(contents).into_owned(),
        );
        Ok::<_, OfficeError>(())
    };
    shop.zine()
        .export(
            StaticSite {
                url,
                printer: Some(print),
            },
            keep,
        )
        .unwrap();
    files
}

#[test]
fn a_published_issue_changes_only_by_a_withdrawal() {
    let shop = Shop::with_vienna("", "");
    shop.import(READERS);
    shop.press(Some("A cellar"), "A libel.");
    shop.press(None, "A truth.");
    shop.play(SPRING);
    shop.publish();
    let before = site(&shop);
    assert_eq!(
        Vec::from_iter(before.keys()),
        [
            "1/index.html",
            "1/issue.pdf",
            "1/issue.txt",
            "feed.xml",
            "index.html"
        ]
    );
    check(
        &before["feed.xml"],
        &[
            "<title>The Courier 1</title>",
            "https://example.org/z/1/index.html",
        ],
    );
    shop.play("France: A Par - Pic");
    shop.set("notation=plain;ink=black");
    shop.import("name,address\nTom,2 New Street");
    check(&shop.draft(), &["Changes of address", "Tom: 2 New Street"]);
    assert_eq!(site(&shop), before);

    shop.edit(ZineAction::DropGame("Vienna".to_owned()));
    shop.decree(Command::WithdrawPress { number: 1 });
    assert_eq!(
        shop.edit(ZineAction::WithdrawAddress(person("tom"))).count,
        1
    );
    for (path, file) in site(&shop).iter().filter(|it| it.0.starts_with("1/")) {
        check(&before[path], &["A libel.", "A cellar", "Bosporus"]);
        let marks = [
            "has withdrawn this item",
            "address has been withdrawn",
            "A truth.",
        ];
        check(
            file,
            &[&marks[..], &["!A libel.", "!A cellar", "!Bosporus"]].concat(),
        );
    }
    check(&shop.draft(), &["!New Street"]);
}

#[test]
fn the_draft_cannot_take_a_published_number() {
    let shop = Shop::new("number=0");
    shop.publish();
    let refusal = shop
        .zine()
        .execute(crate::configure("number=0"))
        .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "issue 0 is published, so the draft needs a higher number"
    );
}
