//! Starchess against an independent solver, and chess zugzwangs against published counts.

use std::collections::HashMap;
use std::path::PathBuf;

use assay_compose::{Group, ZugFinder};
use assay_core::Rules;
use assay_starchess::Starchess;
use assay_tables::{ChessSp, Material, Outcome, Value};
use shakmaty::{Chess, Color};

use crate::common::{PROGRESS, TABLES, check_transit, ending, read};

type Row = HashMap<String, String>;

fn rows(name: &str) -> Vec<Row> {
    let folder = PathBuf::from(std::env::var_os("ASSAY_REFERENCE_DATA").unwrap());
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|cells| names.clone().zip(cells).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// The numbers in these columns, with 0 for a dash.
fn numbers<const N: usize>(row: &Row, names: [&str; N]) -> [u64; N] {
    names.map(|name| if row[name] == "-" { 0 } else { row[name].parse().unwrap() })
}

fn words(value: Value) -> String {
    match value {
        Value::Win(plies) => format!("win {plies}"),
        Value::Loss(plies) => format!("loss {plies}"),
        Value::Draw => "draw".to_owned(),
    }
}

fn probe(position: &Starchess) -> Value {
    TABLES.probe(position, &PROGRESS).unwrap()
}

fn finder() -> ZugFinder<'static> {
    ZugFinder::new(&TABLES, &PROGRESS)
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn starchess_statistics() {
    for row in rows("starchess/materials.tsv") {
        for (name, value) in
            [("longest_win", Value::Win as fn(_) -> _), ("longest_loss", Value::Loss)]
        {
            if let Ok(plies) = row[name].parse() {
                assert_eq!(probe(&read(&row[&format!("{name}_example")])), value(plies), "{row:?}");
            }
        }
        if row["subset"] == "all" {
            let stats = TABLES.stats::<Starchess>(&ending(&row["material"]), &PROGRESS).unwrap();
            let side =
                if row["to_move"] == "w" { stats.white_to_move } else { stats.black_to_move };
            let [win, loss] = [side.longest_win, side.longest_loss].map(|p| p.unwrap_or(0).into());
            let names = ["legal", "wins", "draws", "losses", "longest_win", "longest_loss"];
            let ours = [side.legal, side.wins, side.draws, side.losses, win, loss];
            assert_eq!(ours, numbers(&row, names), "{row:?}");
        }
    }
}

/// Every way to write one more man after each of `texts`, taking like men in one order.
fn with_man(texts: Vec<(String, u32)>, letter: char, repeated: bool) -> Vec<(String, u32)> {
    let stars: &[&str] = if letter.eq_ignore_ascii_case(&'p') { &["", "*"] } else { &[""] };
    let mut longer = Vec::new();
    for (text, last) in texts {
        for cell in if repeated { last + 1 } else { 1 }..=37 {
            longer.extend(stars.iter().map(|star| (format!("{text} {letter}{cell}{star}"), cell)));
        }
    }
    longer
}

/// The columns and subsets that `stats` does not give, position by position.
#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn starchess_classes_and_subsets() {
    let chosen = |row: &Row| row["material"].len() <= 4 || row["material"] == "KRRvK";
    for row in rows("starchess/materials.tsv").into_iter().filter(chosen) {
        let (white, black) = row["material"].split_once('v').unwrap();
        let mut texts = vec![(row["to_move"].clone(), 0)];
        let mut previous = ' ';
        for letter in white.chars().chain(black.to_lowercase().chars()) {
            texts = with_man(texts, letter, std::mem::replace(&mut previous, letter) == letter);
        }
        let mut counts = [0; 7];
        for position in texts.iter().filter_map(|(text, _)| text.parse::<Starchess>().ok()) {
            let left_out = position.list_men().any(|man| match row["subset"].as_str() {
                "no_star" => man.limping,
                "no_stray_rook" => man.piece.role == shakmaty::Role::Rook && man.cell.x().abs() > 2,
                _ => false,
            });
            let images = position.symmetric_images();
            let cells = |at: &Starchess| {
                at.list_men().map(|m| (m.cell.index(), m.limping)).collect::<Vec<_>>()
            };
            if left_out || images[1..].iter().any(|image| cells(image) < cells(&position)) {
                continue;
            }
            let value = probe(&position);
            let size = images.len() as u64;
            let found = [
                size,
                1,
                size * u64::from(value.result() == Outcome::Win),
                size * u64::from(value.result() == Outcome::Loss),
                size * u64::from(value == Value::Loss(0)),
                size * u64::from(value == Value::Draw && position.moves().is_empty()),
                size * u64::from(value.dtm().unwrap_or(0)),
            ];
            counts = std::array::from_fn(|column| counts[column] + found[column]);
        }
        let names = ["legal", "classes", "wins", "losses", "mates", "stalemates", "sum_of_plies"];
        assert_eq!(counts, numbers(&row, names), "{row:?}");
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn starchess_samples() {
    for row in rows("starchess/samples.tsv") {
        assert_eq!(words(probe(&read(&row["position"]))), row["value"], "{row:?}");
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn starchess_problems() {
    for row in rows("starchess/problems.tsv") {
        let [moves] = numbers(&row, ["published_mate_in"]);
        assert_eq!(probe(&read(&row["position"])), Value::Win(2 * moves as u16 - 1), "{row:?}");
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn starchess_zugzwang_counts() {
    for row in rows("starchess/zugzwangs.tsv") {
        let survey = finder().survey::<Starchess>(&ending(&row["material"])).unwrap();
        let deepest = survey.groups.iter().map(|group| group.depth).max();
        let positions = |group: &Group| group.classes * u64::from(group.images);
        let ours = [
            survey.groups.iter().map(positions).sum(),
            survey.count(|_| true),
            survey.count(|group| group.depth == 1),
            survey.count(|group| group.depth == 2),
            survey.count(|group| group.depth > 2),
            deepest.unwrap_or(0).into(),
            survey.vital.len() as u64,
            survey.count(|group| group.vital && !group.reflective),
        ];
        let names = [
            "b1m",
            "b1m_classes",
            "classes_zd1",
            "classes_zd2",
            "classes_zd3_up",
            "max_zd",
            "vital_classes",
            "vital_exact_twin_classes",
        ];
        assert_eq!(ours, numbers(&row, names), "{row:?}");
        if deepest.is_some() {
            let example = finder().examine::<Starchess>(&read(&row["max_zd_example"])).unwrap();
            assert_eq!(example.unwrap().tempo.map(|tempo| tempo.depth), deepest, "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn starchess_vital_zugzwangs() {
    for row in rows("starchess/vital.tsv") {
        let position: Starchess = read(&row["position"]);
        let images = position.symmetric_images();
        let twin = position.twin().unwrap();
        let listed = finder().vital::<Starchess>(&ending(&row["material"])).unwrap();
        let zug = listed.into_iter().find(|zug| images.contains(&read(&zug.position))).unwrap();
        let tempo = zug.tempo.unwrap();
        assert_eq!(words(Value::Win(zug.dtm.unwrap())), row["value"]);
        assert_eq!(words(Value::Loss(zug.twin_dtm.unwrap())), row["twin_value"]);
        assert_eq!([tempo.depth.into(), images.len() as u64], numbers(&row, ["zd", "images"]));
        assert_eq!(tempo.reflective, row["if_exact_twin_drawn"] != "draw");

        let mut variant = ChessSp::new(&TABLES, &PROGRESS);
        variant.draw(&twin);
        assert_eq!(words(variant.value(&position).unwrap()), row["if_exact_twin_drawn"]);
        variant.draw_with_images(&twin);
        assert_eq!(words(variant.value(&position).unwrap()), row["if_twin_and_images_drawn"]);
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn starchess_has_34_vital_classes_up_to_four_men_with_or_without_shortcuts() {
    let mut endings: Vec<_> = Material::up_to(4).iter().flat_map(|m| [*m, m.flipped()]).collect();
    endings.dedup();
    let mut vital = Vec::new();
    for ending in endings {
        let quick = finder().survey::<Starchess>(&ending).unwrap();
        let plain = finder().without_shortcuts().survey::<Starchess>(&ending).unwrap();
        assert_eq!((&quick.groups, &quick.vital), (&plain.groups, &plain.vital), "{ending}");
        vital.extend(quick.vital);
    }
    assert_eq!(vital.len(), 34);
    vital.iter().for_each(check_transit::<Starchess>);
    vital.retain(|zug| zug.tempo.as_ref().unwrap().reflective);
    let [reflective] = &vital[..] else { panic!("{vital:?}") };
    let images = read::<Starchess>(&reflective.position).symmetric_images();
    assert!(images.contains(&read("w K14 P18* P20 k21")) && images[0].mover() == Color::White);
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn chess_mutual_zugzwangs() {
    use Outcome::{Draw, Loss};
    for row in rows("tables/endgames.tsv").iter().filter(|row| numbers(row, ["men"]) <= [4]) {
        let material = ending(&row["material"]);
        let zugs = finder().mutual::<Chess>(&material).unwrap();
        let mut ours = [(Draw, Loss), (Loss, Draw), (Loss, Loss)].map(|results| {
            zugs.iter().filter(|zug| (zug.result, zug.twin_result) == results).count() as u64
        });
        // With equal men, the published figure counts a trebuchet and its colour swap as one.
        ours[2] /= if material == material.flipped() { 2 } else { 1 };
        let names = ["mzug_wtmdraw_btmloss", "mzug_wtmloss_btmdraw", "mzug_fullpoint"];
        assert_eq!(ours, numbers(row, names), "{}", row["material"]);
    }
}
