import json
import os
import subprocess
import sys

import pytest

from tests.bridge.terminal_user import EXAMPLES, edited, voidhelm

PREPARED = EXAMPLES / "prepared.toml"


def forecast(file, *options):
    ran = voidhelm("forecast", file, "--runs", 600, "--seed", 1, *options)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def test_json_has_every_ending_and_figure_and_repeats_with_its_seed():
    printed = forecast(PREPARED, "--json")
    odds = json.loads(printed)
    assert odds["runs"] == 600
    assert odds["endings"].keys() == odds["margins"].keys() == {"arrived", "crippled", "lost", "abandoned"}
    assert sum(odds["endings"].values()) == pytest.approx(1)
    assert odds["mean"]["incursion"] == 0 < odds["mean"]["checks"]
    assert printed == forecast(PREPARED, "--json") != forecast(PREPARED, "--json", "--seed", 2)


def test_the_report_has_margins_cases_a_histogram_and_its_assumptions(tmp_path):
    report = forecast(edited(tmp_path, "reckless", ("Second Opinion", "[red]Second[/red]")))
    for shown in (
        "[red]Second[/red]",
        "95% margin",
        "±",
        "Typical",
        "Bad case",
        "▁",
        "Warp Storm",
        "presses on",
    ):
        assert shown in report


def test_precautions_are_ranked_best_first_with_the_noise_last():
    worths = json.loads(forecast(EXAMPLES / "reckless.toml", "--precautions", "--json"))["precautions"]
    ranks = [worth["rank"] for worth in worths]
    ranked = [rank for rank in ranks if rank]
    assert ranks == [*sorted(ranked), *[None] * (len(ranks) - len(ranked))]
    assert worths[0]["name"] in ("Best charts", "Add: Runecaster")
    assert "Add: Markov 1 Warp Engine" in [worth["name"] for worth in worths if not worth["rank"]]
    assert "in the noise" in forecast(EXAMPLES / "maw.toml", "--precautions")


def test_a_terminal_gets_a_progress_bar_and_the_json_stays_clean():
    command = [sys.executable, "-m", "voidhelm_bridge", "forecast", PREPARED, "--runs", "600", "--json"]
    terminal = os.environ | {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm"}
    ran = subprocess.run(command, env=terminal, capture_output=True, encoding="utf-8", check=True)
    assert "Sailing" in ran.stderr
    assert "100%" in ran.stderr
    assert json.loads(ran.stdout)["runs"] == 600
