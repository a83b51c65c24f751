import assert from "node:assert/strict";
import { test } from "node:test";
import { placeLabels } from "../../foundry-module/src/chart/map/labels.ts";
import { Layout, overlap } from "../../foundry-module/src/chart/map/layout.ts";
import { matching } from "../../foundry-module/src/chart/map/matching.ts";
import { markersOf } from "../../foundry-module/src/chart/map/ships.ts";

const byId = (items) => new Map(items.map((item) => [item.id, item]));
const place = (id, x, y, more) => ({ id, name: id, x, y, region: "", ...more });
const layoutOf = (places, lanes = []) => new Layout({ places: byId(places), lanes: byId(lanes) });

function scattered(count) {
  let seed = count;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return (seed / 2147483647) * 1000 - 500;
  };
  return Array.from({ length: count }, (_, n) =>
    place(`World ${n}`, random(), random(), { region: `R${n % 5}` }),
  );
}

function labelsOf(layout, scale, first = []) {
  const lettering = {
    width: (text) => text.length * 6,
    regionName: String,
    first: new Set(first),
    taken: [],
  };
  return placeLabels(layout, scale, lettering);
}

test("no name covers another at any zoom, and every place has its name close up", () => {
  const layout = layoutOf(scattered(300));
  for (const scale of [0.2, 0.7, 1, 2, 200]) {
    const labels = labelsOf(layout, scale, ["World 299"]);
    assert.ok(!labels.some((one, n) => labels.slice(n + 1).some((other) => overlap(one, other))));
    assert.ok(labels.some(({ text }) => text === "World 299"));
  }
  assert.equal(labelsOf(layout, 200).filter(({ kind }) => kind === "place").length, 300);
});

test("a name goes on the side that its lanes leave clear", () => {
  const layout = layoutOf(
    [place("West", 0, 0), place("East", 200, 0)],
    [{ id: "l", start: "West", end: "East" }],
  );
  const [west, east] = labelsOf(layout, 1);
  assert.ok(west.right < 0 && east.left > 200);
});

test("the arrow keys reach every place", () => {
  const layout = layoutOf(scattered(60));
  const reached = new Set([layout.places[0]]);
  for (const from of reached) {
    for (const angle of [0, 1, 2, 3]) {
      const heading = { x: [1, 0, -1, 0][angle], y: [0, 1, 0, -1][angle] };
      reached.add(layout.placeTowards(from, heading) ?? from);
    }
  }
  assert.equal(reached.size, 60);
});

test("a chart with no places, one, or all on one spot can still be measured", () => {
  for (const places of [[], [place("a", 3, 3)], [place("a", 3, 3), place("b", 3, 3)]]) {
    const { spacing, box } = layoutOf(places);
    assert.ok(spacing > 0 && Object.values(box).every(Number.isFinite));
  }
});

test("the whole chart takes in the picture behind it", () => {
  const background = { x: 0, y: 0, width: 400, height: 300 };
  const { box } = new Layout({ places: byId([place("a", -10, 20)]), lanes: new Map(), background });
  assert.deepEqual(box, { left: -10, top: 0, right: 400, bottom: 300 });
});

test("the search forgives case, accents and apostrophes, and puts the best match first", () => {
  const names = ["Port Rain", "Terrain", "Rainfall", "Rain", "Lucin’s Breath", "Écu"];
  const places = [place("Grace", 0, 0, { region: "Rain Belt" }), ...names.map((name) => place(name, 0, 0))];
  const found = (typed) => matching(places, typed, ({ region }) => region).map(({ name }) => name);
  assert.deepEqual(found(" RAIN"), ["Rain", "Rainfall", "Port Rain", "Terrain", "Grace"]);
  assert.deepEqual([found("lucin's b"), found("lucins"), found("ecu")], [[names[4]], [names[4]], ["Écu"]]);
  assert.deepEqual([found(" "), found("(")], [[], []]);
});

test("a ship moves along its lane with its voyage, and ships at one place do not cover each other", () => {
  const places = byId([place("a", 0, 0), place("b", 100, 0)]);
  const ship = (position) => ({
    voyage: "v",
    position: { towards: "", share: 0, adrift: false, ...position },
  });
  const sailing = { places, ships: [ship({ place: "a", towards: "b", share: 0.5 })] };
  const along = (view) => Math.round(markersOf(sailing, () => view)[0].at.x);
  assert.deepEqual(
    [0, 3, 6, 9].map((done) => along({ done, needed: 6 })),
    [14, 50, 86, 86],
  );
  assert.equal(along(undefined), 50);
  const docked = markersOf({ places, ships: [ship({ place: "b" }), ship({ place: "b" })] }, () => undefined);
  assert.notEqual(docked[0].offset.y, docked[1].offset.y);
});
