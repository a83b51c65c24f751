import pytest

from tests.bridge.tabs import GmTab
from tests.bridge.terminal_user import EXAMPLES, edited, voidhelm
from voidhelm_bridge.config.rulesets import Rulebooks, rulesets

HOUSE_RULES = EXAMPLES / "house-rules.toml"


@pytest.mark.parametrize("key", ["rogue-trader", "rogue-trader-core", "black-crusade", "star-wars-d6"])
def test_every_ruling_table_and_row_is_printed(key):
    shown = set(voidhelm("rules", key.upper()).out.split())
    assert shown >= set(type(Rulebooks().rules(key).rulings).model_fields)
    for table, rows in rulesets()[key].tables.items():
        assert shown >= {f"[{table}]", *rows}
    assert f"({key})" in voidhelm("rules").out


def test_house_rules_are_printed_as_they_stand():
    shown = voidhelm("rules", "--house-rules", HOUSE_RULES).words
    assert "chase_degrees 3 (default: 5)" in shown
    assert "cauldron name = The Cauldron; route = haunted; astronomican = shrouded" in shown
    assert "losses = { morale = 1d10+2; crew = 1d5 }" in shown
    assert "star-wars-d6" not in shown


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["rules", "star wars"], "did you mean “star-wars-d6”?"),
        (["rules", "star-wars-d6", "--house-rules", HOUSE_RULES], "are for rogue-trader"),
        (["play", EXAMPLES / "star-wars.toml", "--house-rules", HOUSE_RULES], "are for rogue-trader"),
        (["rules", "--house-rules", HOUSE_RULES, "--house-rules", HOUSE_RULES], "already has house rules"),
    ],
)
def test_rules_that_would_not_apply_are_refused(command, message):
    ran = voidhelm(*command)
    assert (ran.status, message in ran.err) == (2, True)


def test_a_server_does_not_start_on_bad_house_rules(tmp_path):
    (folder := tmp_path / "house-rules").mkdir()
    path = edited(folder, "house-rules", ("low = 6\nhigh = 6", "low = 7\nhigh = 7"))
    ran = voidhelm("serve", "--port", 0, "--data-dir", tmp_path)
    assert ran.status == 2
    assert ran.err == f"{path}: encounters: there is a gap at 6, between “choir” and “incursion”\n"


def test_a_voyage_keeps_the_rules_that_it_started_with(server, gm, tmp_path):
    gm.depart()
    (path := tmp_path / "gentle.toml").write_text(
        'ruleset = "rogue-trader"\nrulings.hull_loss_costs_crew = false\nencounters.breakers.name = "Skerry"'
    )
    server.house_rules = [path]
    server.restart()

    gm = GmTab(server, gm.foundry, token=gm.token)
    gm.finish()
    assert (gm.foundry.tracks(), "Skerry" in str(gm.foundry.cards)) == ((27, 92, 92), False)
    gm.depart()
    gm.finish()
    assert (gm.foundry.tracks(), "Skerry" in str(gm.foundry.cards)) == ((19, 92, 92), True)
