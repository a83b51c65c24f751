"""A plain frigate, and ways to start its voyage part of the way through."""

from tests.rules.scripted import RULESETS, Scripted

RULESET = RULESETS["rogue-trader-core"]
NAVIGATOR = {"navigation_warp": 50, "awareness": 45, "perception": 35, "willpower": 40}
NO_EVENTS = {"events": dict.fromkeys(RULESET.tables["events"], False)}


def voyage(route=None, ship=None, navigator=None, **tables):
    return {
        "ruleset": "rogue-trader-core",
        "ship": {"name": "Marque", "hull": 30, "crew": 100, "morale": 100, "crew_rating": 30} | (ship or {}),
        "officers": [
            {"name": "Seer", "role": "navigator", "skills": NAVIGATOR} | (navigator or {}),
            {"name": "Captain", "skills": {"command": 55, "pilot": 40}},
        ],
        "route": {"base_days": 20} | (route or {}),
        **tables,
    }


def stage(beat, dice, answers=None, state=None, house_rules=None, tracks=None, **changes):
    return Scripted(voyage(**changes), dice, answers, beat, state, tracks, house_rules)


def last_leg(dice, answers=None, state=None, house_rules=NO_EVENTS, **changes):
    """One encounter roll, after which the dice run out at stage V."""
    state = {"duration": 5, "days_per_roll": 5} | (state or {})
    return stage("passage", dice, answers, state, house_rules, **changes)


def only(event, row="incursion"):
    """House rules that leave the game this one event."""
    return {"events": NO_EVENTS["events"] | {"own": {"row": row, "name": "Ours", "text": "Words."} | event}}


def meet(event, dice, answers=None, row="incursion", **changes):
    state = {"coming": row, "day": 5, "duration": 5, "days_per_roll": 5} | changes.pop("state", {})
    return stage("encounter", dice, answers, state, only(event, row), **changes)


def rows_met(run):
    return [chapter.key for chapter in run.of_kind("chapter") if chapter.encounter]
