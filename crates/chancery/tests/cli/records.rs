//! `chancery records`

use serde_json::json;

use crate::{Desk, chancery_in};

const RESULTS: &str = "game,power,player,centers,result,eliminated
A,Austria,Ann,17,draw,\nA,England,Bo,17,draw,\nA,France,Cy,0,eliminated,1905";

#[test]
fn a_file_is_rated_with_no_database() {
    let desk = Desk::new();
    let file = desk.file("results.csv", RESULTS);
    let expected = json!([{ "name": "Ann", "rating": 0.5 }, { "name": "Bo", "rating": 0.5 }, { "name": "Cy", "rating": 0.0 }]);
    for source in [&[&*file][..], &["-"], &[]] {
        let args = [
            &[
                "records", "rate", "--system", "calhamer", "--format", "json",
            ],
            source,
        ]
        .concat();
        assert_eq!(
            chancery_in(desk.0.path(), &args, RESULTS.as_bytes()).json(),
            expected
        );
    }
    assert!(!std::path::Path::new(&desk.path("data")).exists());
}

#[test]
fn a_bad_file_is_refused_by_line_and_leaves_no_trace() {
    let desk = Desk::new();
    let run = |args: &[&str]| {
        chancery_in(
            desk.0.path(),
            args,
            RESULTS.replace("1905", "never").as_bytes(),
        )
    };
    run(&["records", "import"]).assert_refused(1, "line 4: `never` is not a game year");
    run(&["records", "rate", "--system", "elo"]).assert_refused(2, "sum-of-squares");
    assert!(!std::path::Path::new(&desk.path("data")).exists());
}
