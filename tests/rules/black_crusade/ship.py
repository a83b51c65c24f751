"""A plain raider, and ways to start its voyage part of the way through."""

from tests.rules.scripted import Scripted

NAVIGATOR = {
    "navigation_warp": 50,
    "awareness": 45,
    "perception": 40,
    "willpower": 45,
    "psyniscience": 50,
    "forbidden_lore_daemonology": 35,
    "scholastic_lore_occult": 42,
}


def voyage(route=None, ship=None, skills=NAVIGATOR, **tables):
    return {
        "ruleset": "black-crusade",
        "ship": {"name": "Oath", "hull": 30, "crew": 100, "morale": 100, "crew_rating": 30} | (ship or {}),
        "officers": [
            {"name": "Seer", "role": "navigator", "skills": skills},
            {"name": "Champion", "skills": {"command": 55}},
        ],
        "route": {"base_days": 20} | (route or {}),
        **tables,
    }


def stage(beat, dice, answers=None, state=None, house_rules=None, tracks=None, **changes):
    return Scripted(voyage(**changes), dice, answers, beat, state, tracks, house_rules)


def last_leg(dice, answers=None, state=None, **changes):
    """One encounter roll, after which the dice run out at stage V."""
    return stage("passage", dice, answers, {"duration": 5} | (state or {}), **changes)


def said(run, key):
    return [event.text.en for event in run.told(key)]


def asked(run, key):
    return [prompt for prompt in run.prompts if prompt.key == key]


def tellings(run):
    return [chapter.flavour.en for chapter in run.of_kind("chapter") if chapter.encounter]


def targets(run):
    return [test.target for test in run.of_kind("test")]


def levels(run):
    return tuple(run.tracks[track] for track in ("hull", "crew", "morale"))


def public(run):
    return [event.model_dump() for event in run.events if not event.secret]
