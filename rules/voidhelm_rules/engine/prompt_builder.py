"""Builds the prompt that people see for each kind of question."""

from collections.abc import Mapping, Sequence

from ..moved import accepts_chronicle
from ..prompts import NumberEntry, Option, Prompt
from ..table import LARGEST_LOSS, REROLL, VETO, Hand, Question, Test
from ..text import Phrasebook, Text, Value
from ..tracks import TrackKey
from .event_builder import EventBuilder

ROLL = "roll"


def option_label(say: Phrasebook, question: Question, key: str, values: Mapping[str, Value]) -> Text:
    if key in question.named:
        return say(f"ask.{question.key}.named", name=key)
    return say(f"ask.{question.key}.{key}", **values)


def question_prompt(
    say: Phrasebook,
    question: Question,
    standing: str,
    seat: int | None,
    number: int,
    values: Mapping[str, Value],
) -> Prompt:
    under = f"ask.{question.key}"
    options = [
        Option(
            key=key,
            label=option_label(say, question, key, values),
            gm_only=key in question.gm_options,
            needs_text=key in question.need_text,
        )
        for key in question.options + question.gm_options
    ]
    prompt = Prompt(
        key=question.key,
        text=say(f"{under}.text", **values),
        detail=say(f"{under}.detail", **values) if f"{under}.detail" in say else None,
        options=options,
        standing=standing,
        gm=question.gm,
        seat=seat,
    )
    if question.number:
        low, high = question.number
        prompt.number_entry = NumberEntry(label=say(f"{under}.number"), low=low, high=high, value=number)
    if question.text:
        prompt.text_entry, prompt.longest_text = say(f"{under}.words"), question.longest_text
    return prompt


def offer_prompt(
    builder: EventBuilder, test: Test, offer: Question, tracks: Mapping[TrackKey, int], next_target: int
) -> Prompt:
    """A question about a test that has been thrown, with its result and the points that could change it."""
    say, seat = builder.say, test.hand.seat
    values: dict[str, Value] = {"who": builder.who(test), "label": test.label}
    prompt = question_prompt(say, offer, offer.options[0], seat, 0, values)
    detail = say(
        "ask.offer.result",
        label=test.label,
        formula=test.describe(say)[0],
        total=test.total,
        target=test.target,
        outcome=test.outcome(say),
    )
    if next_target != test.target:
        detail = say("ask.offer.new_target", result=detail, target=next_target)
    for track in dict.fromkeys(test.costs[option] for option in offer.options if option in test.costs):
        detail = say("ask.offer.points", result=detail, track=track, left=tracks[TrackKey.of(track, seat)])
    prompt.detail = prompt.detail or detail
    return prompt


def pick_prompt(say: Phrasebook, hands: Sequence[Hand]) -> Prompt:
    options = [
        Option(
            key=str(place), label=say("ask.who.option", name=hand.name, skill=hand.skill, value=hand.value)
        )
        for place, hand in enumerate(hands)
    ]
    return Prompt(key="who", text=say("ask.who.text"), options=options, standing="0")


@accepts_chronicle
def roll_prompt(
    builder: EventBuilder, test: Test, target: int, boosts: Sequence[str], gm_boosts: bool
) -> Prompt:
    say = builder.say
    formula, _ = test.describe(say)
    return Prompt(
        key=f"test.{test.label}",
        kind="roll",
        text=say("ask.roll.text", who=builder.who(test), label=test.label),
        detail=say("ask.roll.detail", skill=test.hand.skill, formula=formula, target=target),
        options=[
            Option(key=key, label=say(f"ask.roll.{key}"), gm_only=gm_boosts and key != ROLL)
            for key in (ROLL, *boosts)
        ],
        standing=ROLL,
        gm=test.secret,
        seat=test.hand.seat,
    )


def approval_prompt(say: Phrasebook, encounter: str, among: Sequence[str]) -> Prompt:
    """Its options are the encounter itself, a re-roll, a veto, and then each encounter to swap in."""
    verdicts = {encounter: "approve", REROLL: "reroll", VETO: "veto"}
    options = [Option(key=key, label=say(f"ask.approval.{word}")) for key, word in verdicts.items()]
    options += [Option(key=key, label=say.name("encounter", key)) for key in among if key != encounter]
    return Prompt(
        key=f"approval.{encounter}",
        kind="approval",
        text=say("ask.approval.text", encounter=encounter),
        detail=say(f"gist.{encounter}") if f"gist.{encounter}" in say else None,
        options=options,
        standing=encounter,
        shortcut=say("ask.approval.shortcut"),
        gm=True,
    )


@accepts_chronicle
def loss_prompt(builder: EventBuilder, track: str, size: int, cause: str) -> Prompt:
    question = Question("loss", ("apply",), gm=True, number=(0, max(LARGEST_LOSS, size)))
    values: dict[str, Value] = {"track": builder.track_label(track), "size": size, "cause": cause}
    return question_prompt(builder.say, question, "apply", None, size, values)


def state_loss_prompt(builder: EventBuilder, track: str, level: int, size: int, cause: str) -> Prompt:
    """The same for a track with states. Each state on offer is keyed by the loss that leads to it."""
    say, states = builder.say, builder.levels(track)
    ahead = states[level:] if builder.track(track).rising_harms else states[level::-1]
    size = min(size, len(ahead) - 1)
    others = [Option(key=str(loss), label=state) for loss, state in enumerate(ahead) if loss != size]
    label = builder.track_label(track)
    return Prompt(
        key="loss",
        text=say("ask.loss.state", track=label, before=ahead[0], after=ahead[size], cause=cause),
        options=[Option(key="apply", label=say("ask.loss.apply")), *others],
        standing="apply",
        gm=True,
    )
