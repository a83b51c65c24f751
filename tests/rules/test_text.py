from tests.rules.scripted import RULESETS
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.text import COMMON, Text

SAY = COMMON.extended("test", {"wait": "{who} waits {n:days}.", "left": "{n} left"})


def test_a_phrase_carries_what_a_translation_needs():
    text = SAY("wait", who="Ada", n=3)
    assert (text.en, text.key) == ("Ada waits 3 days.", "test.wait")
    assert text.values == {"who": "Ada", "n": Text(en="3 days", key="common.days.other", values={"n": "3"})}
    assert SAY.templates()["test.wait"] == "{who} waits {n}."


def test_one_is_singular_and_numbers_are_typeset():
    assert SAY("wait", who="Ada", n=1).en == "Ada waits 1 day."
    assert [SAY("left", n=n).en for n in (-3, 2.0, 2.256)] == ["−3 left", "2 left", "2.26 left"]


def test_users_words_are_never_a_template():
    assert SAY("wait", who="{n} {who.__class__}", n=1).en == "{n} {who.__class__} waits 1 day."
    assert SAY.with_written({"wait": "{who} {"})("wait") == Text(en="{who} {")


def test_a_shipped_name_can_be_translated_and_a_house_rules_is_left_as_written():
    rules = Rules.of(RULESETS["rogue-trader"], {"regions": {"cauldron": {"name": "The {Kettle}"}}})
    say = rules.ruleset.speaking(rules.tables)
    assert say.name("region", "maw").key == "rogue-trader.region.maw"
    assert say.name("modifier", "Warp Sextant").key == "rogue-trader.name.Warp Sextant"
    assert say.name("region", "cauldron") == Text(en="The {Kettle}")
