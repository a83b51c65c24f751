"""Calls played with answers at random, whose logs must pass `verify`."""

from random import Random

import pytest

from tests.rules.ports.calling import LANES, WRECK, freighter, voidship
from tests.rules.scripted import rules_for
from voidhelm_rules.engine.audit import Discrepancy, Marks, audit
from voidhelm_rules.engine.game import Game
from voidhelm_rules.prompts import Answer, Controls
from voidhelm_rules.voidship.port.tables import SERVICES

EVERYTHING = dict.fromkeys(SERVICES, True) | {"charts": "maw", "lanes": LANES}
BROKEN = {"damage": "severe", "damaged": ["Hyperdrive", "Weapons"]}
CALLS = [
    voidship(WRECK, officer={"fate": 3}, **EVERYTHING),
    voidship(WRECK, "black-crusade", {"infamy_points": 3}, kind="settled", **EVERYTHING)
    | {"rulings": {"infamy": True}},
    freighter(BROKEN, repairs=True, restock=True, docking=True, berths=8, days=60, price=100_000),
    voidship(WRECK, "rogue-trader-core", {"fate": 3}, **EVERYTHING),
]


def played(call, seed):
    rules, chance = rules_for(call), Random(seed)
    game = Game.board(rules.ruleset, rules.plan(call), str(seed), Controls(pace="rolls"))
    game.proceed()
    while prompt := game.save.prompt:
        game.answer(Answer(option=chance.choice(prompt.options).key), "Tester")
    return game


def verify(game):
    audit(game.events, [Marks() for _ in game.events], game.ruleset)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call["ruleset"])
def test_every_call_ends_with_a_log_that_verifies(call):
    for seed in range(10):
        game = played(call, seed)
        assert (game.save.ending, game.save.status.done) == ("cast-off", game.save.status.needed)
        verify(game)


@pytest.mark.parametrize(("call", "figure"), [(CALLS[0], "days"), (CALLS[2], "credits")])
def test_a_changed_figure_is_found_out(call, figure):
    game = played(call, 1)
    game.events[-1].figures[figure] += 1
    with pytest.raises(Discrepancy, match=figure):
        verify(game)
