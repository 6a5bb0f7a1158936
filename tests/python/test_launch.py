"""The program as a person starts it, and as lichess-bot does."""

import os
import pty
import subprocess
import sys
import urllib.request

import chess
import chess.engine
import pytest

PROGRAM = os.environ["ASSAY_BIN"]


@pytest.mark.skipif(
    sys.platform != "linux", reason="the stand-in for the browser is xdg-open"
)
@pytest.mark.parametrize("started_from", ["terminal", "file manager"])
def test_a_person_gets_the_workbench(tmp_path, started_from):
    opened = tmp_path / "opened"
    os.mkfifo(opened)
    browser = tmp_path / "xdg-open"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)

    keyboard, terminal = pty.openpty()
    stdin, desktop = (
        (terminal, "") if started_from == "terminal" else (subprocess.DEVNULL, ":99")
    )
    env = {
        **os.environ,
        "PATH": str(tmp_path),
        "DISPLAY": desktop,
        "WAYLAND_DISPLAY": "",
    }
    with subprocess.Popen(
        [PROGRAM], stdin=stdin, stdout=subprocess.PIPE, env=env
    ) as program:
        try:
            address = program.stdout.readline().decode()
            assert address.startswith("http://127.0.0.1:")
            assert opened.read_text() == address
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<title>Assay</title>" in direct.open(address.strip()).read()
        finally:
            program.terminate()
            os.close(keyboard)
            os.close(terminal)


def test_python_chess_starts_the_engine_by_its_name_alone():
    with chess.engine.SimpleEngine.popen_uci(PROGRAM) as engine:
        board = chess.Board("k7/8/1K6/8/8/8/8/7R w")
        assert engine.play(board, chess.engine.Limit(depth=3)).move.uci() == "h1h8"
