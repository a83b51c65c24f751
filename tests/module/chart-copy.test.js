import assert from "node:assert/strict";
import { test } from "node:test";
import { withFrame } from "../../foundry-module/src/chart/copy.ts";

const [calm, deadly] = [{ danger: 0 }, { danger: 3 }];
const frame = (parts) => ({
  since: null,
  removed: [],
  places: [],
  lanes: [],
  looks: [],
  ships: [],
  ...parts,
});
const whole = withFrame(
  null,
  frame({
    revision: 4,
    places: [{ id: "a" }, { id: "b" }, { id: "c" }],
    lanes: [
      { id: "ab", look: 0 },
      { id: "bc", look: 0 },
    ],
    looks: [calm],
  }),
);

test("differences are laid over the chart, and each lane keeps the look of its own frame", () => {
  const changes = { places: [{ id: "a", name: "Anvil" }], lanes: [{ id: "ba", look: 0 }], looks: [deadly] };
  const next = withFrame(whole, frame({ revision: 5, since: 4, removed: ["c", "bc"], ...changes }));
  assert.deepEqual([...next.places.values()], [{ id: "a", name: "Anvil" }, { id: "b" }]);
  assert.deepEqual(
    [...next.lanes.values()].map(({ id, look }) => [id, look]),
    [
      ["ab", calm],
      ["ba", deadly],
    ],
  );
  assert.equal(whole.places.size, 3);
});

test("a ship's move leaves the places and lanes the same objects, so nothing is laid out again", () => {
  const next = withFrame(whole, frame({ revision: 5, since: 4, ships: [{ id: "ship" }] }));
  assert.equal(next.places, whole.places);
  assert.equal(next.lanes, whole.lanes);
  assert.equal(next.ships.length, 1);
});

test("differences from another revision, or from the GM's chart, are not applied", () => {
  assert.equal(withFrame(whole, frame({ revision: 7, since: 6 })), null);
  assert.equal(withFrame(null, frame({ revision: 5, since: 4 })), null);
  assert.equal(withFrame(whole, frame({ revision: 5, since: 4, starters: [] })), null);
});

test("a whole chart replaces the last even if it is older, as after a restore", () => {
  const next = withFrame(whole, frame({ revision: 2, places: [{ id: "z" }] }));
  assert.deepEqual([next.revision, [...next.places.keys()], next.lanes.size], [2, ["z"], 0]);
});
