"""Lines that only a drawn card can show: an enemy's hit, a repair mark's Undo, and the fingerprint."""

import re

from playwright.sync_api import expect

from tests.bridge.tabs import BREAKERS_SEED
from tests.browser.stories import sail_to_the_breakers, world_without_fate

REDRAW = """async () => {
  const message = game.messages.contents.at(-1);
  const card = structuredClone(message.flags.voidhelm.card);
  const all = game.messages.contents.flatMap((each) => each.flags.voidhelm.card.lines);
  const test = structuredClone(all.find((line) => line.event.kind === "test"));
  Object.assign(test.event, { passed: true, hostile: true, outcome: { en: "It hits", key: "", values: {} } });
  const text = { en: "Marked for repair: Shields", key: "", values: {} };
  card.lines.push(test, { ...test, event: { kind: "kept", text, undoable: true } });
  await message.update({ "flags.voidhelm.card": card });
}"""


def test_a_player_follows_the_story_so_far_to_an_ending_that_looks_like_one(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm, player = table.join_paired(), table.join("Player")
    sail_to_the_breakers(gm, player)
    player.press("Voyage window")
    player.decide("The story so far")
    story = player.window.get_by_role("region", name="The story so far")
    expect(story).to_contain_text(re.compile(r"The almanacs mark this route.*Distance", re.DOTALL))
    expect(story).not_to_contain_text("Aetheric Breakers")

    gm.decide("Approve")
    expect(story).to_contain_text("The blow tears through the armour")
    ending = story.locator("[data-ending]")
    expect(ending).to_have_text("Safe harbour")
    looks = ending.evaluate("""(heading) => ["arrived", "abandoned", "lost"].map((key) => {
      heading.dataset.ending = key;
      return [getComputedStyle(heading).backgroundColor, getComputedStyle(heading, "::before").content];
    })""")
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [3, 3]
    player.decide("The story so far")
    expect(story).to_have_count(0)


def test_a_card_shows_its_fingerprint_an_enemys_hit_and_a_marks_undo(lay_table):
    table = lay_table(seed=BREAKERS_SEED, world=world_without_fate())
    gm = table.join_paired()
    sail_to_the_breakers(gm, gm)
    gm.decide("Approve")
    table.until(lambda: len(table.events("ending")), 1)
    expect(gm.chat).to_contain_text(table.events("ending")[0]["fingerprint"])

    gm.page.evaluate(REDRAW)
    expect(gm.chat.locator(".voidhelm-outcome", has_text="It hits")).to_have_attribute("data-passed", "false")
    expect(gm.chat.locator(".voidhelm-kept").get_by_role("button", name="Undo")).to_be_visible()
