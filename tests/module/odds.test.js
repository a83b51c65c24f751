import assert from "node:assert/strict";
import { test } from "node:test";
import { answers } from "../../foundry-module/src/channel.ts";
import { oddsContext } from "../../foundry-module/src/windows/odds.ts";
import { OddsWait } from "../../foundry-module/src/windows/odds-wait.ts";

globalThis.game = { i18n: { lang: "en", localize: (key) => key } };

test("precautions that help come first, best first, and only the rest are folded away", () => {
  const some = [{ label: "Days", change: 1, is_share: false }];
  const worth = (label, rank, change, gains = [], costs = []) => ({ label, rank, change, gains, costs });
  const forecast = { runs: 1, endings: [], figures: [], encounters: [], assumptions: [], warnings: [] };
  const precautions = [
    worth("good", 1, 0.04),
    worth("best", 1, 0.05),
    worth("harmful", 3, -0.02, some),
    worth("idle", null, 0.002),
    worth("mixed", null, 0.001, some, some),
    worth("quicker", null, -0.001, some),
  ];
  const { helpful, unhelpful } = oddsContext({ forecast, precautions });
  const labels = (worths) => worths.map(({ label }) => label);
  assert.deepEqual(labels(helpful), ["best", "good", "quicker", "mixed"]);
  assert.deepEqual(labels(unhelpful), ["idle", "harmful"]);
});

test("odds that never come are asked for again, with more patience each time, until all are in", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let asked = 0;
  const wait = new OddsWait(
    () => {},
    () => wait.expect(`request ${++asked}`),
  );
  const askedAfter = (ms) => {
    t.mock.timers.tick(ms);
    return asked;
  };
  const send = (precautions) =>
    answers.emit({ kind: "odds", odds: { request: `request ${asked}`, precautions } });

  wait.expect("request 0");
  assert.deepEqual([askedAfter(8000), askedAfter(15_999), askedAfter(1)], [1, 1, 2]);
  send(null);
  assert.deepEqual([askedAfter(239_999), askedAfter(1)], [2, 3]);
  send([]);
  assert.equal(askedAfter(3_600_000), 3);
  assert.deepEqual(wait.latest.precautions, []);
});

test("each way's odds sharpen apart, and the wait ends only when all are in", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let asked = 0;
  const wait = new OddsWait(
    () => {},
    () => asked++,
  );
  const send = (way, more) => answers.emit({ kind: "odds", odds: { request: "ways", way, ...more } });

  send("fast", { rough: true });
  wait.expect("ways", "safe", ["safe", "fast", "short"]);
  assert.deepEqual([wait.latest, wait.of("fast").rough], [undefined, true]);
  send("safe", { precautions: [] });
  send("short", { type: "no_odds" });
  assert.equal(wait.latest.way, "safe");
  t.mock.timers.tick(60_000);
  assert.equal(asked, 1);

  wait.expect("ways", "safe", ["safe", "fast", "short"]);
  send("fast", { rough: false });
  t.mock.timers.tick(3_600_000);
  assert.deepEqual([asked, wait.of("fast").rough], [1, false]);
  wait.outdate();
  assert.equal(wait.of("fast"), undefined);
});
