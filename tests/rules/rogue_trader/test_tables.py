import pytest

from tests.rules.rogue_trader.ship import DAYS, play, targets, voyage
from tests.rules.scripted import RULESETS, plan_of

RULESET = RULESETS["rogue-trader"]
TABLES = plan_of(voyage()).tables

# The multiplier, then the modifiers to steering and to finding the Astronomican.
REGIONS = {
    "Winterscale’s Realm": (1, 10, 0),
    "Ragged Worlds": (2, 0, -10),
    "Heathen Stars": (1, 10, 0),
    "Accursed Demense": (2, 0, -10),
    "Cinerius Maleficum": (2, 0, -10),
    "Cauldron": (4, -10, -20),
    "Rifts of Hecaton": (8, -20, -40),
    "Foundling Worlds": (4, -10, -10),
    "Unbeholden Reaches": (8, -20, -20),
}


@pytest.mark.parametrize(("region", "row"), REGIONS.items())
def test_each_region(region, row):
    multiplier, steering, locating = row
    run = play("distance", [(5, 3), 55, 55 + locating, 1], route={"destination": region})
    assert run.state["needed"] == 3 * multiplier
    assert targets(run, "astronomican") == [55 + locating]
    assert targets(run, "steering") == [50 + steering]


def test_the_maw_is_stable_and_visible_and_needs_one_success():
    run = play("distance", [55, 55, 1], route={"destination": "The Maw", "distance": None})
    assert (run.state["needed"], targets(run, "astronomican"), targets(run, "steering")) == (1, [55], [60])


@pytest.mark.parametrize(
    ("charts", "bonus"), [("none", -60), ("poor", -20), ("common", 0), ("good", 10), ("best", 20)]
)
def test_each_quality_of_charts(charts, bonus):
    assert targets(play("steering_check", [1], route={"charts": charts}), "steering") == [60 + bonus]


@pytest.mark.parametrize(
    ("components", "locating", "steering", "successes", "two_degrees_bring"),
    [
        (["Geller Field", "Strelov 1 Warp Engine", "Barracks"], 0, 0, 1, "sickness"),
        (["Warpsbane Hull"], 0, 10, 1, "breakers"),
        (["Belecane Geller Field"], 0, 10, 1, "horror"),
        (["Fleet Flag Bridge"], 0, 5, 1, "sickness"),
        (["Runecaster"], 0, 20, 2, "sickness"),
        (["Warp Sextant"], 0, 20, 1, "sickness"),
        (["Warp Antenna"], 20, 0, 1, "storm"),
        (["Miloslav Warp Engine"], 0, 0, 2, "storm"),
        (["Markov 1 Warp Engine"], 0, 0, 1, "sickness"),
        (["Markov 2 Warp Engine"], 0, 0, 1, "sickness"),
        (["Starchart Collection"], 0, 0, 1, "sickness"),
        (["Warp Sextant", "warp sextant (spare)"], 0, 20, 1, "sickness"),
        (["Warpsbane Hull", "Warp Antenna", "Miloslav Warp Engine"], 20, 10, 2, "storm"),
    ],
)
def test_each_component(components, locating, steering, successes, two_degrees_bring):
    target = 60 + steering
    run = play("astronomican", [55 + locating, target, *DAYS, target + 20], components=components)
    assert targets(run, "astronomican") == [55 + locating]
    assert targets(run, "steering") == [target, target]
    assert run.state["successes"] == successes
    assert run.prompts[-1].key == f"approval.{two_degrees_bring}"


SPELLINGS = {
    "warpsbane": ["Warpsbane Hull", "warp's bane hull", "WARPBANE HULL", "Warpsbane Hull (Large)"],
    "belecane": [
        "Belecane-Pattern 90.r Gellar Field",
        "Belecane-pattern 90.r Gellar Field",
        "Bellecane Geller Field",
    ],
    "flag_bridge": ["Fleet Flag Bridge", "Fleet Flag Bridge 2", "flag bridge"],
    "runecaster": ["Runecaster", "Eldar rune-caster"],
    "sextant": ["Warp Sextant", "Warp Sextant (Best)", "warp sextent"],
    "antenna": ["Warp Antenna", "Warp Antennae"],
    "miloslav": ["Miloslav G-616.b Warp Engine", "Miloslav H-616.b Warp Engine", "Miloslav drive"],
    "markov_1": ["Markov 1 Warp Engine", "Markov I", "markov1", "Markov 1 Warp Engine 2"],
    "markov_2": ["Markov 2 Warp Engine", "markov II", "Markov Mk. II drive", "Markov 2 Warp Engine 1"],
    "starcharts": ["Starchart Collection", "Star Charts"],
    "geller_field": [
        "Gellar",
        "Gellar Field",
        "Geller Field",
        "Standard Gellar Field",
        "Emergency Field",
        "Emergency Geller Field",
        "Mezoa Gellar Void Integrant",
    ],
    "warp_engine": [
        "Strelov 1 Warp Engine",
        "Strelov 2 Warp Engine",
        "Albanov 1 Warp Engine",
        "Klenova Class M Warp Engine",
        "Markov Warp Engine",
        "Markov 3 Warp Engine",
        "Markov 12",
    ],
    "augur_array": [
        "Witch Augur",
        "Mark-100 Auger Array",
        "Mark 201.b Auger Array",
        "M-201.b Augur Array",
        "Deep Void Augur Array",
        "R-50 Auspex Multi-band",
    ],
    "hull_fitting": ["Augmented Retro-thrusters", "Micro Laser Defense Grid", "Power Ram", "Gravity Sails"],
    None: [
        "Warp Gate Map",
        "Warp Disruptor",
        "Emergency Energy Reserves",
        "Ship Master’s Bridge",
        "Flight Command Bridge",
        "Combat Bridge",
        "Vox Antenna",
        "Starcraft Hangar",
        "Star Chamber",
        "Stellar Observatory",
        "Wine Cellar",
        "Sexton’s Cell",
        "Voxcaster",
        "Reinforced Hull",
        "Boarding Ramp",
        "Jovian Pattern Class 2 Drive",
        "The",
    ],
}


@pytest.mark.parametrize(("name", "key"), [(name, key) for key, names in SPELLINGS.items() for name in names])
def test_components_are_matched_however_they_are_spelt(name, key):
    assert TABLES.component_named(name) == key


def test_components_with_an_effect_are_reported_by_their_proper_names():
    typed = [names[-1] for names in SPELLINGS.values()]
    assert RULESET.tidy_ship({"components": typed}, TABLES)["components"] == [
        "Warpsbane Hull",
        "Belecane Geller Field",
        "Fleet Flag Bridge",
        "Runecaster",
        "Warp Sextant",
        "Warp Antenna",
        "Miloslav Warp Engine",
        "Markov 1 Warp Engine",
        "Markov 2 Warp Engine",
        "Starchart Collection",
        *typed[10:],
    ]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("winterscales realm", "winterscales_realm"),
        ("Winterscale's Realm", "winterscales_realm"),
        ("The Accursed Demesne", "accursed_demesne"),
        ("acursed demesne", "accursed_demesne"),
        ("Cinerus Maleficum", "cinerus_maleficum"),
        ("THE CAULDRON", "cauldron"),
        ("rifts-of-hecaton", "rifts_of_hecaton"),
        ("Foundling World", "foundling_worlds"),
        ("maw", "maw"),
        ("Worlds", None),
        ("The Jaw", None),
        ("Calixis Sector", None),
    ],
)
def test_regions_are_matched_as_loosely(name, key):
    assert TABLES.region_named(name) == key
