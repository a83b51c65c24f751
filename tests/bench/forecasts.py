"""What a forecast costs in time and memory."""

import random
import subprocess
import sys
import time
from contextlib import suppress
from importlib.resources import files
from statistics import median
from unittest.mock import patch

import psutil

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.forecast import sampling

USUAL_RUNS = 20_000
ROUNDS = 60


def dice_thrown(ruleset, plan, seed):
    """How many dice a batch throws: each takes one call of `random`."""
    calls = []

    class Counting(random.Random):
        def random(self):
            calls.append(None)
            return super().random()

    with patch.object(sampling, "Random", Counting):
        sampling.sample(ruleset, plan, sampling.BATCH_RUNS, seed)
    return len(calls)


async def forecast_time(folder):
    ruleset, plan = RULESETS["rogue-trader"], plan_of(example("prepared"))
    ours, theirs, runs = [], [], 0
    for seed in map(str, range(ROUNDS)):
        dice, randint = range(dice_thrown(ruleset, plan, seed)), random.randint
        began = time.process_time()
        runs = sampling.sample(ruleset, plan, sampling.BATCH_RUNS, seed).runs
        between = time.process_time()
        for _ in dice:
            randint(1, 100)
        ours.append((between - began) / runs)
        theirs.append((time.process_time() - between) / runs)
    yield "A forecast of prepared.toml, CPU a voyage (µs)", 1e6 * median(ours), 1e6 * median(theirs), 3


def peak_megabytes(runs):
    file = files("voidhelm_bridge") / "examples" / "prepared.toml"
    command = [sys.executable, "-m", "voidhelm_bridge", "forecast", str(file), "--runs", str(runs)]
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process, suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    return peak / 1e6


async def forecast_memory(folder):
    yield (
        "Forecast memory at ten times the runs (MB)",
        peak_megabytes(10 * USUAL_RUNS),
        peak_megabytes(USUAL_RUNS),
        1.05,
    )
