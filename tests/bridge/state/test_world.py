"""What a voyage asks of the table in a new world, over 200 seeds."""

from statistics import mean, median

from tests.bench.evenings import cards, clicks, evenings, quickest, sample_ship
from tests.rules.scripted import example


def all_have_a_players_roll(played):
    return all(any(prompt.kind == "roll" and not prompt.gm for prompt in each.asked) for each in played)


def test_a_prepared_ship_takes_a_few_clicks_and_always_a_roll():
    played = evenings(example("prepared"), new=True)
    assert all_have_a_players_roll(played)
    assert median(clicks(played)) <= 6


def test_with_the_shortcuts_a_hard_voyage_takes_half_of_an_older_worlds_clicks_and_cards():
    before, after = evenings(sample_ship(), new=False), evenings(sample_ship(), new=True, answer=quickest)
    assert all_have_a_players_roll(after)
    assert mean(clicks(after)) <= mean(clicks(before)) / 2
    assert mean(cards(after)) <= mean(cards(before)) / 2
