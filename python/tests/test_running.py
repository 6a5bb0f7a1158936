"""The GIL, Ctrl-C, forks, progress, and the program that the package installs."""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import chess
import pytest

import assay

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")

MATE = "k7/8/1K6/8/8/8/8/7R w"
# Each would run for minutes or for ever.
ENDLESS = {
    "search": "assay.evaluate('1. e4', depth=90)",
    "tables": "assay.zugzwangs('KRPvKP')",
    "pipe": "assay.fit(sys.argv[1] + '/pipe')",
}
SCRIPT = """
import sys, assay
from assay import _call
assay.options.tables = sys.argv[1]
ticks = iter(range(1 << 30))
_call._Meter.tick = lambda *_: next(ticks) == 3 and print("busy", flush=True)
try:
    {}
except KeyboardInterrupt:
    print("stopped, and then", assay.evaluate("1. e4", depth=1).ply)
"""


@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_stops_the_work_and_leaves_the_module_usable(work, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-c", SCRIPT.format(ENDLESS[work]), tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "busy\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "stopped, and then 1\n"
        finally:
            child.kill()
    assert child.returncode == 0


def test_python_runs_while_assay_does(months, tmp_path):
    """The games come from a Python thread, in more than the pipe can hold at once."""
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    games = months[3].read_bytes()

    def write():
        with pipe.open("wb", buffering=0) as file:
            file.writelines(games.splitlines(keepends=True))

    threading.Thread(target=write, daemon=True).start()
    assert assay.fit(pipe)[0].games_read == 900


def total(position):
    return assay.evaluate(position, depth=3).lines[0].score.cp


def test_threads_and_forks_get_the_same_results():
    positions = [chess.Board.from_chess960_pos(number) for number in range(0, 960, 120)]
    expected = [total(position) for position in positions]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(total, positions)) == expected
    with multiprocessing.get_context("fork").Pool(2) as forks:
        assert forks.map_async(total, positions).get(timeout=60) == expected


def test_long_work_shows_progress_only_if_asked(months, monkeypatch, capsys):
    monkeypatch.setattr("assay._call._QUIET_SECONDS", 0)
    assay.fit(months)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(assay.options, "progress", True)
    assay.fit(months)
    assert "%" in capsys.readouterr().err


def test_the_program():
    command = [sys.executable, "-m", "assay", "force", "-", "--format=json"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    done = subprocess.run(
        command, input="1. e4 *\n\n1. e5 *", capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout.count("\n")) == (1, 1)
    assert "e5" in done.stderr

    with subprocess.Popen([*command[:3], "uci"], text=True, **pipes) as child:
        print("isready", file=child.stdin, flush=True)
        while child.stdout.readline() not in ("readyok\n", ""):
            pass
        child.send_signal(signal.SIGINT)
        assert (child.wait(timeout=60), child.stderr.read()) == (130, "")


def test_the_folder_of_tables_keeps_to_its_size(monkeypatch, tmp_path):
    monkeypatch.setattr(assay.options, "tables", tmp_path)
    assert assay.probe(MATE).dtm == 1
    monkeypatch.setattr(assay.options, "cache_size", 1000)
    with pytest.raises(assay.AssayError, match="the limit is 1 kB"):
        assay.audit(assay.examples["saavedra"])


def test_the_environment_limits_the_folder_as_it_does_for_the_program(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(assay.options, "tables", tmp_path)
    monkeypatch.setenv("ASSAY_CACHE_SIZE", "plenty")
    with pytest.raises(ValueError, match="ASSAY_CACHE_SIZE: give a size"):
        assay.probe(MATE)
    monkeypatch.setenv("ASSAY_CACHE_SIZE", "2k")
    with pytest.raises(assay.AssayError, match="the limit is 2 kB"):
        assay.probe(MATE)
    monkeypatch.setattr(assay.options, "cache_size", "1G")
    assert assay.probe(MATE).dtm == 1


def test_options_for_six_men_are_checked_at_once(monkeypatch):
    for name, value in [("memory", "10M"), ("cache_size", "lots"), ("max_men", 8)]:
        with pytest.raises(ValueError, match=name):
            setattr(assay.options, name, value)
    monkeypatch.setattr(assay.options, "max_men", 7)
    with pytest.raises(ValueError, match="7 men take Syzygy files"):
        assay.audit(MATE)


def test_depths_choose_whether_an_audit_gives_mates(monkeypatch, tmp_path):
    monkeypatch.setattr(assay.options, "tables", tmp_path)
    assert assay.audit("k7/8/2K5/8/8/8/8/7R w", depths=2).moves[0].dtm is None
    assert assay.audit("k7/8/2K5/8/8/8/8/7R w", depths=True).moves[0].dtm == 3


def test_even_a_script_first_hears_what_six_men_will_cost(tmp_path):
    script = (
        "import sys, assay\n"
        "assay.options.tables, assay.options.max_men = sys.argv[1], 6\n"
        "assay.probe('4k3/8/8/p6p/P6P/8/8/4K3 w')"
    )
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        try:
            assert re.search(
                "KPPvKPP.* takes about .* of disk", child.stderr.readline()
            )
        finally:
            child.kill()
