//! `assay zugs` and `assay compose`, as a user runs them.

mod common;

use common::{assay, json_lines};
use serde_json::{Value, json};

fn rows(line: &str, input: &str) -> Vec<Value> {
    let args: Vec<_> = line.split(' ').chain(["--format", "json"]).collect();
    let (status, text, errors) = assay(&args, input);
    assert_eq!(status, 0, "{errors}");
    json_lines(&text)
}

#[test]
fn json_has_the_promised_fields() {
    let mutual = rows("zugs KPvK --kind mutual", "");
    assert_eq!(mutual.len(), 80);
    for zug in mutual {
        let fields = ["result", "dtm", "twin_result"].map(|name| &zug[name]);
        assert_eq!(json!(fields), json!(["draw", null, "loss"]));
        assert!(zug["twin_dtm"].is_u64() && zug.get("depth").is_none());
    }
    let [vital] = &rows("zugs KPPvK --kind vital --variant starchess", "")[..] else { panic!() };
    let names = ["result", "dtm", "twin_result", "twin_dtm", "depth", "vital", "reflective"];
    assert_eq!(json!(names.map(|n| &vital[n])), json!(["win", 31, "loss", 26, 3, true, true]));
}

#[test]
fn a_census_counts_what_the_lists_hold() {
    let census = rows("zugs --men 3 --variant starchess", "");
    let counts: Vec<_> = census.iter().map(|row| json!([row["material"], row["b1"]])).collect();
    let expected = json!([["KQvK", 141], ["KRvK", 0], ["KBvK", 459], ["KNvK", 0], ["KPvK", 56]]);
    assert_eq!(json!(counts), expected);
    let all = rows("zugs --men 3 --kind b1 --variant starchess", "");
    assert_eq!(all.len(), 141 + 459 + 56);

    let plies = |zug: &Value| zug["transit"].as_array().map_or(0, Vec::len);
    let longest = rows("zugs --men 3 --kind b1 --variant starchess --longest 2", "");
    assert_eq!((longest.len(), Some(plies(&longest[0]))), (2, all.iter().map(plies).max()));
}

#[test]
fn the_manual_shows_what_the_program_prints() {
    let (status, text, _) =
        assay(&["zugs", "KNvKP", "--variant", "starchess", "--longest", "2"], "");
    assert_eq!(status, 0);
    assert!(include_str!("../docs/zugzwangs.md").contains(&format!("\n{text}```")), "{text}");
}

#[test]
fn one_position_is_examined() {
    let (status, text, _) = assay(&["zugs", "w K14 P18* P20 k21"], "");
    assert!(status == 0 && text.contains("A vital, reflective zugzwang of depth 3"), "{text}");
    let (status, text, _) = assay(&["zugs", "8/4k3/8/4K3/4P3/8/8/8 b"], "");
    assert!(status == 0 && text.contains("A mutual zugzwang"), "{text}");
}

#[test]
fn study_confirms_what_compose_writes() {
    let (status, pgn, _) =
        assay(&["compose", "KPvK", "--count", "4", "--sample", "50", "--format", "pgn"], "");
    let audits = rows("study -", &pgn);
    assert_eq!((status, audits.len()), (0, 4));
    for (audit, study) in audits.iter().zip(rows("compose KPvK --count 4 --sample 50", "")) {
        assert_eq!((&audit["fen"], &audit["verdict"]), (&study["position"], &study["verdict"]));
        assert_eq!(audit["solution"], study["solution"]);
    }
}

#[test]
fn the_composed_examples_have_no_duals() {
    let examples = [
        include_str!("../examples/composed-chess.pgn"),
        include_str!("../examples/composed-starchess.pgn"),
    ];
    let audits = rows("study -", &examples.concat());
    assert_eq!(audits.len(), examples.concat().matches("[Event ").count());
    for audit in audits {
        assert!(audit["verdict"].as_str().unwrap().ends_with("unique"), "{}", audit["fen"]);
    }
}

#[test]
fn bad_input_is_named() {
    let cases: [(&[&str], &str); 15] = [
        (&["zugs", "w K38 Q2 k10"], "unknown cell in `K38`"),
        (&["zugs", "w K8 Q8 k10"], "two men on cell 8"),
        (&["zugs", "w K8 P4 k10"], "no pawn can stand on cell 4"),
        (&["zugs", "w K8 P19* k10"], "`P19*` cannot limp"),
        (&["zugs", "8/8/8/8/8/2k5/8/K6r w"], "White is in check"),
        (&["zugs", "KPvK", "w K8 P19 k10"], "by itself"),
        (&["zugs", "w K8 P19 k10", "--longest", "1"], "by itself"),
        (&["zugs", "KXvK", "--kind", "vital"], "KXvK"),
        (&["compose", "KXvK"], "KXvK"),
        (&["zugs"], "name an ending"),
        (&["zugs", "--men", "6"], "--max-men 6"),
        (&["compose", "KPPPvKPP"], "KPPPvKPP has 7 men"),
        (&["zugs", "KPvK", "--variant", "atomic"], "only for chess and Starchess"),
        (&["zugs", "KPvK", "--kind", "triple"], "triple"),
        (&["compose", "KPvK", "--count", "0"], "--count"),
    ];
    for (args, cause) in cases {
        let (status, text, errors) = assay(args, "");
        assert!(status == 2 && text.is_empty() && errors.contains(cause), "{args:?}: {errors}");
    }
}
