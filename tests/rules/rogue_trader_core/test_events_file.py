"""Our events: that there are enough, that each can be read aloud, and that a ship can live through them."""

from collections import Counter
from statistics import fmean

import pytest

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_rules.forecast.sampling import sample

KEY = "rogue-trader-core"
TABLES = plan_of(example(KEY)).tables
EVENTS = TABLES.events
TESTS = [event.test for event in EVENTS.values() if event.test]
LONGEST_LINE = 200
POSTS = {
    "captain": ("command", "charm", "intimidate", "deceive", "fellowship"),
    "navigator": ("navigation_warp", "psyniscience"),
    "helm": ("pilot",),
    "guns": ("ballistic_skill",),
    "enginseer": ("tech_use",),
    "chirurgeon": ("medicae",),
    "confessor": ("common_lore_ecclesiarchy", "forbidden_lore_daemonology"),
    "etherics": ("scrutiny", "awareness"),
}


def spoken(event):
    return [event.text, *((event.test.passed.text, event.test.failed.text) if event.test else ())]


def mean_loss(row, track):
    """With half of the tests failed."""

    def lost(outcome):
        return outcome.losses[track].mean if track in outcome.losses else 0

    events = [EVENTS[key] for key in TABLES.events_of(row)]
    return fmean(
        lost(each) + ((lost(each.test.passed) + lost(each.test.failed)) / 2 if each.test else 0)
        for each in events
    )


def test_each_row_has_eight_events_and_the_commonest_have_more():
    sizes = Counter(event.row for event in EVENTS.values())
    assert sizes.keys() == TABLES.encounters.keys() and len(sizes) == 11
    assert min(sizes.values()) >= 8 and sizes["warp_storm"] >= 12 and sizes["alls_well"] >= 20


def test_each_line_is_short_and_whole():
    for key, event in EVENTS.items():
        for words in spoken(event):
            assert 0 < len(words) <= LONGEST_LINE and words[-1] in ".?”", key
        assert not set("".join((event.name, event.notes, *spoken(event)))) & set("{}'\""), key


def test_no_name_is_used_twice_and_no_line_in_any_ruleset():
    assert len({event.name for event in EVENTS.values()}) == len(EVENTS)
    lines = [words for event in EVENTS.values() for words in spoken(event)]
    others = {words for each in RULESETS.values() for _, words in each.phrasebook.phrases.values()}
    assert len(set(lines)) == len(lines) and others.isdisjoint(lines)


def test_alls_well_is_only_words_since_the_gm_is_not_asked():
    for key in TABLES.events_of("alls_well"):
        assert EVENTS[key].model_fields_set == {"row", "name", "text"}, key


def test_every_test_has_something_at_stake():
    for test in TESTS:
        assert test.failed.losses and not (test.failed.gains or test.passed.off_course), test.failed.text


@pytest.mark.parametrize("post", POSTS)
def test_every_post_has_a_part_and_none_has_a_third_of_the_tests(post):
    assert 3 <= sum(test.skill in POSTS[post] for test in TESTS) < len(TESTS) / 3


@pytest.mark.parametrize(
    ("row", "track", "least", "most"),
    [
        ("reality_erosion", "morale", 2.5, 4),
        ("incursion", "crew", 3, 4.5),
        ("lost_time", "morale", 2, 3),
        ("shoals", "hull", 1.5, 3),
        ("visitations", "morale", 0.5, 2),
        ("whispers", "morale", 0, 0.5),
    ],
)
def test_losses_are_near_those_of_one_groups_house_rule(row, track, least, most):
    assert least <= mean_loss(row, track) <= most


def test_a_ship_with_only_a_middling_navigator_survives_a_voyage_across_a_sector():
    voyage = example(KEY)
    voyage["ship"] |= {"components": [], "crew_rating": 30, "manoeuvrability": 0}
    skills = {"navigation_warp": 45, "awareness": 40}
    voyage["officers"] = [{"name": "Navigator", "role": "navigator", "skills": skills}]
    voyage["route"]["base_days"] = 60
    tally = sample(RULESETS[KEY], plan_of(voyage), 500, "1")
    assert tally.runs >= 200 and tally.share("lost")[0] < 0.01
    assert 5 < tally.mean("morale_lost")[0] < 25
