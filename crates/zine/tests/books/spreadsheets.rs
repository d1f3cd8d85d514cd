//! The list of subscribers, as spreadsheets save it.

use chancery_zine::Books;

use crate::{TODAY, person};

const CLEAN: &str = "name,code,email,address,print-address,balance
Zoë Müller,S-31,zoe@example.org,,no,12.50
René,T,,\"3 rue de l'Église\nOrléans\",yes,-3.00
Åsa Søberg,PX,asa@example.org,,,1234.50
";

const CONTINENTAL: &str = "Abonnés, hiver 2027;;;;;\r
;;;;;\r
\r
 Name ;Status;E-Mail;Adresse;Print Address;Saldo (€)\r
Zoë Müller ;s 31; zoe@example.org;;FALSE;12,5\r
;;;;;\r
René;Trade;;\"3 rue de l'Église\r\nOrléans\";x;-3,00 €\r
Åsa Søberg;p x;asa@example.org;;;1.234,50\r
\r
Total;;;;;1.244,00\r
";

fn imported(file: &[u8]) -> Books {
    let mut books = Books::default();
    books.import(file, true, TODAY).unwrap();
    books
}

fn refusal(file: &str) -> String {
    let mut books = Books::default();
    let refusal = books
        .import(file.as_bytes(), true, TODAY)
        .unwrap_err()
        .to_string();
    assert_eq!(books, Books::default());
    refusal
}

#[test]
fn every_way_of_saving_reads_as_the_clean_file() {
    let clean = imported(CLEAN.as_bytes());
    assert_eq!(clean.subscribers().len(), 3);
    assert_eq!(clean.totals().balances.to_string(), "1244.00");
    let tabbed = format!("\u{feff}{}", CONTINENTAL.replace(';', "\t"));
    let files = [
        ("semicolons", CONTINENTAL.as_bytes().to_vec()),
        (
            "Windows",
            encoding_rs::WINDOWS_1252.encode(CONTINENTAL).0.to_vec(),
        ),
        (
            "UTF-16",
            tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        (
            "a hint",
            format!("\u{feff}sep=;\n{CONTINENTAL}").into_bytes(),
        ),
        ("old Mac", CLEAN.replace('\n', "\r").into_bytes()),
        ("xlsx", include_bytes!("subscribers.xlsx").to_vec()),
        ("an export", clean.export()),
    ];
    for (kind, file) in files {
        let books = imported(&file);
        assert_eq!(books.export(), clean.export(), "{kind}");
    }
}

#[test]
fn a_national_code_page_is_recognised() {
    for (encoding, names) in [
        (
            encoding_rs::WINDOWS_1251,
            ["Анна Петрова", "Пётр Ильич Соколов"],
        ),
        (
            encoding_rs::WINDOWS_1253,
            ["Γιώργος Παπαδόπουλος", "Ελένη Οικονόμου"],
        ),
        (
            encoding_rs::WINDOWS_1250,
            ["Łukasz Żółć", "Małgorzata Wiśniewska"],
        ),
    ] {
        let text = format!("name;code\n{};T\n{};C\n", names[0], names[1]);
        let books = imported(&encoding.encode(&text).0);
        assert!(
            names
                .iter()
                .all(|name| books.subscriber(&person(name)).is_ok()),
            "{books:?}"
        );
    }
}

#[test]
fn a_name_and_an_address_may_be_in_several_columns() {
    let books =
        imported(b"First name,Surname,Street,City,State,ZIP\nAda,Byron,1 Elm St,Salem,OR,97301");
    let reader = books.subscriber(&person("Ada Byron")).unwrap();
    assert_eq!(reader.by_post(), Some("1 Elm St\nSalem OR 97301"));
}

#[test]
fn a_second_import_changes_only_what_differs() {
    let mut books = imported(CLEAN.as_bytes());
    let before = books.clone();
    assert_eq!(
        books
            .import(CONTINENTAL.as_bytes(), true, TODAY)
            .unwrap()
            .unchanged,
        3
    );
    assert_eq!(books, before);
    let imported = books
        .import("name,balance,phone\nrené,2,555".as_bytes(), true, TODAY)
        .unwrap();
    assert_eq!(
        imported.words(),
        "0 added, 1 changed, and 0 as they were. Columns that were not read: “phone”."
    );
    assert_eq!(books.subscribers(), before.subscribers());
    assert_eq!(books.statement(&person("René")).balance.to_string(), "2.00");
}

#[test]
fn bad_rows_are_listed_by_line_and_nothing_is_taken() {
    let file = "name,code,email,balance\n\n\
        Ann,Q,,\n\
        Bo,T,bo at home,\n\
        Cy,T,,\"1,250\"\n\
        Di,T,,1,50\n\n\
        Ed,T,,\n\
        ed,C,,\n\
        ,T,,\n\
        Flo,\"T\n\
        Gus,T,,";
    insta::assert_snapshot!(refusal(file), @r"
    nothing was taken from it, because of these rows:
      line 3: `Q` is not a code; write S-31, S, P, T, C or stopped, with X for a last issue
      line 4: in `email`: `bo at home` will not do, since an e-mail address is written like name@example.org, with nothing else
      line 5: `1,250` could mean two sums; write it like 1250.00
      line 6: it has more cells than there are headings; a cell may need quotation marks
      line 9: ed is on line 8 too
      line 10: a name cannot be left empty
      line 11: a quotation mark is never closed
    ");
    assert_eq!(
        refusal("Ann,T\nBo,C"),
        "no row of headings was found; one near the top must name `name`"
    );
    assert_eq!(
        refusal(&"x".repeat(5 << 20)),
        "it is larger than the limit of 4 MiB"
    );
    assert_eq!(
        refusal("%PDF-1.7"),
        "it is not a table; save it as CSV or xlsx"
    );
}

#[test]
fn a_formula_in_a_name_goes_out_as_text_and_comes_back_as_typed() {
    let mut books = Books::default();
    for name in ["=SUM(A1)", "+44 Club", "@home", "'=quoted", "a;=1+1", "-"] {
        books
            .enrol(&person(name), &[("address", "=HYPERLINK(\"x\")")])
            .unwrap();
    }
    let file = String::from_utf8(books.export()).unwrap();
    assert!(
        file.contains("\"'=SUM(A1)\",") && file.contains("\"a;=1+1\","),
        "{file}"
    );
    assert!(
        !file.contains("\"=") && !file.contains("\"+") && !file.contains("\"@"),
        "{file}"
    );
    assert_eq!(imported(file.as_bytes()), books);
}
