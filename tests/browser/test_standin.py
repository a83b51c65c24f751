"""The stand-in imitates what it claims to, shown with the tiny module in `standin/probe`."""

import json
import shutil
import ssl
from contextlib import ExitStack
from pathlib import Path

import pytest
import trustme
from playwright.sync_api import Error, expect

from tests.browser.profiles import hosting, leave_unpainted
from tests.browser.standin.sanitiser import sanitise
from tests.browser.standin.worlds import Token, id_of, sample_world

PROBE = Path(__file__).parent / "standin" / "probe"
SHIP = "game.actors.getName('Patient Ledger')"
HULL = "system.hull.integrity.value"
EVALUATED = {"options": {}, "evaluated": True}
D100 = {
    "class": "Die",
    "number": 1,
    "faces": 100,
    "modifiers": [],
    "results": [{"result": 7, "active": True}],
}
ROLL = {"class": "Roll", "formula": "1d100", "total": 7, "dice": [], "terms": [D100 | EVALUATED]} | EVALUATED


@pytest.fixture
def start(browser):
    """Start a stand-in, and return it followed by a page for each user named."""
    errors = []
    with ExitStack() as stack:

        def start(*users, world=None, module=PROBE, **options):
            host = stack.enter_context(hosting(browser, world or sample_world(), module, **options))
            foundry, pages = host.foundry, [host.new_profile().new_page() for _ in users]
            for page, user in zip(pages, users, strict=True):
                leave_unpainted(page)
                page.on("pageerror", lambda error: errors.append(error))
                page.goto(foundry.url(user))
                page.wait_for_function("window.standInReady")
            return foundry, *pages

        yield start
    assert not errors


def heard(page, kind, count=1):
    page.wait_for_function(f"heard.filter(([kind]) => kind === '{kind}').length >= {count}")
    return [rest for what, *rest in page.evaluate("heard") if what == kind]


def update(page, changes, actor=SHIP):
    """Whether the update resolved to the actor, as opposed to undefined."""
    return page.evaluate(f"async (changes) => Boolean(await {actor}.update(changes))", changes)


def post(page, data, **options):
    return page.evaluate("async (args) => (await ChatMessage.create(...args)).id", [data, options])


def hull(foundry, name="Patient Ledger"):
    return foundry.actor(name)["system"]["hull"]["integrity"]["value"]


def test_a_module_starts_in_order_over_https_under_a_route_prefix(start):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    foundry, gm = start("Gamemaster", route_prefix="vtt", ssl=tls)
    assert gm.evaluate("heard") == [["init"], ["i18nInit"], ["setup"], ["ready"]]
    assert gm.evaluate("foundry.utils.getRoute('modules/probe')") == "/vtt/modules/probe"
    assert gm.evaluate("async () => (await fetch('/modules/probe/probe.js')).status") == 404
    gm.goto(foundry.origin())
    gm.get_by_text("Second Player").click()
    expect(gm.locator("#players")).to_have_text("Second Player")


def test_unknown_apis_throw(start):
    _, gm = start("Gamemaster")
    for api in (
        "game.combat",
        "foundry.utils.nothing",
        "ui.hotbar",
        "CONFIG.Dice",
        "CONST.CHAT_MESSAGE_STYLES.ROLL",
    ):
        with pytest.raises(Error, match=f"does not know .*{api}"):
            gm.evaluate(api)
    with pytest.raises(Error, match=r"does not know Actor\.effects"):
        gm.evaluate(f"{SHIP}.effects")
    assert gm.evaluate("game.dice3d === undefined")


def test_a_gm_can_be_logged_in_twice_and_the_socket_reaches_every_other_tab(start):
    foundry, assistant, first, second = start("Assistant", "Gamemaster", "Gamemaster")
    assert [page.evaluate("game.user.isActiveGM") for page in (assistant, first, second)] == [
        False,
        True,
        True,
    ]
    first.evaluate(
        "new Promise((done) => game.socket.emit('module.probe', {set: new Set([1]), no: undefined}, done))"
    )
    for page in (assistant, second):
        assert heard(page, "module.probe") == [[{"set": {}}, foundry.world.user("Gamemaster").id]]
    assert heard(first, "module.probe", 0) == []
    first.close()
    second.close()
    assert heard(assistant, "user", 2) == [["Gamemaster", True], ["Gamemaster", False]]


def test_nothing_is_relayed_unless_the_manifest_asks_for_a_socket(start, tmp_path):
    module = shutil.copytree(PROBE, tmp_path / "probe")
    manifest = json.loads((module / "module.json").read_text(encoding="utf-8"))
    (module / "module.json").write_text(json.dumps(manifest | {"socket": False}), encoding="utf-8")
    foundry, gm, _ = start("Gamemaster", "Player", module=module)
    gm.evaluate("game.socket.emit('module.probe', 'unheard'); game.time.advance(1)")
    assert "unheard" not in foundry.received("Player")


def test_a_dropped_socket_reconnects_and_what_it_missed_is_not_replayed(start):
    foundry, gm, player = start("Gamemaster", "Player")
    foundry.drop("Player", seconds=60)
    heard(player, "disconnect")
    gm.evaluate("new Promise((done) => game.socket.emit('module.probe', 'missed', done))")
    player.evaluate("void game.socket.emit('module.probe', 'buffered')")
    foundry.drop("Player", seconds=0)
    heard(player, "connect")
    assert heard(gm, "module.probe")[0][0] == "buffered"
    assert "missed" not in foundry.received("Player")


def test_players_are_sent_every_document_and_only_the_browser_hides_them(start):
    foundry, gm, player = start("Gamemaster", "Player")
    whisper = {"content": "<p>Ambush ahead</p>", "whisper": [foundry.world.user("Gamemaster").id]}
    post(gm, whisper)
    post(gm, whisper | {"rolls": [ROLL]})
    expect(player.locator("#chat .message-content")).to_have_text(["Gamemaster privately rolled some dice"])
    assert "Ambush ahead" in foundry.received("Player")
    assert "Chirurgeon" in foundry.received("Player")
    expect(player.locator("#actors .entry-name")).to_have_text(["Navigator", "Patient Ledger"])


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        (
            '<button type="button" data-x="1" onclick="x()">Go</button>',
            '<button type="button" data-x="1">Go</button>',
        ),
        ("<svg><path/></svg><script>x()</script><style>p {}</style>a &lt; b", "a &lt; b"),
        ('<a href="javascript:x()">a</a><img src="data:,">', '<a>a</a><img src="data:," />'),
        ("<details open><p>unclosed", "<details open><p>unclosed</p></details>"),
    ],
)
def test_the_sanitiser_keeps_only_the_allow_list(html, kept):
    assert sanitise(html) == kept


def test_chat_and_journals_are_sanitised_and_their_text_comes_alive(start):
    foundry, gm = start("Gamemaster")
    text = f"<p>[[/r 1d6]] @UUID[Actor.{id_of('Navigator')}]</p>"
    post(gm, {"content": text + "<svg></svg>"})
    entry = {"name": "Log", "pages": [{"name": "Day 1", "text": {"content": text + "<svg></svg>"}}]}
    gm.evaluate("async (entry) => void (await JournalEntry.create(entry)).sheet.render(true)", entry)
    assert foundry.messages()[0]["content"] == foundry.journal()[0]["pages"][0]["text"]["content"] == text
    for place in ("#chat", ".journal-sheet"):
        expect(gm.locator(f"{place} :is(.inline-roll, .content-link)")).to_have_text(["1d6", "Navigator"])


def test_a_duplicate_id_overwrites_and_cards_render_more_than_once(start):
    foundry, gm = start("Gamemaster")
    card = {"_id": "a" * 16, "content": "first"}
    assert post(gm, card, keepId=True) == card["_id"]
    assert len(heard(gm, "render")) == 2
    post(gm, card | {"content": "second"}, keepId=True)
    gm.evaluate("async () => void (await game.messages.contents[0].update({content: 'third'}))")
    expect(gm.locator(".message-content")).to_have_text(["third", "third"])
    assert (len(foundry.created), len(foundry.messages())) == (2, 1)
    gm.reload()
    gm.wait_for_function("window.standInReady")
    assert len(heard(gm, "render")) == 1
    assert post(gm, card) != card["_id"]
    gm.get_by_label("Clear Chat Log").click()
    gm.locator(".dialog [data-action=yes]").click()
    expect(gm.locator(".chat-message")).to_have_count(0)


def test_updates_resolve_to_undefined_or_drop_paths_or_clamp(start):
    foundry, gm = start("Gamemaster")
    assert not update(gm, {HULL: 35})
    assert not update(gm, {HULL: "holed"})
    assert not update(gm, {"system.hull.nonsense": 1})
    gm.evaluate("Hooks.once('preUpdateActor', () => false)")
    assert not update(gm, {HULL: 1})
    assert update(gm, {"system.hull.nonsense": 1, "flags.probe.receipt": 1})
    assert [each.changes for each in foundry.actor_updates] == [{"flags": {"probe": {"receipt": 1}}}]
    assert update(gm, {HULL: -4})
    assert hull(foundry) == 0


def test_the_server_enforces_permissions_and_can_refuse_or_hold_a_write(start):
    foundry, gm, player = start("Gamemaster", "Second Player")
    with pytest.raises(Error, match="lacks permission"):
        update(player, {HULL: 1})
    with pytest.raises(Error, match="lacks permission"):
        post(player, {"content": "forged", "author": foundry.world.user("Gamemaster").id})
    foundry.refuse_updates(lambda update: update.name == "Patient Ledger")
    with pytest.raises(Error, match="refused"):
        update(gm, {HULL: 1})
    foundry.refuse_updates(None)
    foundry.hold_updates()
    gm.evaluate(f"{SHIP}.update({{'{HULL}': 2}}); game.time.advance(1)")
    gm.close()
    assert (foundry.held_updates, hull(foundry)) == (1, 35)
    foundry.release_updates()
    player.wait_for_function(f"{SHIP}.{HULL} === 2")


def test_prepared_data_holds_totals_and_live_documents(start):
    _, gm = start("Gamemaster")
    crew = f"{SHIP}.system.crew.namedCrew"
    totals = {
        "masterWarp": {"navigate_warp": 55, "navigate_stellar": 50, "psyniscience": 60, "awareness": 50},
        "lordCaptain": {"charm": 55, "command": 60},
        "masterHelmsman": {"pilot_spacecraft": 50},
        "masterChirurgeon": {"medicae": 55},
    }
    for post_name, skills in totals.items():
        prepared = gm.evaluate(f"{crew}.{post_name}.actor.system.skills")
        assert {skill: prepared[skill]["value"] for skill in skills} == skills
    assert gm.evaluate(f"{SHIP}._source.system.crew.namedCrew.masterWarp.actor") == id_of("Navigator")
    assert "value" not in gm.evaluate(f"{crew}.masterWarp.actor.toObject(false).system.skills.charm")
    assert gm.evaluate(f"{SHIP}.system.components.essential.gellarField.item.name") == "Warpsbane Hull"


def test_an_unlinked_token_has_an_actor_of_its_own_with_the_base_actors_id(start):
    world = sample_world()
    world.tokens.append(token := Token("Prize", "Patient Ledger"))
    foundry, gm = start("Gamemaster", world=world)
    prize = f"fromUuidSync('{token.uuid}')"
    assert gm.evaluate(f"{prize}.isToken && {prize}.id === {SHIP}.id")
    assert update(gm, {HULL: 9}, prize)
    foundry.edit_actor("Patient Ledger", {HULL: 30, "system.crew.morale.value": 80})
    gm.wait_for_function(f"{prize}.system.crew.morale.value === 80 && {prize}.{HULL} === 9")
    assert (hull(foundry), hull(foundry, "Prize")) == (30, 9)


@pytest.mark.parametrize(("generation", "typed"), [(13, "/probe"), (14, "<p>/probe</p>")])
def test_each_generation_has_its_own_menus_chat_text_and_globals(start, generation, typed):
    foundry, gm = start("Gamemaster", generation=generation)
    assert gm.evaluate("'mergeObject' in window") == (generation == 13)
    gm.locator("#chat-message").fill("/probe")
    gm.keyboard.press("Enter")
    assert heard(gm, "typed") == [[typed]]
    gm.get_by_role("tab", name="Actors").click()
    gm.locator("#actors").get_by_text("Patient Ledger").click(button="right")
    gm.get_by_role("menuitem", name="Open probe").click()
    assert heard(gm, "menu") == [["Patient Ledger"]]
    gm.locator("#actors").get_by_text("Patient Ledger").click()
    gm.locator(f"[name='{HULL}']").fill("20")
    gm.keyboard.press("Enter")
    gm.wait_for_function(f"{SHIP}.{HULL} === 20")
    gm.locator(".sheet [data-action=toggleControls]").click()
    gm.get_by_role("menuitem", name="Open probe").click()
    expect(gm.locator("#probe .window-title")).to_have_text("Probe window")
    assert len(foundry.actor_updates) == 1


def test_an_old_style_sheet_has_header_buttons(start):
    world = sample_world()
    world.sheets = "v1"
    _, player = start("Player", world=world)
    player.evaluate(f"void {SHIP}.sheet.render(true)")
    player.locator(".window-app .header-button.probe").click()
    expect(player.locator("#probe")).to_be_visible()


def test_an_application_renders_parts_runs_actions_and_submits(start):
    _, gm = start("Gamemaster")
    gm.locator("[data-tool=probe]").click()
    expect(gm.locator("#probe legend")).to_have_css("font-weight", "300")
    gm.locator("[name=days]").fill("8")
    gm.get_by_role("button", name="Count").click()
    expect(gm.locator("#probe .clicks")).to_have_text("Clicked 1 times")
    gm.locator("[name=days]").focus()
    gm.evaluate("async () => void (await foundry.applications.instances.get('probe').render())")
    expect(gm.locator("[name=days]")).to_be_focused()
    gm.keyboard.press("Enter")
    assert heard(gm, "submit") == [[{"days": 3}]]
    expect(gm.locator("#probe")).to_have_count(0)


def test_dialogs_and_notifications_clean_their_html(start):
    _, gm = start("Gamemaster")
    ask = "void foundry.applications.api.DialogV2.input({content}).then((it) => heard.push(['answer', it]))"
    for button in ("ok", "close"):
        gm.evaluate(f"(content) => {ask}", "<input name='code' value='1' onfocus='x()'>")
        assert gm.locator(".dialog input").get_attribute("onfocus") is None
        gm.locator(f".dialog [data-action={button}]").click()
    assert heard(gm, "answer", 2) == [[{"code": "1"}], [None]]
    gm.evaluate("void ui.notifications.warn('PROBE.Clicks', {format: {count: '<b>'}, permanent: true})")
    assert gm.evaluate("notices") == [{"type": "warning", "message": "Clicked <b> times", "permanent": True}]


def test_world_settings_and_time_are_shared_and_client_settings_are_not(start):
    foundry, gm, player = start("Gamemaster", "Player")
    gm.get_by_role("tab", name="Settings").click()
    gm.get_by_role("button", name="Configure Settings").click()
    gm.locator("[name='probe.client']").fill("private")
    gm.locator("[name='probe.world']").fill("public")
    gm.get_by_role("button", name="Save Changes").click()
    assert heard(gm, "setting", 2) == [["private"], ["public"]]
    assert heard(player, "setting") == [["public"]]
    assert gm.evaluate("game.time.advance(60)") == foundry.world_time == 60
    assert heard(player, "time") == [[60, 60]]
    with pytest.raises(Error, match="lacks permission"):
        player.evaluate("game.time.advance(60)")


def test_dice_are_shown_for_a_call_and_again_for_a_message(start):
    world = sample_world()
    world.dice3d = "shows"
    _, gm = start("Gamemaster", world=world)
    gm.evaluate("(roll) => game.dice3d.showForRoll(Roll.fromData(roll))", ROLL)
    post(gm, {"content": "<p>7</p>", "rolls": [ROLL]})
    assert [shown["via"] for shown in gm.evaluate("diceShown")] == ["call", "message"]
    with pytest.raises(Error, match="evaluated"):
        gm.evaluate("(roll) => Roll.fromData(roll)", ROLL | {"evaluated": False})
