import re
import unicodedata

import pytest

from tests.bridge.terminal_user import EXAMPLES, edited, voidhelm
from voidhelm_bridge.config.rulesets import Rulebooks

VOYAGES = ("prepared", "reckless", "maw", "rogue-trader-core", "black-crusade", "star-wars")
KEY = r"\b\w+(?= = )|(?<=^\[)[\w.]+|(?<=^\[\[)[\w.]+"
KEYWORDS = r'(?:ruleset|role|distance|charts|ritual|damage|astrogation|morale) = "[^"]+"'


def each(pattern, change):
    return lambda text: re.sub(pattern, lambda found: change(found[0]), text, flags=re.MULTILINE)


HABITS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "capital keys": each(KEY, str.upper),
    "keys with spaces": each(r"\b\w+_\w+(?= = )", lambda key: f'" {key.replace("_", " ").title()}"'),
    "capital values": each(KEYWORDS, str.upper),
    "stray spaces": each(r'"[^"\n]+"', lambda text: f'"  {text[1:-1]} "'),
    "quoted numbers": each(r"(?<== )\d+\b", lambda number: f'" +{number} "'),
    "quoted switches": each(r"(?<== )(true|false)", lambda switch: f'"{switch.title()} "'),
    "spaced dice": each(r"\d[dD]\d*\+\d", lambda dice: dice.upper().replace("+", " + ")),
    "a dotted rule": lambda text: f"# {'.' * 300}\n{text}",
}


def retyped(folder, example, habit):
    path = folder / f"{example}.toml"
    path.write_bytes(HABITS[habit]((EXAMPLES / path.name).read_text(encoding="utf-8")).encode())
    return path


def meaning(path):
    _, plan = Rulebooks().read_voyage(path)
    fields = plan.model_dump()
    # A chart's quality is kept as it was typed, and looked up when it is used.
    fields["route"]["charts"] = getattr(plan, "charts", None)
    return fields


@pytest.mark.parametrize("habit", HABITS)
def test_voyage_files_mean_the_same_however_they_are_typed(tmp_path, habit):
    for example in VOYAGES:
        assert meaning(retyped(tmp_path, example, habit)) == meaning(EXAMPLES / f"{example}.toml")


@pytest.mark.parametrize("habit", HABITS)
def test_house_rules_mean_the_same_however_they_are_typed(tmp_path, habit):
    typed, clean = (
        Rulebooks([path]).rules("rogue-trader")
        for path in (retyped(tmp_path, "house-rules", habit), EXAMPLES / "house-rules.toml")
    )
    assert typed.rulings == clean.rulings
    assert typed.tables.model_dump_json().lower() == clean.tables.model_dump_json().lower()
    assert (typed.tables.charts["heirloom"], typed.tables.encounters["choir"].low) == (40, 5)


@pytest.mark.parametrize("typed", ["Winterscale's Realm", "WINTERSCALE’S  REALM", "winterscales realm"])
def test_any_apostrophe_names_the_region(tmp_path, typed):
    _, plan = Rulebooks().read_voyage(edited(tmp_path, "prepared", ("Accursed Demesne", typed)))
    assert plan.region == "winterscales_realm"


def test_accents_saved_as_separate_marks_are_joined(tmp_path):
    name = unicodedata.normalize("NFD", "Misère")
    _, plan = Rulebooks().read_voyage(edited(tmp_path, "prepared", ("Patient Ledger", name)))
    assert plan.ship.name == "Mis\u00e8re"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("armour", "armor", "ship.armor: unknown key; did you mean “armour”?"),
        ("[route]", "[rout]", "rout: unknown key; did you mean “route”?"),
        ("awareness", "awarness", "officers.0.skills.awarness: unknown key; did you mean “awareness”?"),
        ("[route]", "[rulings]\nmathammer = true\n[route]", "rulings.mathammer: unknown key; did you mean"),
        ("[route]", "[tables.charts]\ngood = 99\n[route]", "tables: unknown key"),
        ("Accursed Demesne", "Terra", "route.destination: “Terra” is not a known region"),
        ("hull = 35", "hull = -5", "ship.hull: should be at least 0, not -5"),
        ("hull = 35", "hull = 35.5", "ship.hull: should be a whole number, not 35.5"),
        ("hull = 35", "hull = true", "ship.hull: should be a number, not true or false"),
        ("hull = 35", "hull = 35\nHull = 40", "ship.hull: is given twice"),
        ("hull = 35\n", "", "ship.hull: is missing"),
        ('role = "navigator"\n', "", "officers: one officer must have the role “navigator”, and none has"),
        ('"captain"', '"navigator"', "officers: one officer must have the role “navigator”, and 2 have"),
        ('"good"', '"goood"', "route.charts: “goood” is not known; did you mean “good”?"),
        ('"1d10+2"', '"1d10 2"', "ship.weapons.0.damage: “1d10 2” is not dice"),
        (
            "rogue-trader",
            "rouge trader",
            "ruleset: “rouge trader” is not known; did you mean “rogue-trader”?",
        ),
        ('ruleset = "rogue-trader"', "", "ruleset: is missing"),
    ],
)
def test_a_mistake_exits_2_with_the_file_the_key_and_the_cause(tmp_path, old, new, message):
    path = edited(tmp_path, "prepared", (old, new))
    ran = voidhelm("play", path, "--auto", "--json")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith(f"{path}: {message}")


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"Late Delivery"', "“Late Delivery”", "straight quotes"),
        ('"Late Delivery"', '"Late Delivery”', "straight quotes"),
        ("nav_computer = true", "nav_computer = True", "true and false in lower case"),
        ('"4D+2"', "4D+2", "Text and dice go in quotes"),
        ("hyperdrive = 2\n", "hyperdrive = 2\nhyperdrive = 3\n", "given already"),
        ("[ship]", "```toml", "Delete it"),
    ],
)
def test_bad_toml_is_shown_with_its_line_and_what_to_do(tmp_path, old, new, advice):
    ran = voidhelm("play", edited(tmp_path, "star-wars", (old, new)))
    assert ran.status == 2
    assert all(
        part in ran.err for part in ("is not valid TOML", "at line", new.strip().split("\n")[-1], advice)
    )


def test_an_officer_under_single_brackets_is_told_to_use_double(tmp_path):
    ran = voidhelm("play", edited(tmp_path, "star-wars", ("[[officers]]", "[officers]")))
    assert "officers: should be a list; head each entry with [[officers]]" in ran.err


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_refused_and_not_guessed_at(tmp_path, encoding):
    (path := tmp_path / "voyage.toml").write_bytes('ruleset = "é"'.encode(encoding))
    ran = voidhelm("play", path)
    assert (ran.status, ran.err) == (
        2,
        f"{path}: is not UTF-8 text; save it again with UTF-8 as the encoding\n",
    )


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        ran = voidhelm("play", path)
        assert (ran.status, ran.err.startswith(f"{path}: cannot be read")) == (2, True)
