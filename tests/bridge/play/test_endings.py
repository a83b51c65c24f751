"""Every ending of every ruleset can be reached through the server, from the dialog to the last card."""

import pytest

from tests.bridge.tabs import GM, SHIP, Foundry
from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.engine.game import Game
from voidhelm_rules.prompts import Answer, Controls

ROUGH_TRIPS = {
    "rogue-trader": [("reckless", {"route": {"destination": "cauldron"}})],
    "rogue-trader-core": [("rogue-trader-core", {"ship": {"morale": 6}})],
    "black-crusade": [("black-crusade", {"ship": {"morale": 6}})],
    "star-wars-d6": [
        ("star-wars", {"route": {"difficulty": 18}}),
        ("star-wars", {"route": {"difficulty": 18}, "ship": {"backup_hyperdrive": None}}),
        ("star-wars", {"route": {"difficulty": 60}}),
    ],
}
NEVER_GIVE_UP = [("black-crusade", "abandoned"), ("rogue-trader-core", "abandoned")]
ENDINGS = [(key, end) for key in RULESETS for end in RULESETS[key].endings if (key, end) not in NEVER_GIVE_UP]


def ending_of(plan, seed):
    game = Game.board(RULESETS[plan.ruleset], plan, seed, Controls())
    game.proceed()
    while prompt := game.save.prompt:
        game.answer(Answer(option=prompt.standing), "GM")
    return game.save.ending


def find(ruleset, ending):
    """A voyage file and a seed that come to this ending."""
    trips = []
    for name, changes in ROUGH_TRIPS[ruleset]:
        voyage = example(name)
        for table, values in changes.items():
            voyage[table] = {
                key: value for key, value in (voyage[table] | values).items() if value is not None
            }
        trips.append((voyage, plan_of(voyage)))
    found = (
        (voyage, str(seed))
        for seed in range(2000)
        for voyage, plan in trips
        if ending_of(plan, str(seed)) == ending
    )
    return next(found)


def as_typed(value, path=""):
    """A voyage file as edits to the dialog."""
    if not isinstance(value, dict | list):
        return {path[:-1]: value if isinstance(value, bool) else str(value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: typed for name, part in parts for key, typed in as_typed(part, f"{path}{name}.").items()}


@pytest.mark.parametrize(("ruleset", "ending"), ENDINGS)
def test_the_last_card_and_the_journal_tell_the_ending(server, ruleset, ending):
    voyage, server.seed = find(ruleset, ending)
    ship = {"uuid": SHIP, "name": "Ship", "type": "vehicle", "source": {}, "receipts": []}
    gm = server.paired_tab(Foundry(system="unheard-of", actors={SHIP: ship}))
    gm.form("settings", {"ruleset": ruleset})
    gm.depart(as_typed(voyage), GM)
    gm.finish()
    (log,) = gm.foundry.journal.values()
    assert gm.foundry.lines()[-1]["event"]["ending"] == log["lines"][-1]["event"]["ending"] == ending
