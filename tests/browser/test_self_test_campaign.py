"""The self-test notices each fault in what charts, encounters and records need of Foundry.

A run is slow, so each has many faults, and must name exactly the checks that they break, and why.
"""

import re

import pytest

from tests.browser.table import GM
from tests.browser.test_self_test import documents, self_test, world_with_a_namesake

# For the faults below: `drafts` edits each new document of a kind, and `wrap` replaces a method.
TOOLS = """
    const drafts = (kind, edit) => Hooks.on(`preCreate${kind}`, ({ _source }) => void edit(_source));
    const wrap = (owner, name, instead) => {
        const usual = owner[name];
        owner[name] = function (...given) { return instead(usual.bind(this), ...given); };
    };
    const editor = foundry.applications.ux.TextEditor.implementation;
"""

# Each is a fault, the start of the check that it breaks, and the start of what that then says.
SOME_FAULTS = [
    (
        "drafts('ChatMessage', (it) => { it.content = it.content.replace(/<img.*?>/, ''); })",
        "The sanitiser leaves a card whole",
        "It changed <img",
    ),
    (
        "Hooks.on('preUpdateActor', (actor, changes, options) => { options.diff = true; })",
        "An update that changes nothing",
        "Foundry did not answer",
    ),
    ("drafts('JournalEntry', (it) => { it.folder = null; })", "A journal folder", "The entry is not in it"),
    ("Hooks.on('preUpdateFolder', () => false)", "A ship's folder", "The folder kept its name"),
    ("editor.enrichHTML = async (html) => html", "A ship's record", "No link"),
    (
        "wrap(foundry.applications.api.ApplicationV2.prototype, 'render', (render, first) => render(first))",
        "A journal entry opens",
        "That page was not shown",
    ),
    (
        "drafts('Scene', (it) => { (it.levels?.[0] ?? it).background.src = null; })",
        "A scene gives",
        "Its picture was not found",
    ),
    (
        "drafts('JournalEntry', (it) => { for (const page of it.pages) page.ownership = {}; })",
        "A note has",
        "A secret page",
    ),
    ("Hooks.on('preMoveToken', () => false)", "A ship's token", "The linked token did not get there"),
    (
        "wrap(Hooks, 'callAll', (call, hook, ...rest) => hook === 'deleteToken' || call(hook, ...rest))",
        "Foundry says when a token",
        "The hook did not fire",
    ),
    (
        "drafts('RollTable', (it) => { it.results[1].description = 'A dark hull Pirates'; })",
        "A roll table",
        "A secret was not kept apart",
    ),
    ("editor.getDragEventData = () => null", "A dropped", "A RollTable was not"),
    ("foundry.applications.apps.FilePicker.prototype.browse = () => {}", "The file picker", "No window"),
    ("foundry.audio.AudioHelper.play = () => {}", "A sound", "Playing it gave no promise"),
    ("game.time.calendar.format = () => 'Now'", "The world's calendar", "It calls both"),
    (
        "ui.chat.element.querySelector('.chat-scroll').className = ''",
        "A card can be kept in sight in the sidebar",
        "A new card is not in the part that scrolls",
    ),
    (
        "wrap(ui.chat, 'renderPopout', (render) => render().finally(() => { ui.chat.popout = undefined; }))",
        "A card can be kept in sight in a chat",
        "The log was not found",
    ),
    ("ui.controls.render = async () => {}", "The scene controls", "The hook did not fire"),
    (
        "Hooks.on('renderActorDirectory', (app, html) => html.querySelector('.voidhelm-ships').remove())",
        "The actor directory",
        "It is not there",
    ),
    (
        "wrap(game.settings, 'get', (get, module, key) => (key === 'clockMoves' ? {} : get(module, key)))",
        "Settings come back",
        "A list is not a list",
    ),
    ("foundry.utils.saveDataToFile = undefined", "An export", "Foundry's helper"),
]

FROZEN_PAGES = "JournalEntry.prototype.updateEmbeddedDocuments = async () => []"
OTHER_FAULTS = [
    (FROZEN_PAGES, "A journal page", "Its text did not change"),
    (FROZEN_PAGES, "A ship's folder", "The page kept its name"),
    (FROZEN_PAGES, "A ship's record", "It changed <table"),
    (
        r"wrap(editor, 'enrichHTML', (enrich, html) => enrich(html.replaceAll('\u2060', '')))",
        "Rolls, links and web addresses",
        "One of them came alive",
    ),
    ("drafts('Scene', (it) => { for (const note of it.notes) note.x = 0; })", "A scene", "Its note is not"),
    (
        "drafts('Scene', (it) => { for (const note of it.notes) note.pageId = null; })",
        "A note has",
        "A note lost its journal",
    ),
    (
        "drafts('Scene', (it) => { if (it.tokens[1]) it.tokens[1].actorId = null; })",
        "A ship's token",
        "The unlinked token was not found",
    ),
    ("drafts('RollTable', (it) => { it.results[0].name = ''; })", "A roll table", "A named result"),
    ("game.time.calendar.days = {}", "The world's calendar", "It does not say how long"),
    (
        "Object.defineProperty(ui.chat, 'isAtBottom', { value: undefined })",
        "A card can be kept in sight in the sidebar",
        "It does not say whether",
    ),
    (
        "Hooks.on('getSceneControlButtons', ({ tokens }) => { delete tokens.tools.voidhelm; })",
        "The scene controls",
        "The token tools have no compass",
    ),
]


@pytest.mark.parametrize(("faults", "generation"), [(SOME_FAULTS, 14), (OTHER_FAULTS, 13)], ids=["14", "13"])
def test_each_fault_breaks_its_own_check_and_nothing_is_left(lay_table, faults, generation):
    gm = lay_table(world=world_with_a_namesake(), generation=generation).join(GM)
    before = documents(gm)
    gm.page.evaluate(f"() => {{ {TOOLS} {'; '.join(fault for fault, _, _ in faults)}; }}")
    report = self_test(gm)

    broken = re.findall(r"(?m)^\[BROKEN\] (.*)\n    (.*)", report)
    assert len(broken) == len(faults), report
    for (check, detail), (_, expected, why) in zip(broken, faults, strict=True):
        assert check.startswith(expected) and detail.startswith(why), report
    assert report.index("[person]") > report.rindex("[BROKEN]")
    assert documents(gm) == before


def test_a_reload_late_in_the_run_clears_every_kind_of_scratch_document(lay_table):
    table = lay_table(world=world_with_a_namesake())
    gm = table.join(GM)
    before = documents(gm)
    # Without its timers, the self-test never gives up on this check and tidies up by itself.
    gm.page.evaluate("""() => {
        const { setTimeout } = window;
        window.setTimeout = (action, ms, ...rest) => (ms < 5000 ? setTimeout(action, ms, ...rest) : 0);
        foundry.audio.AudioHelper.play = () => new Promise(() => { window.stuck = true; });
    }""")
    gm.press("Self-test", gm.connection)
    gm.page.wait_for_function("window.stuck", timeout=90_000)
    assert "Voidhelm self-test, renamed" in {folder["name"] for folder in table.foundry.folders()}
    assert {"Folder", "RollTable", "Scene"} < {creation.kind for creation in table.foundry.created}
    gm.reload()
    table.until(lambda: documents(gm), before)
