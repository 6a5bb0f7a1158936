//! What the audit's test programs share.

use std::sync::LazyLock;

use assay_core::{Progress, Rules};
use assay_notation::{Game, Reader};
use assay_study::{Audit, AuditOptions, Auditor, Class, StudyGame};
use assay_tables::{Options, Tables};

pub static PROGRESS: LazyLock<Progress> = LazyLock::new(Progress::default);

/// Tables in the build folder, so that later runs need not solve them again.
pub fn tables(max_men: usize) -> Tables {
    let mut options = Options::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"));
    options.max_men = max_men;
    Tables::open(options).unwrap()
}

pub fn read<G: StudyGame>(text: &str) -> Game<G> {
    Reader::from_slice("test", text.as_bytes()).next().unwrap().unwrap().resolve().unwrap()
}

pub fn audit_with<G: StudyGame>(game: &Game<G>, max_men: usize, options: AuditOptions) -> Audit {
    let audit = Auditor::new(&tables(max_men), &PROGRESS).options(options).audit(game).unwrap();
    check_proofs(game, &audit, false);
    check_ruled_lines(game, &audit);
    audit
}

/// The default options, with depths for no more than this many men.
pub fn depths_up_to(men: usize) -> AuditOptions {
    let mut options = AuditOptions::default();
    options.depth_men = Some(men);
    options
}

/// Replays the line of every alternative in the ruling, and checks that it meets the main line
/// where its class requires.
fn check_ruled_lines<G: StudyGame>(game: &Game<G>, audit: &Audit) {
    let line: Vec<G> = game.main_line().map(|node| game[node].position().clone()).collect();
    for turn in &audit.ruling.main.moves {
        for other in &turn.alternatives {
            let about = format!("{} at ply {}: {other:?}", audit.fen, turn.ply);
            let mut at = line[turn.ply].clone();
            assert_eq!(other.evidence.line_uci[0], other.uci, "{about}");
            for uci in &other.evidence.line_uci {
                at = at.after(Rules::moves(&at).into_iter().find(|&m| at.uci(m) == *uci).unwrap());
            }
            let meets = other.evidence.meets;
            assert!(meets.is_none_or(|met| line[met].images().contains(&at)), "{about}");
            let fits = match other.class {
                Class::Repeats | Class::ForcedRepeat => meets.is_some_and(|met| met <= turn.ply),
                Class::Detour => meets.is_some_and(|met| met <= turn.ply + 1),
                Class::Rejoins => meets.is_some_and(|met| met > turn.ply + 1),
                _ => meets.is_none(),
            };
            assert!(fits, "{about}");
        }
    }
}

/// Replays every proof of the main line, and checks that it ends as its class requires.
/// With Syzygy files, a line to mate `stops_short` where only they know the position.
pub fn check_proofs<G: StudyGame>(game: &Game<G>, audit: &Audit, stops_short: bool) {
    let line: Vec<G> = game.main_line().map(|node| game[node].position().clone()).collect();
    for turn in &audit.main.moves {
        for other in turn.alternatives.iter().filter(|other| other.class != Class::Unclassified) {
            let about = format!("{} at ply {}: {other:?}", audit.fen, turn.ply);
            let proof = other.proof.as_ref().expect(&about);
            assert_eq!(proof.uci[0], other.uci, "{about}");
            let mut at = line[turn.ply].clone();
            for uci in &proof.uci {
                assert!(at == line[turn.ply] || !line.contains(&at) || other.class == Class::Wins);
                at = at.after(Rules::moves(&at).into_iter().find(|&m| at.uci(m) == *uci).unwrap());
            }
            if let Some(met) = proof.meets {
                assert!(line[met].images().contains(&at), "{about}");
                assert_eq!(line[met] != at, proof.mirrored, "{about}");
            }
            let fits = match other.class {
                Class::Repeats => proof.uci.len() == 1 && proof.meets.unwrap() <= turn.ply,
                Class::ForcedRepeat => proof.meets.unwrap() <= turn.ply,
                Class::Detour => proof.meets.unwrap() <= turn.ply + 1,
                Class::Rejoins => proof.meets.unwrap() > turn.ply + 1,
                Class::Holds => {
                    at.mover() != audit.side || !proof.san.last().unwrap().ends_with('#')
                }
                _ if other.dtm.is_none() && !proof.mate => stops_short,
                _ => at.in_check() && at.moves().is_empty() && at.mover() != audit.side,
            };
            assert!(fits, "{about}");
        }
    }
}
