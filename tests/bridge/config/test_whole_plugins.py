"""A plug-in brings its own roles, starter file and sheet profile, and one written for 0.1.0 still plays."""

import json
from pathlib import Path

import pytest

from tests.bridge.config.installed import BARGE, WHOLE
from tests.bridge.sailing import ChartedTab
from tests.bridge.sheets.worlds import ListedFoundry, fields, values
from tests.bridge.tabs import GM, SHIP
from tests.bridge.terminal_user import voidhelm
from tests.bridge.writing import Writer

FROM_0_1_0 = "from tests.bridge.config.sky_barge_0_1_0 import SkyBarge as Rules"
VOYAGE = 'ruleset = "sky-barge"\nship.name = "Moth"\nroute.legs = 2\nofficers = [{}]'
SKIPPER = '{ name = "Skipper", role = "navigator" }'


def skyfarers(system="skyfarers", **options):
    def actor(uuid, kind, source):
        return {"uuid": uuid, "name": uuid.partition(".")[2], "type": kind, "source": source, "receipts": []}

    crew = {"skipper": "ada", "riggers": ["Actor.bo", ""]}
    actors = [
        actor(SHIP, "barge", {"rigging": {"sails": "9"}, "crew": crew}),
        actor("Actor.ada", "aeronaut", {"skills": {"knots": 2}, "job": "Sky pilot"}),
        actor("Actor.bo", "aeronaut", {"skills": {"knots": "5"}, "job": "RIGGER"}),
    ]
    return ListedFoundry(system, {each["uuid"]: each for each in actors}, **options)


def play(*officers):
    Path("trip.toml").write_text(VOYAGE.format(", ".join(officers)))
    return voidhelm("play", "trip.toml", "--auto", "--seed", 1, "--json")


def test_its_starter_file_plays(site):
    site.install("sky-barge", WHOLE)
    assert voidhelm("init", "Sky Barge").status == 0
    assert voidhelm("play", "voyage.toml", "--auto", "--json").json["ending"] in ("arrived", "lost")


@pytest.mark.parametrize(("patching", "ending"), [("false", "lost"), ("true", "arrived")])
def test_house_rules_change_its_tables_and_rulings(site, patching, ending):
    site.install("sky-barge", WHOLE)
    voidhelm("init", "sky-barge")
    all_gales = f'ruleset = "sky-barge"\nrulings.patching = {patching}\n[winds]\nfair = false\ngale.high = 6'
    Path("house.toml").write_text(all_gales)
    ran = voidhelm("play", "voyage.toml", "--house-rules", "house.toml", "--auto", "--json")
    assert ran.json["ending"] == ending


def test_the_gm_writes_an_event_for_one_from_0_1_0_and_the_table_rolls_its_test(site, server):
    site.install("sky-barge", FROM_0_1_0)
    gm = Writer(server, skyfarers())
    gm.form("settings", {"ruleset": "sky-barge"})
    failing = {"test.failed.effects.0.track": "sails", "test.failed.effects.0.amount": "2"}
    gm.write({"name": "Geese", "test.skill": "Shooing"} | failing, "first")
    gm.depart({"chart.to": "wick", "officers.0.name": "Ada", "officers.0.role": "navigator"}, GM)
    gm.answer()
    assert "Shooing" in gm.prompt["text"]["en"]
    gm.answer("failed")
    loss = gm.foundry.lines("change")[0]["event"]
    assert (loss["track"], loss["before"] - loss["after"]) == ("sails", 2)


def test_its_roles_replace_the_usual_ones_and_a_navigator_is_still_needed(site):
    site.install("sky-barge", WHOLE)
    rigger = '{ name = "Bo", role = "Rigger" }'
    assert play(SKIPPER, rigger).status == 0
    assert "“navigator”, and none has" in play(rigger).err
    assert "expected one of: navigator, rigger" in play(SKIPPER, '{ name = "Bo", role = "healer" }').err


def test_its_sheets_are_read_and_written_with_nothing_set_up(site, server):
    site.install("sky-barge", WHOLE)
    gm = server.paired_tab(foundry := skyfarers())
    assert [frame["ship_types"] for frame in gm.frames if "ship_types" in frame] == [["barge"]]

    shown = gm.form("voyage", submit=False, subject=SHIP)
    assert (shown["form"]["ruleset"], *values(shown, "ship.sails")) == ("sky-barge", "9")
    assert values(shown, "officers.0.name", "officers.0.role") == ("ada", "navigator")
    assert values(shown, "officers.1.role", "officers.1.skills.knots") == ("rigger", "5")
    posts = [choice["label"]["en"] for choice in fields(shown)["officers.1.role"]["choices"]]
    assert posts == ["None", "Navigator", "Rigger"]

    gm.depart({"route.legs": "12"}, GM)
    gm.finish()
    torn = len(foundry.lines("change"))
    assert torn
    assert foundry.value("rigging.sails") == str(9 - torn)


def test_posts_may_be_kept_on_the_characters(site, server):
    maps = """(
        ShipMap(system="skyfarers", actor_types=("barge",), paths={}, crew="crew.riggers"),
        CharacterMap(
            system="skyfarers", actor_types=("aeronaut",), paths={},
            post="job", roles={"sky-pilot": "navigator"},
        ),
    )"""
    site.install("sky-barge", f"{BARGE}class Rules(SkyBarge):\n    sheet_maps = {maps}")
    shown = server.paired_tab(skyfarers(party=["Actor.ada"])).form("voyage", submit=False, subject=SHIP)
    assert values(shown, "officers.0.role", "officers.1.role") == ("rigger", "navigator")


def test_its_roles_are_forgotten_under_another_ruleset(site, server):
    site.install("sky-barge", WHOLE)
    gm = server.paired_tab(skyfarers())
    gm.depart({"route.legs": "1", "officers.2.name": "Cy", "officers.2.role": "rigger"}, GM)
    gm.finish()
    gm.form("settings", {"ruleset": "rogue-trader"})
    shown = gm.form("voyage", submit=False, subject=SHIP)
    (row,) = [path.removesuffix("name") for path, field in fields(shown).items() if field["value"] == "Cy"]
    assert values(shown, f"{row}role") == ("",)


@pytest.mark.parametrize("stats", [{"systemId": "skyfarers"}, {}])
def test_the_sheet_command_reads_its_ships(site, stats):
    site.install("sky-barge", WHOLE)
    export = {"name": "Moth", "type": "barge", "system": {"rigging": {"sails": 4}}, "_stats": stats}
    Path("moth.json").write_text(json.dumps(export))
    read = {"profile": "sky-barge", "ship": {"name": "Moth", "sails": 4}, "left_out": []}
    assert voidhelm("sheet", "moth.json", "--json").json == read
    assert "Sails 4 written back" in voidhelm("sheet", "moth.json").words


def test_one_written_for_0_1_0_plays_at_the_command_line(site):
    site.install("sky-barge", FROM_0_1_0)
    assert play(SKIPPER, '{ name = "Bo", role = "healer" }').json["ending"] == "arrived"
    assert voidhelm("forecast", "trip.toml", "--runs", 50, "--json").json["runs"] == 50
    assert "has no voyage file for it" in voidhelm("init", "sky-barge").err


def test_one_written_for_0_1_0_plays_at_a_table(site, server):
    site.install("sky-barge", FROM_0_1_0)
    gm = server.paired_tab(skyfarers())
    gm.form("settings", {"ruleset": "sky-barge"})
    gm.depart({"route.legs": "2", "officers.0.name": "Ada", "officers.0.role": "navigator"}, GM)
    gm.finish()
    assert [line["event"]["ending"] for line in gm.foundry.lines("ending")] == ["arrived"]


def test_one_written_for_0_1_0_sails_a_journey_on_a_chart(site, server):
    site.install("sky-barge", FROM_0_1_0)
    gm = ChartedTab(server, skyfarers())
    gm.form("settings", {"ruleset": "sky-barge"})
    skipper = {"officers.0.name": "Ada", "officers.0.role": "navigator"}
    gm.sail_a_leg({"chart.to": "rest", "chart.stops": "wick"} | skipper, GM)
    gm.steer(sender=GM)
    gm.finish()
    assert gm.ship.sailed == [("toll", "wick"), ("wick", "rest")]
