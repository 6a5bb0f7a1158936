//! The audit against an independent brute-force solver's answers, and against Syzygy files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use assay_core::{Progress, Report};
use assay_notation::{Game, GameResult};
use assay_study::{Audit, AuditOptions, Auditor, Class, Effort};
use assay_tables::{Holding, Material, Options, Syzygy, Tables};
use serde_json::{Value, json};
use shakmaty::Chess;

use crate::common;

fn data() -> PathBuf {
    std::env::var_os("ASSAY_REFERENCE_DATA").unwrap().into()
}

fn answers() -> Vec<(Game<Chess>, Value)> {
    let text = std::fs::read_to_string(data().join("studies/answers.jsonl")).unwrap();
    let parse = |line| {
        let answer: Value = serde_json::from_str(line).unwrap();
        let [fen, line] = ["fen", "line"].map(|field| answer[field].as_str().unwrap());
        let mut game = common::read(&format!("{fen} moves {line}"));
        game.result = GameResult::WhiteWins;
        (game, answer["moves"].clone())
    };
    let answers: Vec<_> = text.lines().map(parse).collect();
    assert!(!answers.is_empty());
    answers
}

fn in_their_form(audit: &Audit) -> Value {
    let turns = audit.main.moves.iter().map(|turn| {
        let classes: BTreeMap<_, _> = turn.alternatives.iter().map(|a| (&a.uci, a.class)).collect();
        json!({"ply": turn.ply, "uci": turn.uci, "sound": turn.sound, "alternatives": classes})
    });
    turns.collect()
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn every_class_agrees() {
    for (game, expected) in answers() {
        for depth_men in [5, 3] {
            let audit = common::audit_with(&game, 5, common::depths_up_to(depth_men));
            assert_eq!(in_their_form(&audit), expected, "{}", audit.fen);
        }
    }
}

/// Audits some lines with their exits looked up in `files`. Returns what was solved, and the notes.
fn audit_by_files(files: &Path) -> (Vec<Holding>, Vec<String>) {
    let (folder, notes) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let heard = Arc::clone(&notes);
    let progress = Progress::new(move |report| {
        if let Report::Note(note) = report {
            heard.lock().unwrap().push(note.to_owned());
        }
    });
    let tables = Tables::open(Options::new(folder.path())).unwrap();
    let syzygy = Syzygy::open(&[files.to_owned()]).unwrap();
    let auditor =
        Auditor::new(&tables, &progress).syzygy(Some(&syzygy)).options(common::depths_up_to(2));
    for text in [
        "8/8/1KP5/3r4/8/8/8/k7 w 1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4 1-0",
        "8/8/7k/8/1p6/7K/2P5/8 w 1. c4 bxc3 2. Kg3 c2 3. Kf2 0-1",
        "8/8/8/2k5/8/8/2P5/2K5 b 1... Kd6 2. Kd2 Kc6 3. Kc3 Kb6 4. Kc4 1-0",
    ] {
        let game = common::read::<Chess>(text);
        let audit = auditor.audit(&game).unwrap();
        common::check_proofs(&game, &audit, true);
        let plain = common::audit_with(&game, 5, AuditOptions::default());
        assert_eq!(in_their_form(&audit), in_their_form(&plain), "{text}");
    }
    (tables.list::<Chess>().unwrap(), notes.lock().unwrap().clone())
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn with_syzygy_exits_only_the_main_line_is_solved() {
    let (held, notes) = audit_by_files(&data().join("tables/syzygy"));
    assert!(held.iter().all(|held| held.material.pawns() > 0 && !held.depths), "{held:?}");
    assert_eq!(notes, Vec::<String>::new());
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn missing_and_damaged_syzygy_files_are_named_and_done_without() {
    let files = tempfile::tempdir().unwrap();
    for material in Material::up_to(4) {
        let name = format!("{material}.rtbw");
        let mut bytes = std::fs::read(data().join("tables/syzygy").join(&name)).unwrap();
        match &*name {
            "KQvKR.rtbw" => continue,
            "KRvKB.rtbw" => bytes.truncate(1000),
            "KRvKN.rtbw" => bytes[..4].fill(0),
            _ => {}
        }
        std::fs::write(files.path().join(name), bytes).unwrap();
    }
    let notes = audit_by_files(files.path()).1.join("\n");
    for said in ["KQvKR.rtbw is missing", "KRvKB.rtbw is damaged", "KRvKN.rtbw is damaged"] {
        assert_eq!(notes.matches(said).count(), 1, "{notes}");
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn syzygy_files_show_the_same_moves_unclassified() {
    let (tables, syzygy) =
        (common::tables(2), Syzygy::open(&[data().join("tables/syzygy")]).unwrap());
    let mut files_only = AuditOptions::default();
    files_only.effort = Effort::None;
    let auditor =
        Auditor::new(&tables, &common::PROGRESS).syzygy(Some(&syzygy)).options(files_only);
    for (game, mut expected) in answers() {
        for turn in expected.as_array_mut().unwrap() {
            let classes = turn["alternatives"].as_object_mut().unwrap().values_mut();
            classes.for_each(|class| *class = json!(Class::Unclassified));
        }
        let audit = auditor.audit(&game).unwrap();
        assert_eq!(in_their_form(&audit), expected, "{}", audit.fen);
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn syzygy_files_serve_the_search() {
    // A fork wins the queen, and leaves a bishop and a knight that only tables can mate with.
    let game: Game<Chess> = common::read("[FEN \"q3k3/8/8/3N4/8/8/8/2B1K3 w\"]\n\n1. Nc7+ 1-0");
    let tables = common::tables(3);
    let syzygy = Syzygy::open(&[data().join("tables/syzygy")]).unwrap();
    let key = |files| {
        let auditor = Auditor::new(&tables, &common::PROGRESS).syzygy(files);
        auditor.audit(&game).unwrap().ruling.main.moves.remove(0)
    };
    let with_files = key(Some(&syzygy));
    assert_eq!((with_files.works, with_files.proved), (Some(true), true));
    assert!(!key(None).proved);
}
