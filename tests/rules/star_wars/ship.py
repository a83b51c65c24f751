"""A plain freighter on a 28-hour trip, and ways to start its voyage part of the way through."""

from tests.rules.scripted import Scripted

SKILLS = {"astrogation": "3D", "repair": "3D", "survival": "3D", "stamina": "2D"}
PASS, MISS = [5, 4, 4], [4, 4, 4]
"""3D against Moderate."""


def voyage(route=None, ship=None, pilot=None, others=(), **tables):
    return {
        "ruleset": "star-wars-d6",
        "ship": {"name": "Crate", "hyperdrive": 2, "backup_hyperdrive": 12} | (ship or {}),
        "officers": [{"name": "Pilot", "role": "navigator", "skills": SKILLS} | (pilot or {}), *others],
        "route": {"base_hours": 14} | (route or {}),
        **tables,
    }


def fly(dice, answers=None, house_rules=None, tracks=None, **changes):
    return Scripted(voyage(**changes), dice, answers, tracks=tracks, house_rules=house_rules)


def meet(mishap, dice, answers=None, state=None, house_rules=None, **changes):
    state = {"coming": mishap, "remaining": 28, "missed_by": 1} | (state or {})
    return Scripted(voyage(**changes), dice, answers, "mishap", state, house_rules=house_rules)


def said(run, key):
    return [event.text.en for event in run.told(key)]


def asked(run, key):
    return [prompt for prompt in run.prompts if prompt.key == key]


def targets(run):
    return [test.target for test in run.of_kind("test")]


def totals(run):
    return [test.total for test in run.of_kind("test")]


def marked(run):
    return [kept.name for kept in run.of_kind("kept") if kept.book == "damaged"]
