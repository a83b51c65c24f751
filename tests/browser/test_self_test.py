"""The self-test passes in the stand-in, and notices when a page is made to break an assumption."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.standin.worlds import actor, sample_world
from tests.browser.table import GM


def self_test(gm):
    gm.badge.click()
    gm.press("Self-test", gm.connection)
    report = gm.connection.locator(".voidhelm-report")
    expect(report).to_be_visible(timeout=90_000)
    return report.input_value()


def marked(report, verdict):
    return re.findall(rf"(?m)^\[{verdict}\] (.*)", report)


def documents(gm):
    return gm.page.evaluate(
        "JSON.stringify([game.actors, game.messages, game.journal, game.scenes, game.folders, game.tables])"
    )


def world_with_a_namesake():
    world = sample_world()
    world.actors.append(actor("Voidhelm self-test", "npc", {}))
    world.scenes.append({"name": "Voidhelm self-test", "active": True})
    world.tables.append({"name": "Voidhelm self-test"})
    world.messages.append({"content": "Keep me", "speaker": {"alias": "Voidhelm self-test"}, "flags": {}})
    return world


@pytest.mark.parametrize(("generation", "query"), [(13, "It does not"), (14, "It does")])
def test_nothing_is_broken_and_nothing_is_left(lay_table, generation, query):
    table = lay_table(world=world_with_a_namesake(), generation=generation)
    gm, player = table.join_paired(), table.join("Player")
    table.until(lambda: "voidhelm.shipTypes" in table.foundry.settings(), True)
    before, settings = documents(gm), table.foundry.settings()
    report = self_test(gm)

    assert not marked(report, "BROKEN"), report
    assert "The module's socket says who sent each message" in marked(report, "ok")
    assert len(marked(report, "person")) == 5
    assert f"learns who asked\n    {query}\n" in report
    assert re.search(rf"Module: \d.*\nServer: \d.*\nFoundry: {generation}\.\d+", report)
    assert {creation.kind for creation in table.foundry.created} == {
        "Actor",
        "ChatMessage",
        "Folder",
        "JournalEntry",
        "RollTable",
        "Scene",
    }
    for scene in (creation.source for creation in table.foundry.created if creation.kind == "Scene"):
        assert not scene["active"]
        assert not scene["thumb"].startswith("worlds/"), "A thumbnail would be left among the world's files"
    assert table.foundry.settings() == settings
    assert gm.page.locator(".application").evaluate_all("all => all.map(({ id }) => id)") == [
        "voidhelm-connection"
    ]
    gm.reload()
    assert documents(gm) == before
    assert player.page.evaluate("window.notices") == []


@pytest.mark.parametrize("dice3d", ["shows", "hangs"])
def test_alone_and_unpaired_it_says_what_needs_a_person(lay_table, dice3d):
    world = sample_world()
    world.dice3d = dice3d
    table = lay_table(world=world)
    gm = table.join(GM)
    report = self_test(gm)
    assert not marked(report, "BROKEN"), report
    assert "Server: not reached" in report
    assert report.count("Activate a scene") == 4
    assert not [creation for creation in table.foundry.created if creation.kind == "Scene"]
    assert report.count("while another user is logged in") == 2
    assert "Did Dice So Nice show 42?" in report
    assert gm.page.evaluate("diceShown[0].dice") == [{"faces": 100, "results": [42]}]


BREAKAGES = {
    "A card keeps the id": """Hooks.on("preCreateChatMessage", (draft, data, options) => {
        options.keepId = false;
    })""",
    "Creating a card under a taken id": """Hooks.on("preCreateChatMessage", ({ id }) => {
        return !game.messages.has(id);
    })""",
    "The sanitiser leaves a card whole": """Hooks.on("preCreateChatMessage", (draft) => {
        draft.updateSource({ content: draft.content.replace(/ data-voyage="\\w+"/, "") });
    })""",
    "The render hook gives each copy": """Hooks.on("renderChatMessageHTML", (message, html) => {
        for (const button of html.querySelectorAll("button")) button.remove();
    })""",
    "A value and its receipt land": """Hooks.on("preUpdateActor", (actor, changes) => {
        delete changes.flags;
    })""",
    "An update that fails validation": """Hooks.on("preUpdateActor", (actor, changes) => {
        delete changes.name;
    })""",
    "What the self-test made is removed": """Hooks.on("preDeleteJournalEntry", () => false)""",
}


@pytest.mark.parametrize("assumption", BREAKAGES)
def test_it_reports_a_broken_assumption_and_still_tidies_up(lay_table, assumption):
    table = lay_table()
    gm = table.join(GM)
    gm.page.evaluate(BREAKAGES[assumption])
    report = self_test(gm)
    assert any(broken.startswith(assumption) for broken in marked(report, "BROKEN")), report
    assert not table.foundry.messages()
    assert gm.page.evaluate("game.actors.size") == len(table.world.actors)


def test_it_notices_a_socket_that_does_not_name_the_sender(lay_table):
    table = lay_table()
    gm = table.join(GM)
    table.join("Player")
    gm.page.evaluate("""() => {
        const { on } = game.socket;
        game.socket.on = (channel, listener) => on(channel, (message) => listener(message));
    }""")
    assert marked(self_test(gm), "BROKEN") == ["The module's socket says who sent each message"]


def test_an_error_is_reported_without_its_secrets_and_leaves_nothing_behind(lay_table):
    table = lay_table()
    gm = table.join_paired()
    before = documents(gm)
    token = gm.page.evaluate("Object.values(game.settings.get('voidhelm', 'pairings'))[0].token")
    secrets = [token, table.server.address, "127.0.0.1", table.world.title, GM, "Second Player"]
    gm.page.evaluate(
        """(secrets) => {
            const create = Actor.create.bind(Actor);
            Actor.create = async (...given) => {
                await create(...given);
                throw new Error(`Stored, but then: ${secrets.join(" and ")}`);
            };
        }""",
        secrets,
    )
    report = self_test(gm)
    assert "Stored, but then: [hidden]" in report
    assert not [secret for secret in secrets if secret in report]
    assert documents(gm) == before
