import pytest

from tests.rules.black_crusade.ship import asked, last_leg, levels, stage, tellings, voyage
from tests.rules.scripted import plan_of
from voidhelm_rules.errors import BadInput
from voidhelm_rules.prompts import Answer


def test_a_new_row_has_its_words_events_and_losses():
    toll = {"low": 96, "high": 100, "name": "Toll", "events": ["A {hand}."], "losses": {"crew": "1d5"}}
    run = last_leg([96, (1, 1), (5, 4)], house_rules={"encounters": {"clear": {"high": 95}, "toll": toll}})
    assert (tellings(run), levels(run)) == (["A {hand}."], (30, 96, 100))
    assert asked(run, "approval.toll")[0].text.en == "Coming up: Toll"


def test_a_row_without_events_leaves_the_words_to_the_gm():
    run = last_leg([3], house_rules={"encounters": {"calamity": {"stock_events": False}}})
    assert [option.key for option in asked(run, "event")[0].options] == ["own"]


def test_events_are_added_to_the_stock_and_a_misfortune_can_cost_more():
    rules = {"encounters": {"misfortune": {"events": ["Rats."], "proposes": "2d10"}}}
    rats = Answer(option="misfortune", telling="event.misfortune.1")
    run = last_leg([40, (13, 13), 10, 9], {"approval.misfortune": rats}, house_rules=rules)
    assert (tellings(run), levels(run)) == (["Rats."], (30, 100, 81))


def test_a_duration_row_can_be_added_below_the_rest():
    rules = {"durations": {"becalmed": {"low": -1, "high": -1, "percent": 500, "most_days": 70}}}
    assert stage("steering", [88, 1], house_rules=rules).state["duration"] == 90


@pytest.mark.parametrize(
    ("rules", "key", "cause"),
    [
        ({"encounters": {"clear": {"high": 95}}}, "encounters", "gap at 96–100"),
        ({"encounters": {"clear": {"low": 80}}}, "encounters", "overlap at 80"),
        ({"encounters": {"clear": {"events": ["Calm."]}}}, "encounters.clear.kind", "quiet"),
        ({"encounters": {"threat": {"kind": "dier"}}}, "encounters.threat.kind", "“dire”"),
        ({"encounters": {"threat": {"losses": {"moral": 1}}}}, "encounters.threat.losses.moral", "“morale”"),
        (
            {"encounters": {"calamity": {"kind": "story"}, "disaster": {"kind": "story"}}},
            "encounters",
            "dire",
        ),
        ({"durations": {"normal": False}}, "durations", "gap at 5–7"),
        ({"charts": {"common": False}}, "charts.common", "default"),
        (
            {"star_charts": {"a": {"name": "A", "quality": "god", "systems": []}}},
            "star_charts.a.quality",
            "good",
        ),
    ],
)
def test_bad_house_rules_name_the_key_and_the_cause(rules, key, cause):
    with pytest.raises(BadInput) as bad:
        plan_of(voyage(), rules)
    assert [(each.key, cause in each.cause) for each in bad.value.problems] == [(key, True)]
