//! `assay study` and `assay perft`, as a user runs them.

mod common;

use common::{assay, json_lines as rows};
use serde_json::json;

const SAAVEDRA: &str = include_str!("../examples/saavedra.pgn");

#[test]
fn the_manual_shows_what_the_program_prints() {
    let (status, text, _) = assay(&["study", "-"], SAAVEDRA);
    assert_eq!(status, 0);
    assert!(include_str!("../docs/studies.md").contains(&format!("\n{text}```")), "{text}");
}

#[test]
fn json_has_the_promised_fields() {
    let study = &rows(&assay(&["study", "-", "--format", "json"], SAAVEDRA).1)[0];
    let fields = ["index", "fen", "goal", "verdict", "audited_from"].map(|name| &study[name]);
    assert_eq!(json!(fields), json!([1, "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1", "win", "duals", 0]));
    let turn = &study["moves"][3];
    let fields = ["ply", "uci", "san", "sound"].map(|name| &turn[name]);
    assert_eq!(json!(fields), json!([6, "b4b3", "Kb3", true]));
    let fields = ["uci", "san", "class", "severity", "dtm"].map(|n| &turn["alternatives"][0][n]);
    assert_eq!(json!(fields), json!(["b4c3", "Kc3", "rejoins", "minor", 39]));
}

#[test]
fn a_bad_study_is_named_and_the_rest_are_audited() {
    let input = [SAAVEDRA, &SAAVEDRA.replace("3. Kb4", "3. Kd4"), SAAVEDRA].join("\n");
    let (status, json, errors) = assay(&["study", "-", "--format", "json"], &input);
    assert_eq!(status, 1);
    assert_eq!(rows(&json).iter().map(|row| &row["index"]).collect::<Vec<_>>(), [1, 3]);
    assert!(errors.contains("Kd4") && errors.contains("Summary of 2 studies"), "{errors}");
}

#[test]
fn too_many_men_are_out_of_range() {
    let (status, json, _) = assay(&["study", "-", "--max-men", "3", "--format", "json"], SAAVEDRA);
    assert_eq!((status, &rows(&json)[0]["verdict"]), (0, &json!("out-of-range")));
}

#[test]
fn a_dry_run_says_what_six_men_would_take() {
    let study = "8/8/8/5K2/7p/8/3N4/3B2bk w 1. Kg4 1-0";
    let dry_run = |more: &[&str]| assay(&[&["study", study, "--dry-run"], more].concat(), "");
    assert!(dry_run(&[]).1.ends_with("Nothing to solve\n"));
    let forecast = &rows(&dry_run(&["--max-men", "6", "--format", "json"]).1)[0];
    assert!(forecast["seconds"].as_f64() > Some(15.0) && forecast["disk"].as_u64() > Some(1 << 26));
    assert_eq!(dry_run(&["--format", "pgn"]).0, 2);
}

#[test]
fn a_bare_position_gets_the_tables_key() {
    let (status, text, _) = assay(&["study", "8/8/1KP5/3r4/8/8/8/k7 w"], "");
    assert_eq!(status, 0);
    assert!(text.contains("1.c7   only move") && text.contains("no solution was given"), "{text}");
}

#[test]
fn perft_counts_starchess_and_its_set_up() {
    let nodes = |args: &[&str]| {
        let args = [&["perft", "--format", "json"], args].concat();
        rows(&assay(&args, "").1)[0]["nodes"].clone()
    };
    let position = "w K30 N17 P15 P33 k8 r21 n27 p5 p23";
    assert_eq!(nodes(&[position, "-d", "4"]), json!([23, 439, 7764, 134_268]));
    assert_eq!(nodes(&["startpos", "--variant", "starchess", "-d", "3"]), json!([25, 625, 10_000]));
    assert_eq!(nodes(&["startpos", "-d", "4"]), json!([20, 400, 8902, 197_281]));
}
