"""Depths to mate, checked against Gaviota's tables as python-chess reads them."""

import json
import os
import pathlib
import random
import subprocess

import chess
import chess.gaviota
import pytest

DATA = os.environ.get("ASSAY_REFERENCE_DATA")


def random_position(name, rng):
    split = name.index("k", 1)
    while True:
        board = chess.Board(None)
        men = name[:split].upper() + name[split:]
        for letter, square in zip(men, rng.sample(chess.SQUARES, len(men))):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.random() < 0.5
        if board.is_valid():
            return board.mirror() if rng.random() < 0.5 else board


@pytest.mark.skipif(not DATA, reason="needs ASSAY_REFERENCE_DATA")
def test_depths_equal_gaviotas(tmp_path):
    folder = pathlib.Path(DATA, "tables", "gaviota")
    names = sorted(path.name.split(".")[0] for path in folder.iterdir())
    assert len(names) == 35
    rng = random.Random(1)
    boards = [random_position(name, rng) for name in names for _ in range(100)]
    command = [os.environ["ASSAY_BIN"], "tables", "probe", "-", "--format", "json"]
    done = subprocess.run(
        [*command, "--tables", tmp_path],
        input="\n".join(board.fen() for board in boards),
        capture_output=True,
        text=True,
        check=True,
    )
    with chess.gaviota.PythonTablebase() as gaviota:
        gaviota.add_directory(str(folder))
        for board, line in zip(boards, done.stdout.splitlines(), strict=True):
            row = json.loads(line)
            sign = {"win": 1, "draw": 0, "loss": -1}[row["result"]]
            assert sign * (row["dtm"] or 0) == gaviota.probe_dtm(board), board.fen()
            legal = {move.uci() for move in board.legal_moves}
            assert {move["uci"] for move in row["moves"]} == legal
