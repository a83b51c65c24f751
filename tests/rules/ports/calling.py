"""Ships that need a port, and ways to read what a call did for them."""

VOIDSHIP = {"name": "Venture", "hull": 30, "crew": 100, "morale": 100, "crew_rating": 30}
MAXIMA = {"hull_max": 30, "crew_max": 100, "morale_max": 100}
WRECK = {
    "hull": 0,
    "crew": 0,
    "morale": 0,
    "damaged": ["Warp Sextant"],
    "conditions": {"days_since_supplies": 200, "illness": 4, "haunted": True},
}
LANES = [{"id": "maw", "name": "The Maw"}, {"name": "Home run", "charts": "best"}]


def voidship(ship=None, ruleset="rogue-trader", officer=None, **port):
    return {
        "ruleset": ruleset,
        "ship": VOIDSHIP | MAXIMA | (ship or {}),
        "officers": [{"name": "Ada", "role": "navigator", "skills": {"tech_use": 50}} | (officer or {})],
        "port": {"profit_factor": 40} | port,
    }


def freighter(ship=None, **port):
    return {
        "ruleset": "star-wars-d6",
        "ship": {"name": "Late Delivery"} | (ship or {}),
        "officers": [{"name": "Jax", "role": "navigator", "skills": {"repair": "3D"}}],
        "port": port,
    }


def targets(run):
    return [test.target for test in run.of_kind("test")]


def repaired(run):
    return [each.name for each in run.of_kind("kept") if each.book == "repaired"]


def conditions(run):
    return {each.name: each.values["now"] for each in run.of_kind("kept") if each.book == "conditions"}
