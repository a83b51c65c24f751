// Finds room for names at one zoom, so that none covers another. Everything here is in pixels.
import type { Place } from "../copy.ts";
import {
  type Box,
  bearing,
  boxAround,
  distance,
  type Layout,
  middleOf,
  overlap,
  type Point,
} from "./layout.ts";

export type LabelKind = "region" | "port" | "place";

export interface Label extends Box {
  kind: LabelKind;
  text: string;
  hidden?: boolean;
}

export interface Lettering {
  width(text: string, kind: LabelKind): number;
  regionName(region: string): string;
  /** Places to name before any other. */
  first: ReadonlySet<string>;
  /** Room that ships have taken. */
  taken: Box[];
}

/** With places closer than this, the map is drawn simply and names may cover other places' dots. */
export const CROWDED_PX = 22;

/** How far a name may reach past the outermost places, so that it is whole when they are framed. */
export const OVERHANG_PX = 76;

const HEIGHTS = { region: 14, port: 15, place: 14 };
const DOT_PX = 7;
const GAP_PX = 11;
const CELL_PX = 64;
const LONGEST_NAME = 32;
const MOST_REGIONS = 100;
const MOST_AVOIDED_LANES = 200;
// East, west, south, north, then the corners.
const SIDES = [0, 4, 2, 6, 1, 7, 3, 5].map((eighths) => (eighths * Math.PI) / 4);

class Room {
  readonly #cells = new Map<number, Box[]>();

  isFree(box: Box): boolean {
    return !this.#keys(box).some((key) => this.#cells.get(key)?.some((other) => overlap(box, other)));
  }

  take(box: Box): void {
    for (const key of this.#keys(box)) this.#cells.get(key)?.push(box) ?? this.#cells.set(key, [box]);
  }

  /** Far-apart cells may share a key, which costs only a few more comparisons. */
  #keys({ left, top, right, bottom }: Box): number[] {
    const keys = [];
    for (let column = Math.floor(left / CELL_PX); column * CELL_PX <= right; column++)
      for (let row = Math.floor(top / CELL_PX); row * CELL_PX <= bottom; row++)
        keys.push((column << 15) ^ row);
    return keys;
  }
}

const centred = ({ x, y }: Point, width: number, height: number): Box => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

export const shortened = (name: string) =>
  name.length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;

/** The sides of a place, beginning with those that its lanes leave clear. */
function clearSides(layout: Layout, place: Place): number[] {
  const lanes = layout.lanesAt(place.id).map(({ from, to }) => bearing(place, from === place ? to : from));
  const blocked = (side: number) => lanes.reduce((most, lane) => Math.max(most, Math.cos(lane - side)), 0.55);
  return SIDES.toSorted((a, b) => blocked(a) - blocked(b));
}

function beside({ x, y }: Point, side: number, gap: number, width: number, height: number): Box {
  const [across, down] = [Math.cos(side), Math.sin(side)];
  const middle = {
    x: x + across * gap + (Math.round(across) * width) / 2,
    y: y + down * gap + (Math.round(down) * height) / 2,
  };
  return centred(middle, width, height);
}

/** A name of several words goes on two lines, which fit more gaps. */
function linesOf(name: string): string[] {
  const spaces = Array.from(name.matchAll(/ /g), ({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return at && name.length > 11 ? [name.slice(0, at), name.slice(at + 1)] : [name];
}

/** Points in and around a region, from its middle outward. */
function pointsAround(box: Box): Point[] {
  const middle = middleOf(box);
  const [across, down] = [(box.right - box.left) / 2 + 50, (box.bottom - box.top) / 2 + 40];
  const steps = Array.from({ length: 17 }, (_, step) => step / 8 - 1);
  const points = steps.flatMap((x) =>
    steps.map((y) => ({ x: middle.x + x * across, y: middle.y + y * down })),
  );
  return points.sort((a, b) => distance(a, middle) - distance(b, middle));
}

export function placeLabels(
  layout: Layout,
  scale: number,
  { width, regionName, first, taken }: Lettering,
): Label[] {
  const room = new Room();
  const labels: Label[] = [];
  const crowded = layout.spacing * scale < CROWDED_PX;
  const scaled = ({ x, y }: Point) => ({ x: x * scale, y: y * scale });
  const whole = {
    left: layout.box.left * scale - OVERHANG_PX,
    right: layout.box.right * scale + OVERHANG_PX,
  };
  const claim = (spots: Box[]) => {
    const inside = spots.filter(({ left, right }) => left > whole.left && right < whole.right);
    const spot = [...inside, ...spots].find((each) => room.isFree(each));
    const air = crowded ? 22 : 1;
    if (spot)
      room.take(centred(middleOf(spot), spot.right - spot.left + 6 * air, spot.bottom - spot.top + 2 * air));
    return spot;
  };
  const name = (place: Place) => {
    const [kind, text] = [place.port ? "port" : "place", shortened(place.name)] as const;
    const matters = first.has(place.id);
    // Measuring is the dear part, and on a crowded map most places lie under a name already.
    if (crowded && !matters && !room.isFree(centred(scaled(place), 1, 1))) return;
    const sides = crowded ? SIDES.slice(0, 4) : clearSides(layout, place);
    const spots = (matters ? [GAP_PX, 2 * GAP_PX] : [GAP_PX]).flatMap((gap) =>
      sides.map((side) => beside(scaled(place), side, gap, width(text, kind), HEIGHTS[kind])),
    );
    const spot = claim(spots);
    if (spot) labels.push({ ...spot, kind, text, hidden: place.hidden });
  };
  const nameRegion = ([region, places]: [string, Place[]]) => {
    const lines = linesOf(shortened(regionName(region)));
    const widest = Math.max(...lines.map((line) => width(line, "region")));
    const isWithin = ({ x, y }: Point) =>
      layout.placeNear({ x: x / scale, y: y / scale }, Infinity)?.region === region;
    const points = pointsAround(boxAround(places.map(scaled))).slice(0, crowded ? 9 : undefined);
    const isClear = ({ x, y }: Point) =>
      [-0.35, 0, 0.35].every(
        (part) => !layout.laneNear({ x: (x + part * widest) / scale, y: y / scale }, 14 / scale),
      );
    const within = points.filter(isWithin);
    const clear = layout.segments.length > MOST_AVOIDED_LANES ? [] : within.filter(isClear);
    const spot = claim(
      [...clear, ...within].map((point) => centred(point, widest, lines.length * HEIGHTS.region)),
    );
    if (!spot) return;
    for (const [row, text] of lines.entries()) {
      const middle = { x: middleOf(spot).x, y: spot.top + (row + 0.5) * HEIGHTS.region };
      const hidden = places.every((place) => place.hidden);
      labels.push({
        ...centred(middle, width(text, "region"), HEIGHTS.region - 1),
        kind: "region",
        text,
        hidden,
      });
    }
  };

  for (const box of taken) room.take(box);
  if (!crowded) for (const place of layout.places) room.take(boxAround([scaled(place)], DOT_PX));
  const rank = (place: Place) => (place.port ? 1000 : 0) + layout.lanesAt(place.id).length;
  const ranked = layout.places.toSorted((a, b) => rank(b) - rank(a));
  const regions = [...layout.regions].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_REGIONS);
  for (const place of ranked) if (first.has(place.id)) name(place);
  // From afar the regions are what one looks for, and from close by the places.
  const isFar = layout.spacing * scale < 2 * CROWDED_PX;
  if (isFar) regions.forEach(nameRegion);
  for (const place of ranked) if (!first.has(place.id)) name(place);
  if (!isFar) regions.forEach(nameRegion);
  return labels;
}
