// What can be worked out once from where a chart's places lie, whatever the zoom.
import { type Quadtree, quadtree } from "d3-quadtree";
import type { Backdrop } from "../../protocol.d.ts";
import type { Chart, Lane, Place } from "../copy.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Segment {
  lane: Lane;
  from: Place;
  to: Place;
}

// In the chart's own units, for one with too few places to measure.
const USUAL_SPACING = 80;
const SPACING_SAMPLES = 100;

export function boxAround(points: Iterable<Point>, margin = 0): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box;
}

export const boxOf = ({ x, y, width, height }: Backdrop): Box => ({
  left: x,
  top: y,
  right: x + width,
  bottom: y + height,
});

export const middleOf = (box: Box): Point => ({
  x: (box.left + box.right) / 2,
  y: (box.top + box.bottom) / 2,
});

export const overlap = (a: Box, b: Box) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

export const bearing = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function distanceFromLane(point: Point, { from, to }: Segment): number {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  const share = along / (distance(from, to) ** 2 || 1);
  return distance(point, between(from, to, Math.max(0, Math.min(1, share))));
}

export function crosses({ from, to }: Segment, box: Box): boolean {
  return (
    Math.min(from.x, to.x) < box.right &&
    Math.max(from.x, to.x) > box.left &&
    Math.min(from.y, to.y) < box.bottom &&
    Math.max(from.y, to.y) > box.top
  );
}

export class Layout {
  readonly places: Place[];
  readonly segments: Segment[] = [];
  readonly regions = new Map<string, Place[]>();
  /** How far a typical place is from its nearest neighbour. */
  readonly spacing: number;
  /** It holds every place, and any picture behind them. */
  readonly box: Box;
  readonly #lanesAt = new Map<string, Segment[]>();
  readonly #tree: Quadtree<Place>;

  constructor({ places, lanes, background }: Pick<Chart, "places" | "lanes"> & Partial<Chart>) {
    this.places = [...places.values()];
    for (const place of this.places) {
      this.#lanesAt.set(place.id, []);
      if (place.region && !this.regions.has(place.region)) this.regions.set(place.region, []);
      this.regions.get(place.region)?.push(place);
    }
    for (const lane of lanes.values()) {
      const [from, to] = [places.get(lane.start), places.get(lane.end)];
      if (!from || !to) continue;
      const segment = { lane, from, to };
      this.segments.push(segment);
      for (const end of [from, to]) this.#lanesAt.get(end.id)?.push(segment);
    }
    this.#tree = quadtree(
      this.places,
      ({ x }) => x,
      ({ y }) => y,
    );
    this.spacing = this.#typicalSpacing();
    const corners = background
      ? [background, { x: background.x + background.width, y: background.y + background.height }]
      : [];
    const points = [...this.places, ...corners];
    this.box = points.length ? boxAround(points) : boxAround([{ x: 500, y: 350 }], 300);
  }

  lanesAt(place: string): Segment[] {
    return this.#lanesAt.get(place) ?? [];
  }

  placeNear({ x, y }: Point, reach: number): Place | undefined {
    return this.#tree.find(x, y, reach);
  }

  laneNear(point: Point, reach: number): Segment | undefined {
    const box = boxAround([point], reach);
    const near = this.segments.filter((each) => crosses(each, box) && distanceFromLane(point, each) <= reach);
    return near.sort((a, b) => distanceFromLane(point, a) - distanceFromLane(point, b))[0];
  }

  /** Where an arrow key leads: the nearest place within a quarter of the compass, favouring dead ahead. */
  placeTowards(from: Point, heading: Point): Place | undefined {
    let [best, least]: [Place | undefined, number] = [undefined, Infinity];
    for (const place of this.places) {
      const ahead = (place.x - from.x) * heading.x + (place.y - from.y) * heading.y;
      const aside = Math.abs((place.x - from.x) * heading.y - (place.y - from.y) * heading.x);
      if (ahead > 0 && aside <= ahead && ahead + aside < least) [best, least] = [place, ahead + aside];
    }
    return best;
  }

  #typicalSpacing(): number {
    const step = Math.ceil(this.places.length / SPACING_SAMPLES);
    const gaps = this.places
      .filter((_, index) => index % step === 0)
      .flatMap((place) => {
        const nearest = this.#tree.remove(place).find(place.x, place.y);
        this.#tree.add(place);
        return (nearest && distance(place, nearest)) || [];
      })
      .sort((a, b) => a - b);
    return gaps[gaps.length >> 1] ?? USUAL_SPACING;
  }
}
