// What is drawn over the map for the ways on offer, and for whatever is selected.
import type { ShownWay } from "../../protocol.d.ts";
import type { Chart } from "../copy.ts";
import type { Layout } from "./layout.ts";
import { pointsOf, type Ring, type Stroke } from "./overlay.ts";

export interface Marks {
  strokes: Stroke[];
  rings: Ring[];
  /** The places whose names matter most. */
  named: string[];
}

export interface Wishes {
  stops?: string[];
  avoid?: string[];
}

export const NO_MARKS: Marks = { strokes: [], rings: [], named: [] };

const ringsAt = (chart: Chart, kind: Ring["kind"], places: string[]): Ring[] =>
  places.flatMap((key) => pointsOf(chart, [key]).map((at) => ({ kind, key, at })));

export function marksOfWays(chart: Chart, ways: ShownWay[], chosen: string, wishes: Wishes): Marks {
  const { stops = [], avoid = [] } = wishes;
  const placesOf = (way?: ShownWay) => way?.places.map(({ id }) => id) ?? [];
  const route = placesOf(ways.find(({ key }) => key === chosen));
  const strokes = ways
    .toSorted((a, b) => Number(a.key === chosen) - Number(b.key === chosen))
    .map((way): Stroke => {
      const kind = way.key === chosen ? "chosen" : "way";
      return { kind, key: way.key, points: pointsOf(chart, placesOf(way)) };
    });
  const rings = [
    ...ringsAt(chart, "waypoint", route.slice(0, -1)),
    ...ringsAt(chart, "goal", route.slice(-1)),
    ...ringsAt(chart, "stop", stops),
    ...ringsAt(chart, "avoid", avoid),
  ];
  return { strokes, rings, named: [...ways.flatMap(placesOf), ...stops, ...avoid] };
}

export function marksOfSelection(chart: Chart, layout: Layout, selected: string, cursor: string): Marks {
  const lane = chart.lanes.get(selected);
  const spokes = layout
    .lanesAt(selected)
    .map(({ lane, from, to }): Stroke => ({ kind: "spoke", key: lane.id, points: [from, to] }));
  return {
    strokes: lane
      ? [{ kind: "selected", key: selected, points: pointsOf(chart, [lane.start, lane.end]) }]
      : spokes,
    rings: [...ringsAt(chart, "selected", [selected]), ...ringsAt(chart, "cursor", [cursor])],
    named: [],
  };
}
