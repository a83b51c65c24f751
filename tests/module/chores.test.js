import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { ChoreQueue } from "../../foundry-module/src/chores/queue.ts";
import { syncState } from "../../foundry-module/src/chores/sync-state.ts";
import { loadTemplates } from "../../foundry-module/src/templates.ts";
import { foundryGlobals } from "../simulation/node/globals.js";

const HULL = "hull.integrity.value";

/** A writer tab in a world with one ship. Foundry answers each request at once, unless it is `silent`. */
function writerTab() {
  const ship = { name: "Ship", type: "ship", items: [], system: { hull: { integrity: { value: 35 } } } };
  const page = {
    user: "gm",
    users: [{ id: "gm", isGM: true }, { id: "player" }],
    documents: { Actor: { ship }, Settings: { world: {} } },
  };
  const tab = { ship, updates: [], acks: [], silent: false, unanswered: [] };
  const { globals, hear } = foundryGlobals(page, (_, { number, body }) => {
    tab.updates.push(JSON.parse(body).changes);
    const answer = () => hear({ body, answers: number });
    if (tab.silent) tab.unanswered.push(answer);
    else queueMicrotask(answer);
  });
  Object.assign(globalThis, globals);
  tab.queue = new ChoreQueue(
    (ack) => tab.acks.push(ack),
    (_, error) => assert.ifError(error),
  );
  tab.write = (id, path, expect, follows = "") => {
    const task = { do: "write", actor: "Actor.ship", follows, fields: [{ path, expect, value: 4 }] };
    tab.queue.add({ type: "chore", id, revision: 1, task });
    return setImmediate();
  };
  return tab;
}

test("a write that is sent again after the server was lost is answered from its receipt", async () => {
  const tab = writerTab();
  await tab.write("loss", HULL, 35);
  tab.queue.clear();
  await tab.write("loss", HULL, 35);
  const done = { type: "ack", id: "loss", revision: 1, outcome: "done", before: [35], after: [4] };
  assert.deepEqual(tab.acks, [done, done]);
  assert.equal(tab.updates.length, 1);
});

test("a value that someone has edited is reported, and left alone", async () => {
  const tab = writerTab();
  await tab.write("loss", HULL, 30);
  assert.deepEqual(tab.acks, [{ type: "ack", id: "loss", revision: 1, outcome: "moved", before: [35] }]);
  assert.deepEqual(tab.updates, []);
});

test("an actor that a newer module has written to is left alone", async () => {
  const tab = writerTab();
  tab.ship.flags = { voidhelm: { version: 1000 } };
  await tab.write("loss", HULL, 35);
  assert.equal(tab.acks[0].outcome, "refused");
  assert.deepEqual(tab.updates, []);
});

test("a write that Foundry never answers holds up the next for 20 seconds, and is not acknowledged", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const tab = writerTab();
  tab.silent = true;
  await tab.write("lost", HULL, 35);
  tab.silent = false;
  await tab.write("next", HULL, 35);
  t.mock.timers.tick(19_999);
  await setImmediate();
  assert.deepEqual(tab.acks, []);
  t.mock.timers.tick(1);
  await setImmediate();
  assert.deepEqual(
    tab.acks.map(({ id, outcome }) => [id, outcome]),
    [["next", "done"]],
  );
});

for (const [why, giveUp] of [
  ["the server is lost", (tab) => tab.queue.clear()],
  ["its 20 seconds have run out", (_, timers) => timers.tick(20_000)],
]) {
  test(`a write that is waiting to confirm its sheet goes no further once ${why}`, async (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const tab = writerTab();
    tab.silent = true;
    // With its pings unanswered, a new writer cannot be sure of its copy of the sheet.
    syncState.catchUp();
    t.mock.timers.tick(2000);
    tab.updates = [];
    await tab.write("loss", HULL, 35, "a receipt that the sheet lacks");
    giveUp(tab, t.mock.timers);
    tab.unanswered.pop()();
    await setImmediate();
    assert.deepEqual([tab.updates, tab.acks], [[{ flags: { voidhelm: {} } }], []]);
  });
}

test("a tab that loses the server at any step of a journal leaves the rest to the next writer", async () => {
  const title = { en: "Ship", key: "", values: {} };
  const record = (id) => ({ id, revision: 1, title, subject: id, ship: id, folder: `${id}s`, rows: [] });
  const log = { voyage: "voyage", number: 0, ruleset: "", ship: "Ship", lines: [] };
  const task = { do: "journal", title, log, record: record("lead"), escorts: [record("escort")] };
  // Each ship has a folder and a record, and then comes the log.
  for (const steps of [1, 2, 3, 4, 5]) {
    const tab = writerTab();
    await loadTemplates();
    tab.silent = true;
    tab.queue.add({ type: "chore", id: "log", revision: 1, task });
    for (let step = 1; step <= steps; step++) {
      await setImmediate();
      if (step === steps) tab.queue.clear();
      tab.unanswered.pop()();
    }
    await setImmediate();
    assert.deepEqual([tab.updates.length, tab.acks], [steps, []]);
  }
});
