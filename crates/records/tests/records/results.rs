//! Tables of results, as people keep them.

use chancery_records::{DateOrder, Results, export};

use crate::{HEAD, registry};

const CLEAN: &str = "game,power,player,centers,result,eliminated,ended
1980AY,Austria,Zoë,18,win,,1981-03-25
1980AY,England,Bo,16,survived,,1981-03-25
1980AY,France,Cy,0,eliminated,1907,1981-03-25
MD-1,Italy,Zoë,17,draw,,1982-04-03
MD-1,Turkey,Bo,17,draw,,1982-04-03
";

fn refusal(rows: &str) -> String {
    Results::read(format!("{HEAD}\n{rows}").as_bytes(), None)
        .unwrap_err()
        .to_string()
}

#[test]
fn every_spelling_reads_as_the_clean_file() {
    let clean = registry(CLEAN).records;
    let messy = "Results, as of Easter;;\r\n\r\n;;\r\nGAME;Country;Player;Centres;RESULT;Eliminated;Ended\r
1980AY;AUSTRIA; Zoë ;18,0;Win;;25.03.1981\r\n;;;;;;\r\nMD-1;italy;Zoë;17;DRAW;-;\r
1980ay;Eng.;Bo;16;Survived;;\r\n1980AY;France;Cy;;Eliminated;F07;25.3.81\r\nmd-1;Turkey;Bo;17;draw;;3.4.1982\r\nTotal;;;68\r\n";
    let windows = encoding_rs::WINDOWS_1252.encode(messy).0;
    for file in [
        messy.as_bytes(),
        &windows,
        messy.replace(';', "\t").as_bytes(),
        &export(&clean),
    ] {
        assert_eq!(Results::read(file, None).unwrap().records, clean);
    }
    for (one, other) in [
        ("25/03/1981", "03/04/1982"),
        ("3/25/81", "4/3/82"),
        ("25-03-1981", "03-04-1982"),
        ("25 March 1981", "3rd Apr 1982"),
        ("\"Mar 25, 1981\"", "\"Saturday, April 3, 1982\""),
        ("25-Mar-81", "03-APR-82"),
        ("1981/3/25", "19820403"),
        ("1981-03-25T18:00:00Z", "1982-04-03 09:30"),
        ("29670", "30044"),
    ] {
        let file = CLEAN
            .replace("1981-03-25", one)
            .replace("1982-04-03", other);
        assert_eq!(registry(&file).records, clean, "{one}");
    }
}

#[test]
fn a_date_that_could_be_two_is_named() {
    let row = "A,Italy,Ann,18,win,,03/04/1982";
    assert!(refusal(row).ends_with(
        "line 2: the date could be 1982-04-03 or 1982-03-04; say whether dates are dmy or mdy"
    ));
    let told = Results::read(
        format!("{HEAD}\n{row}").as_bytes(),
        Some(DateOrder::MonthFirst),
    );
    assert_eq!(
        told.unwrap().records[0].ended.unwrap().to_string(),
        "1982-03-04"
    );
    let mixed = refusal("A,Italy,Ann,18,win,,25/04/1982\nB,Italy,Ann,18,win,,04/25/1982");
    assert!(
        mixed.ends_with(
            "line 3: its date has the day and the month the other way round from the rest"
        )
    );
}

#[test]
fn bad_rows_are_listed_by_line() {
    let rows = "A,Italy,Ann,many,win\nA,France,,3,survived\nB,Italy,Ann,18,triumph\n,Italy,Ann,18,win\n\
        C,Italy,Ann,18,win\nC,France,Bo,16,win\nD,Italy,Ann,18,win,,1981-02-30\nE,Italy,Ann,18,win\nE,Italy,Bo,18,draw\n\
        F,Italy,Ann,18,win\nF,France,Bo,3,eliminated,1905\nF,Turkey,Cy,,survived\nF,Russia,Di,2,\n\
        G,Italy,Ann,-1,win\n1969Hcd,Italy,Ann,18,win\n1969Hab,Italy,Ann,18,win\nH,Italy,Ann,0,eliminated,soon";
    insta::assert_snapshot!(refusal(rows));
}

#[test]
fn an_export_reads_back_as_it_was() {
    let mut records = registry(&chancery_testkit::results(50, 3)).records;
    records[0].set("irregular", "yes").unwrap();
    records[1].set("zine", "=Erehwon").unwrap();
    records[2].powers[0].players.clear();
    records[3].powers[0]
        .centers_by_year
        .extend([(1901, 5), (1902, 6)]);
    assert_eq!(
        Results::read(&export(&records), None).unwrap().records,
        records
    );
}

#[test]
fn the_years_of_an_ancient_game_survive_an_export() {
    let mut records = registry(&CLEAN.replace("1907", "0007")).records;
    let mut careers = records.iter_mut().flat_map(|record| &mut record.powers);
    let france = careers.find(|it| it.eliminated == Some(7)).unwrap();
    france.centers_by_year.extend([(1, 4), (7, 0)]);
    assert_eq!(
        Results::read(&export(&records), None).unwrap().records,
        records
    );
}

#[test]
fn what_looks_wrong_is_warned_of() {
    let results = Results::read(CLEAN.replace("ended", "notes").as_bytes(), None).unwrap();
    assert_eq!(
        results.warnings,
        [
            "the column `notes` was not read",
            "not seven powers: 2 games, such as 1980AY"
        ]
    );
}
