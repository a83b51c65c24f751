"""What holds for any legal ship and any legal answers."""

from collections import Counter
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.rules.scripted import RULESETS, plan_of
from tests.rules.ships import voyages
from voidhelm_rules.decks import Deck, DeckEvent
from voidhelm_rules.engine.audit import audit
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.save import Save
from voidhelm_rules.forecast.standing_orders import StandingOrders
from voidhelm_rules.prompts import PACES, Answer, Controls
from voidhelm_rules.table import VoyageOver

# People can keep a voyage going for ever, by re-rolling or starting over, so they tire in the end.
PATIENCE = 120

quick = settings(
    max_examples=120, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
tables = st.builds(Controls, pace=st.sampled_from(PACES), review_losses=st.booleans())


def some_events(ruleset, people):
    def amounts():
        return {people.choice(list(ruleset.tracks)): "1d3"}

    def event(name):
        test = {"skill": people.choice(ruleset.event_skills), "passed": {"gains": amounts()}}
        return DeckEvent(name=name, losses=amounts(), test=test, holds=people.random() < 0.2)

    return tuple(map(event, "AB"))


def play(voyage, seed, controls, through_json=False):
    ruleset, plan, people = RULESETS[voyage["ruleset"]], plan_of(voyage), Random(seed)
    events, row = some_events(ruleset, people), people.choice(list(ruleset.encounters(plan.tables)))
    kinds = ("row", "region", "place") if seed % 2 else ()
    decks = tuple(Deck(name=kind, kind=kind, where=row, chance=60, events=events) for kind in kinds)
    plan = plan.with_decks(decks)
    game = Game.board(ruleset, plan, str(seed), controls.model_copy(deep=True))
    game.proceed()
    log = []
    while prompt := game.save.prompt:
        if through_json:
            log += game.events
            plan = ruleset.plan_type.model_validate_json(plan.model_dump_json()).with_decks(decks)
            game = Game(ruleset, plan, Save.model_validate_json(game.save.model_dump_json()))
        if prompt.number > PATIENCE:
            game.save.controls = Controls(pace="orders", waved_through=list(ruleset.encounters(plan.tables)))
            game.proceed()
            continue
        if decks and people.random() < 0.1:
            game.improvise(people.choice(events))
            continue
        entry = prompt.number_entry
        number = entry and people.randint(entry.low, min(entry.high, entry.low + 12))
        option = people.choice(prompt.options).key
        shortcut = bool(prompt.shortcut) and option == prompt.standing and people.random() < 0.5
        telling = people.choice(prompt.tellings).key if prompt.tellings else ""
        game.answer(
            Answer(option=option, number=number, text="{x}", shortcut=shortcut, telling=telling), "Tester"
        )
    return game, log + game.events


@quick
@given(voyages, st.integers(0, 10**6), tables)
def test_every_voyage_ends_with_its_tracks_in_range_and_accounted_for(voyage, seed, controls):
    game, log = play(voyage, seed, controls)
    assert game.save.ending in game.ruleset.endings
    assert not [event for event in log if event.text.key.endswith(("rules_changed", "endless"))]

    tracks = Counter(game.plan.tracks())
    for change in (event for event in log if event.kind == "change"):
        assert change.before == tracks[change.track]
        assert 0 <= change.after <= tracks.get(f"{change.track}_max", change.after)
        tracks[change.track] = change.after
    assert dict(tracks) == game.save.tracks
    assert audit(log, ruleset=game.ruleset).drawn == game.save.draws


@quick
@given(voyages, st.integers(0, 10**6), tables)
def test_a_voyage_under_all_of_the_new_rulings_ends_and_verifies(voyage, seed, controls):
    game, log = play(voyage | {"rulings": RULESETS[voyage["ruleset"]].new_rulings}, seed, controls, True)
    assert not [event for event in log if event.text.key.endswith(("rules_changed", "endless"))]
    assert audit(log, ruleset=game.ruleset).drawn == game.save.draws


@settings(quick, max_examples=60)
@given(voyages, st.integers(0, 10**6), tables)
def test_saving_and_resuming_at_every_prompt_gives_the_same_voyage(voyage, seed, controls):
    (kept, kept_log), (resumed, resumed_log) = (
        play(voyage, seed, controls),
        play(voyage, seed, controls, True),
    )
    assert resumed_log == kept_log
    assert resumed.save == kept.save


@quick
@given(voyages, st.integers(0, 10**6))
def test_a_forecast_plays_the_same_voyage_as_a_table_under_standing_orders(voyage, seed):
    ruleset, plan, chance = RULESETS[voyage["ruleset"]], plan_of(voyage), Random(seed).random
    controls = Controls(pace="orders", waved_through=list(ruleset.encounters(plan.tables)))
    game = Game.board(ruleset, plan, "", controls, lambda seed, draw, faces: int(chance() * faces) + 1)
    game.proceed()

    # A telling takes no die, and yet one may set a Daemonship on the trail. So both tables get the same.
    told = (event.flavour for event in game.events if event.kind == "chapter" and event.encounter)

    class SameTellings(StandingOrders):
        def told(self):
            return Answer(option="", telling=next(told).key)

    table, state, beat = SameTellings(Random(seed).random), ruleset.voyage_type(plan), ruleset.first_beat
    table.tracks = plan.tracks()
    try:
        while True:
            beat = ruleset.beats[beat](state, table)
    except VoyageOver as over:
        assert (over.args[0], table.tracks) == (game.save.ending, game.save.tracks)
    assert ruleset.figures(state, table.tracks) == game.events[-1].figures
