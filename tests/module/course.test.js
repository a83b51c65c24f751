import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { changesFor, waysContext } from "../../foundry-module/src/chart/course-choices.ts";
import { journeyContext } from "../../foundry-module/src/chart/journey.ts";

const english = JSON.parse(readFileSync(new URL("../../foundry-module/lang/en.json", import.meta.url)));
const localize = (key) => key.split(".").reduce((within, step) => within[step], english);
globalThis.game = { i18n: { lang: "en", localize }, user: { isGM: false, uuid: "User.player" } };

const waypoints = (names) => [...names].map((name) => ({ id: name.toLowerCase(), name }));

test("a place has one role at a time, and a second pick takes it off its list", () => {
  const after = (role, place) => {
    const changes = changesFor(role, place, { stops: ["a", "b"], avoid: ["c"] });
    return [changes["chart.to"], changes["chart.stops"], changes["chart.avoid"]];
  };
  assert.deepEqual(after("stops", "c"), [undefined, "a,b,c", ""]);
  assert.deepEqual(after("stops", "a"), [undefined, "b", "c"]);
  assert.deepEqual(after("avoid", "b"), [undefined, "a", "c,b"]);
  assert.deepEqual(after("to", "a"), ["a", "b", "c"]);
});

test("a way is named for its aims, and a long one for only its first places", () => {
  const way = (key, names, best_for) => ({ key, places: waypoints(names), best_for, notes: [] });
  const ways = [
    way("long", "ABCDEFGH", ["safest"]),
    way("short", "ABCDEH", ["fastest", "fewest-legs"]),
    way("uncharted", "AH", []),
  ];
  const shown = waysContext({ ways, chosen: "short" }, () => undefined);
  assert.deepEqual(
    shown.map(({ title, legs, via, chosen }) => [title, legs, via, chosen]),
    [
      ["Safest", "7 legs", "by B, C, D and 3 more", false],
      ["Fastest · Fewest legs", "5 legs", "by B, C, D, E", true],
      ["Uncharted", "1 leg", "direct", false],
    ],
  );
});

test("a long journey shows its ends and the places about this leg, and a single leg shows none", () => {
  const steps = (names, leg) => journeyContext({ places: waypoints(names), leg, state: "sailing" }).steps;
  const written = (leg) =>
    steps("ABCDEFGHIJ", leg)
      .map(({ name }) => name)
      .join("");
  assert.deepEqual([written(0), written(4), written(8)], ["ABC…J", "A…DEFG…J", "A…HIJ"]);
  assert.equal(steps("AB", 0), false);
});

test("only an owner is offered the choice at a halt, and never on the card as it is stored", () => {
  const isOffered = (owners, live) =>
    journeyContext({ places: waypoints("ABC"), leg: 0, state: "halted", owners }, live).halt.mine;
  assert.deepEqual(
    [isOffered(["User.player"], true), isOffered([], true), isOffered(["User.player"], false)],
    [true, false, false],
  );
});
