use super::*;
use crate::Settings;

fn converse(commands: &str) -> String {
    let engine = Engine::new(Settings { hash_megabytes: 1, ..Settings::default() }).unwrap();
    let mut output = Vec::new();
    serve_uci(engine, GameState::default(), commands.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn bad_input_gets_an_info_string_and_changes_nothing() {
    let long = "x".repeat(3 << 20);
    for bad in [
        "fly",
        "position",
        "position fen",
        "position fen 8/8/8/8/8/8/8/8 w - -",
        "position fen rnbqkbnr/pppppppp/9/8 w",
        "position fen k7/8/8/8/8/8/8/K6Q w - -",
        "position startpos e2e4",
        "position startpos moves e2e4 e2e4",
        "position startpos moves 0000",
        "position startpos moves \u{1b}[2J",
        "setoption",
        "setoption name Hash",
        "setoption name Hash value -1",
        "setoption name Threads value 99999999999999999999",
        "setoption name Colour value blue",
        "setoption name Castling value sometimes",
        "setoption name UCI_Variant value horde",
        "setoption name UCI_Chess960 value perhaps",
        "setoption name Weights value no such file",
        "setoption name Tables value no such folder",
        "setoption name SyzygyPath value ./syzygy/",
        "setoption name Add Weights value no such file",
        "setoption name NullLead value 0",
        "go perft",
        "go perft 999",
        &long,
    ] {
        let output = converse(&format!("position startpos moves e2e4 a7a5\n{bad}\ngo perft 1\n"));
        assert!(output.starts_with("info string "), "{bad:.50}: {output}");
        assert!(
            output.ends_with("Nodes searched: 30\n") && !output.contains('\u{1b}'),
            "{bad:.50}"
        );
    }
}

#[test]
fn a_faulty_go_is_still_answered() {
    for bad in
        ["go depth", "go depth x", "go sideways", "go nodes nan", "go depth 1 searchmoves e2e5"]
    {
        let output = converse(bad);
        assert!(output.starts_with("info string ") && output.contains("\nbestmove "), "{output}");
    }
    for odd in [
        "go depth 0",
        "go nodes 0",
        "go movetime 0",
        "go wtime -5 btime 9",
        "go depth 2 wtime 1e30 winc 1e30",
    ] {
        assert!(!converse(odd).rsplit_once("bestmove ").unwrap().1.starts_with('('), "{odd}");
    }
}

#[test]
fn castling_is_written_as_the_variant_asks() {
    let search = "position fen 4k2r/8/8/8/8/8/8/4K3 b k -\ngo perft 1\n";
    assert!(converse(search).contains("e8g8: 1"));
    assert!(
        converse(&format!("setoption name UCI_Chess960 value true\n{search}")).contains("e8h8: 1")
    );
}

#[test]
fn a_finished_game_has_no_best_move() {
    let output = converse("position startpos moves f2f3 e7e5 g2g4 d8h4\r\ngo depth 3\r\n");
    assert_eq!(output, "info depth 0 score mate 0\nbestmove (none)\n");
}

#[test]
fn a_stop_ends_only_the_searches_before_it() {
    let output = converse("stop\ngo infinite\nstop\ngo depth 7\n");
    assert_eq!(output.matches("bestmove").count(), 2);
    assert!(output.lines().nth_back(1).unwrap().starts_with("info depth 7 "));
}

#[test]
fn chances_follow_the_score_when_they_are_asked_for() {
    let chances = |fen: &str| -> Vec<u32> {
        let output = converse(&format!(
            "setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 3\n"
        ));
        let last = output.rsplit_once(" wdl ").unwrap().1;
        last.split(' ').take(3).map(|number| number.parse().unwrap()).collect()
    };
    let level = chances(crate::testing::START);
    assert!(
        level.iter().sum::<u32>() == 1000 && level.iter().all(|&chance| chance > 50),
        "{level:?}"
    );
    assert!(chances("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -")[2] > 950);
    assert_eq!(chances("4k3/8/4K3/8/8/8/8/R7 w - -"), [1000, 0, 0]);
    assert!(!converse("go depth 2\n").contains("wdl"));
}

#[test]
fn every_parameter_is_declared_and_the_search_bears_both_its_extremes() {
    let declared = converse("uci\n");
    for end in [0, 1] {
        let mut commands = String::new();
        for crate::Parameter { name, range, .. } in crate::SearchParameters::ALL {
            assert!(declared.contains(&format!("option name {name} type spin")));
            commands +=
                &format!("setoption name {name} value {}\n", [range.start(), range.end()][end]);
        }
        let [plain, changed] = ["", &commands].map(|it| converse(&format!("{it}go nodes 20000\n")));
        let nodes = |output: &str| -> Vec<String> {
            output.split(" nodes ").skip(1).map(|rest| rest.split(' ').take(1).collect()).collect()
        };
        assert!(!changed.contains("info string") && nodes(&plain) != nodes(&changed), "{changed}");
    }
}
