"""`voidhelm sheet`, on the files that Export Data saves."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.bridge.sheets.shapes import LEDGER, OPEND6, SHIP, WARHAMMER
from tests.bridge.terminal_user import voidhelm
from tests.browser.standin.worlds import item
from voidhelm_rules.dotted import put

SHAPES = WARHAMMER | OPEND6
FREIGHTER = {"name": SHIP, "damage": "none", "hyperdrive": 2}


@pytest.fixture
def sheet(tmp_path):
    def run(export, *options):
        path = tmp_path / "ship.json"
        path.write_bytes(export if isinstance(export, bytes) else json.dumps(export).encode())
        return voidhelm("sheet", path, *options)

    return run


def changed(key, changes):
    export = SHAPES[key].export()
    for path, value in changes.items():
        put(export, path, value)
    return export


def leaves(tree, above=""):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield f"{above}{key}", value
        if isinstance(value, dict | list):
            yield from leaves(value, f"{above}{key}.")


@pytest.mark.parametrize("key", WARHAMMER)
def test_each_rogue_trader_ship_is_read_for_the_core_rulebook(sheet, key):
    options = ("--ruleset", "Rogue Trader core")
    ship = sheet(SHAPES[key].export(), *options, "--json").json["ship"]
    used = ("hull", "crew", "morale", "crew_rating", "manoeuvrability", "components")
    assert [ship[each] for each in used] == [LEDGER[each] for each in used]
    assert "Warp Sextant" in sheet(SHAPES[key].export(), *options).words


@pytest.mark.parametrize(
    ("ruleset", "message"),
    [("star-wars-d6", "It suits: rogue-trader, rogue-trader-core"), ("rogue-trader-cor", "did you mean")],
)
def test_a_ruleset_that_cannot_read_the_sheet_is_named(sheet, ruleset, message):
    ran = sheet(SHAPES["LR"].export(), "--ruleset", ruleset)
    assert ran.status == 2 and message in ran.err


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize("key", SHAPES)
def test_each_system_is_told_by_its_shape(sheet, key, stamped):
    read = sheet(SHAPES[key].export(stamped), "--json").json
    assert read["ship"].pop("damaged", []) == (["Runecaster"] if key in ("WH", "AQ", "TT") else [])
    assert (read["profile"], read["ship"]) == (key, LEDGER if key in WARHAMMER else FREIGHTER)


@pytest.mark.parametrize("key", SHAPES)
def test_quoted_numbers_stray_spaces_capitals_a_bom_and_crlf_change_nothing(sheet, key):
    export = SHAPES[key].export()
    scalars = {path: value for path, value in leaves(export) if not isinstance(value, dict | list)}
    untidy = {
        path: f" {value if path.endswith('name') else str(value).upper()} " for path, value in scalars.items()
    }
    text = json.dumps(changed(key, untidy), indent=2).replace("\n", "\r\n")
    assert sheet(text.encode("utf-8-sig"), "--json").json == sheet(export, "--json").json


def test_an_old_export_keeps_its_fields_under_data(sheet):
    old = json.dumps(WARHAMMER["NF"].export(stamped=False)).replace('"system"', '"data"')
    assert sheet(old.encode(), "--json").json["ship"] == LEDGER


@pytest.mark.parametrize(
    ("key", "changes", "profile", "read"),
    [
        ("LR", {"system.crew.skill": "incompetent"}, "LR", {"crew_rating": 10}),
        ("NF", {"system.crewSkill": "incompetent"}, "NF", {"crew_rating": 20}),
        ("NF", {"system.crewSkill": "", "system.armour": None}, "NF", {"crew_rating": None, "armour": None}),
        ("RT3", {"system.hull.value": -3}, "RT3", {"hull": 0}),
        ("WH", {"type": "starship", "system.hullIntegrity.value": 40}, "WH", {"hull": 35}),
        ("AQ", {"system.hullIntegrity": {"value": 0, "max": 0}}, "AQ", {"hull": 0, "hull_max": 0}),
        ("SH", {"system.maneuverability": -5}, "SH", {"manoeuvrability": -5}),
        ("OD1", {"system.damage.value": "OD6S.DAMAGE_NONE"}, "OD1", {"damage": "none"}),
        ("OD1", {"system.damage.value": "OD6S.DAMAGE_SEVERE"}, "OD1", {"damage": "severe"}),
        ("OD1", {"system.interstellar_drive.value": "x1/2"}, "OD1", {"hyperdrive": 0.5}),
        ("OD2", {"system.damage.value": "OD6S.DAMAGE_VERY_LIGHT"}, "OD2", {"damage": "none"}),
        ("OD3", {"system.damage.value": "OD6S.DAMAGE_HEAVY"}, "OD3", {"damage": "heavy"}),
    ],
)
def test_the_systems_own_quirks(sheet, key, changes, profile, read):
    found = sheet(changed(key, changes), "--json").json
    assert (found["profile"], {key: found["ship"].get(key) for key in read}) == (profile, read)


def test_names_are_reported_as_the_rules_spell_them_and_the_rest_are_carried(sheet):
    typed = ["Gellar", "markov II", "Warp Sextant (Best)", "Emergency Energy Reserves"]
    export = changed("LR", {"items": [item(name, "shipComponent") for name in typed]})
    export["items"].append(item("Torpedo Tubes", "shipWeapon", {"damage": "—"}))
    reported = ["Gellar", "Markov 2 Warp Engine", "Warp Sextant", "Emergency Energy Reserves"]
    assert sheet(export, "--json").json["ship"]["components"] == reported
    plain = sheet(export).words
    assert "markov II Taken for: Markov 2 Warp Engine" in plain
    assert "Emergency Energy Reserves No effect" in plain
    assert "Torpedo Tubes has no damage" in plain


@pytest.mark.parametrize(
    ("export", "complaint"),
    [
        (b"{", "is not valid JSON"),
        ({"name": SHIP, "type": "ship"}, "system: is missing"),
        ({"name": SHIP, "type": "ship", "system": {}}, "system: is not the shape of any ship"),
        (WARHAMMER["LR"].officers[0], "type: “explorer” is not a ship"),
        (
            changed("RT3", {"_stats.systemId": "rogue-trader-unofficial"}),
            "_stats.systemId: Voidhelm has no profile",
        ),
        (changed("LR", {"items": [7]}), "items.0: should be a table"),
        (
            changed("NF", {"system.hullIntegrity.value": "lots"}),
            "system.hullIntegrity.value: should be a number",
        ),
        (changed("NF", {"system.hullIntegrity.max": "lots"}), "system.hullIntegrity.max: should be a number"),
        (changed("NF", {"system.hullIntegrity": 35}), "system.hullIntegrity.value: is missing"),
        (changed("NF", {"system.crewSkill": "superb"}), "system.crewSkill: should be one of"),
        (changed("NF", {"system.shields": 99}), "void_shields: should be at most 20"),
        (changed("OD2", {"system.damage.value": "melted"}), "system.damage.value: should be one of"),
    ],
)
def test_a_bad_export_names_the_file_the_key_and_the_cause(sheet, export, complaint):
    ran = sheet(export, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert "ship.json: " in ran.err
    assert complaint in ran.err


@settings(max_examples=300, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), st.sampled_from(list(SHAPES)), st.sampled_from([[], ["--json"]]))
def test_no_value_in_any_place_crashes_it(sheet, data, key, options):
    path = data.draw(st.sampled_from([path for path, _ in leaves(SHAPES[key].export())]))
    junk = data.draw(st.sampled_from([None, "", "x", -1, 1e99, 10**400, True, [], [{}], {}, {"value": []}]))
    assert sheet(changed(key, {path: junk}), *options).status in (0, 2)
