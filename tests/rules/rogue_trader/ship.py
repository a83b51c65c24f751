"""The ship that these tests sail, and ways to start it at any point of a voyage.

It is bound for the Heathen Stars (Stable, Visible) with common charts, so it steers at 60.
"""

from tests.rules.scripted import Scripted

NAVIGATOR = {
    "name": "Navigator",
    "role": "navigator",
    "skills": {
        "navigation_warp": 50,
        "navigation_stellar": 45,
        "psyniscience": 55,
        "awareness": 40,
        "willpower": 35,
    },
}
CAPTAIN = {"name": "Captain", "role": "captain", "skills": {"charm": 60, "command": 52, "deceive": 70}}
PILOT = {"name": "Pilot", "role": "pilot", "skills": {"pilot": 50, "ballistic_skill": 45}}
HEALER = {"name": "Healer", "role": "healer", "skills": {"medicae": 65, "intelligence": 49}}
OFFICERS = [NAVIGATOR, CAPTAIN, PILOT, HEALER]
SHIP = {
    "name": "Proving Flight",
    "hull": 40,
    "crew": 100,
    "morale": 100,
    "crew_rating": 30,
    "armour": 15,
    "manoeuvrability": 0,
}
MAW = {"destination": "The Maw"}

DAYS = [(10, 4), (100, 30)]
"""A steering check's 4 days aboard and 50 real days."""


def voyage(officers=OFFICERS, route=None, rulings=None, orders=None, **ship):
    return {
        "ruleset": "rogue-trader",
        "ship": SHIP | ship,
        "officers": officers,
        "route": {"destination": "Heathen Stars", "distance": "within"} | (route or {}),
        "rulings": rulings or {},
        "orders": orders or {},
    }


def skilled(officer, **skills):
    """The officer with these skills changed. `None` takes one away."""
    return officer | {"skills": {k: v for k, v in (officer["skills"] | skills).items() if v is not None}}


def play(beat, dice, answers=None, state=None, tracks=None, house_rules=None, **changes):
    """Play from `beat`, in the warp and 20 successes from the destination unless `state` differs."""
    state = {"needed": 20, "in_warp": True} | (state or {})
    return Scripted(voyage(**changes), dice, answers, beat, state, tracks, house_rules)


def meet(encounter, dice, answers=None, state=None, **changes):
    return play("encounter", dice, answers, {"coming": encounter} | (state or {}), **changes)


def rolled(run, label):
    return [event for event in run.of_kind("test") if event.label.key == f"rogue-trader.test.{label}"]


def targets(run, label):
    return [event.target for event in rolled(run, label)]


def asked(run, key):
    return [prompt for prompt in run.prompts if prompt.key == key]


def offered(prompt):
    """A prompt's options, and the one that standing orders take."""
    return [option.key for option in prompt.options], prompt.standing


def said(run, key):
    return [event.text.en for event in run.told(key)]


def levels(run):
    return run.tracks["hull"], run.tracks["crew"], run.tracks["morale"]


def fact(run, label):
    return next(each for each in run.save.status.facts if each.label.en == label)
