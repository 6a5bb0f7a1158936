"""The engine as interfaces drive it, with python-chess as the referee."""

import json
import os
import queue
import random
import subprocess
import threading
import time

import chess
import chess.engine
import chess.pgn
import chess.variant
import pytest

ASSAY = os.environ["ASSAY_BIN"]


@pytest.fixture(autouse=True)
def no_tables(tmp_path, monkeypatch):
    monkeypatch.setenv("ASSAY_TABLES", str(tmp_path / "tables"))


def assay(*arguments):
    return subprocess.run(
        [ASSAY, *map(str, arguments)], capture_output=True, text=True, check=False
    )


def records(*arguments):
    done = assay(*arguments, "--format", "json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def engine():
    with chess.engine.SimpleEngine.popen_uci([ASSAY, "uci"], timeout=60) as engine:
        yield engine


class Conversation:
    """Raw UCI, for what python-chess would never send."""

    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        threading.Thread(
            target=lambda: [*map(self.lines.put, process.stdout)], daemon=True
        ).start()

    def until(self, commands, start):
        """Sends bytes, and returns the lines up to the first that begins with `start`."""
        self.process.stdin.write(commands + b"\n")
        self.process.stdin.flush()
        heard = [""]
        while not heard[-1].startswith(start):
            heard.append(self.lines.get(timeout=60).decode())
        return "".join(heard)


@pytest.fixture
def uci():
    process = subprocess.Popen(
        [ASSAY, "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    yield Conversation(process)
    process.stdin.close()
    assert process.wait(timeout=60) == 0


@pytest.mark.parametrize(
    "board",
    [chess.Board(), chess.Board.from_chess960_pos(222), chess.variant.AtomicBoard()],
    ids=["chess", "chess960", "atomic"],
)
def test_whole_games_on_the_clock(engine, board):
    board = board.copy()
    # The overhead keeps moves short and the clock has a delay, so a busy machine drops no flag.
    engine.configure({"Move Overhead": 10_000})
    clocks = {chess.WHITE: 3.0, chess.BLACK: 3.0}
    while not board.is_game_over(claim_draw=board.halfmove_clock > 7):
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK]
        )
        asked = time.monotonic()
        played = engine.play(board, limit).move
        clocks[board.turn] -= time.monotonic() - asked
        assert clocks[board.turn] > 0
        clocks[board.turn] = min(3.0, clocks[board.turn] + 0.5)
        assert played in board.legal_moves
        board.push(played)
    assert board.ply() > 6


def test_multipv_with_threads(engine):
    engine.configure({"Threads": 2, "Castling": "states+shelter"})
    lines = engine.analyse(chess.Board(), chess.engine.Limit(depth=8), multipv=4)
    scores = [line["score"].white() for line in lines]
    assert len({line["pv"][0] for line in lines}) == 4
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("go", "release"),
    [
        (b"infinite", b"stop"),
        (b"ponder", b"stop"),
        (b"ponder wtime 900 btime 900", b"ponderhit"),
    ],
)
def test_a_found_mate_is_held_until_released(uci, go, release):
    position = b"position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n"
    heard = uci.until(position + b"go depth 5 " + go, "info depth 5")
    time.sleep(0.2)
    assert "bestmove" not in heard + uci.until(b"isready", "readyok")
    assert "bestmove a1a8" in uci.until(release, "bestmove")


def test_an_earlier_stop_does_not_end_a_search(uci):
    assert "bestmove" not in uci.until(
        b"stop\nposition startpos\ngo infinite", "info depth 9"
    )
    uci.until(b"stop", "bestmove")


def test_a_right_without_a_rook_is_dropped(uci):
    fen = b"3qk1nb/1p3p2/p1r1p1p1/3p4/3P4/2N1BP2/PPPQ1P2/R3K3 w Qk - 0 15"
    heard = uci.until(b"position fen " + fen + b"\ngo depth 6", "bestmove")
    assert heard.startswith("info string dropped a castling right")


def test_survives_mangled_commands(uci):
    commands = [
        b"position fen r3k2r/pP3ppp/8/3pP3/8/8/P4PPP/R3K2R w KQkq d6 99 1 moves e5d6 e8g8 b7a8q",
        b"position fen QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 4294967295",
        b"setoption name UCI_Variant value atomic",
        b"setoption name UCI_Variant value chess",
        b"setoption name Castling value root:king=-30+states+shelter+trapped-rook",
        b"go wtime 10 btime 10 movestogo 1 searchmoves e2e4 mate 2",
    ]
    chance = random.Random(1)
    for _ in range(400):
        line = bytearray(chance.choice(commands))
        for _ in range(chance.randrange(3)):
            line[chance.randrange(len(line))] = chance.choice(b"0189 kKqpP/-\x00\xff")
        uci.until(bytes(line) + b"\nstop\neval\ngo nodes 300\nd", "Fen:")


def test_eval_gives_terms_that_add_up_and_each_schemes_bias():
    opened = "1. f4 f5 2. Nf3 Nf6 3. g3 g6 4. Bg2 Bg7 "
    games = ["5. O-O Nc6 6. Nc3 Nb8 7. Nb1", "5. Kf2 Nc6 6. Rf1 Nb8 7. Kg1"]
    for scheme, bias in [
        ("none", 0),
        ("rights+stranded+shelter", 0),
        ("states", 15),
        ("root", 20),
    ]:
        castled, by_hand = (
            records("eval", opened + game, "--castling", scheme)[0] for game in games
        )
        assert castled["total"] - by_hand["total"] == bias
        assert sum(by_hand["terms"].values()) == by_hand["total"]
    assert [record["ply"] for record in records("eval", "1. e4 e5", "--at", "all")] == [
        0,
        1,
        2,
    ]
    mate = records("eval", "1. f3 e5 2. g4", "--depth", 3)[0]["lines"][0]
    assert (mate["san"], mate["score"]) == (["Qh4#"], {"mate": -1})


def test_analyse_has_the_terms_and_best_lines_where_the_engine_plays():
    view = records("analyse", "1. f3 e5 2. g4", "--lines", 2)[0]["eval"]
    assert view["terms"] == records("eval", "1. f3 e5 2. g4")[0]["terms"]
    assert (len(view["lines"]), view["lines"][0]["uci"]) == (2, ["d8h4"])
    assert "eval" not in records("analyse", "1. e4", "--variant", "crazyhouse")[0]


def solved(folder, suite, movetime):
    (folder / "suite.epd").write_text(suite)
    attempts = records("bench", "--suite", folder / "suite.epd", "--movetime", movetime)
    return [attempt["solved"] for attempt in attempts]


def test_a_suite_is_judged_by_its_best_and_avoided_moves(tmp_path):
    mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
    suite = f"{mate} bm Ra8+;\n{mate} bm Ra7 Ra6;\n{mate} am Ra8;\n"
    assert solved(tmp_path, suite, movetime=50) == [True, False, False]


def test_a_suite_may_ask_for_a_mate(tmp_path):
    in_two = "k7/8/2K5/8/8/8/8/7R w - -"
    suite = f"{in_two} bm #2;\n{in_two} dm 3;\n{in_two} bm #1;\n"
    assert solved(tmp_path, suite, movetime=300) == [True, True, False]


def test_eval_names_a_variant_that_it_cannot_judge():
    done = assay("eval", "1. e4", "--variant", "crazyhouse")
    assert (done.returncode, done.stdout) == (2, "")
    assert "not crazyhouse" in done.stderr


@pytest.mark.parametrize("variant", ["standard", "chess960", "atomic"])
def test_a_match_over_uci_writes_games_that_replay(tmp_path, variant):
    path = tmp_path / "games.pgn"
    options = ["--variant", variant, "--nodes", 200, "--games", 4, "--pgn", path]
    (report,) = records("match", f"{ASSAY} uci,name=piped", "self", *options)
    # The same engine must play the same games through a pipe as in the process.
    assert (report["pentanomial"], report["faults"]) == ([0, 0, 2, 0, 0], [])
    with path.open() as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert len(games) == 4
    for game in games:
        assert not game.errors
        assert game.end().board().result(claim_draw=True) == game.headers["Result"]


QUICK = ["--nodes", 100, "--resign", "300,2", "--max-moves", 40]


def test_a_gauntlet_and_its_games_give_the_same_standings(tmp_path):
    path = tmp_path / "games.pgn"
    players = [
        "self,name=first",
        "self,name=slow,nodes=200",
        "self,name=plain,Force=false",
    ]
    (played,) = records(
        "match", *players, *QUICK, "--gauntlet", "--games", 8, "--pgn", path
    )
    (read,) = records("match", "--from", path)

    def standings(report):
        return {row["name"]: (row["games"], row["wins"]) for row in report["ratings"]}

    assert standings(played) == standings(read)
    assert [standings(read)[name][0] for name in ["first", "slow", "plain"]] == [
        16,
        8,
        8,
    ]


def test_a_factorial_match_gives_each_factor_and_their_interaction():
    factors = ["--factor", "name=a,Force=false", "--factor", "name=b,Castling=placebo"]
    (report,) = records(
        "match", "self,Hash=1", *factors, *QUICK, "--interactions", "--games", 80
    )
    assert [effect["factors"] for effect in report["effects"]] == [
        ["a"],
        ["b"],
        ["a", "b"],
    ]
    assert all(effect["error95"] > 0 for effect in report["effects"])


def test_men_are_removed_and_ratings_are_tagged(tmp_path):
    path = tmp_path / "games.pgn"
    options = ["--remove-men", 1, "--random-plies", 0, "--games", 2, "--pgn", path]
    records("match", "self,name=a,elo=1900", "self,name=b,elo=2000", *QUICK, *options)
    with path.open() as file:
        game = chess.pgn.read_game(file)
    assert len(game.board().piece_map()) == 31
    assert (game.headers["WhiteElo"], game.headers["BlackElo"]) == ("1900", "2000")


def test_the_values_of_spsa_are_options_for_a_match(tmp_path):
    path = tmp_path / "values.txt"
    assert assay("tune", "--spsa", 4, "--nodes", 100, "-o", path).returncode == 0
    values = path.read_text().strip()
    assert "=" in values
    (report,) = records("match", f"self,{values}", "self", *QUICK, "--games", 2)
    assert (report["games"], report["faults"]) == (2, [])
