// Finds room for names at one zoom, so that none covers another. Everything here is in pixels.
import type { Place } from "../copy.ts";
import { type Box, bearing, boxAround, type Layout, middleOf, overlap, type Point } from "./layout.ts";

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

const HEIGHTS = { region: 20, port: 15, place: 14 };
const DOT_PX = 7;
const GAP_PX = 10;
const CELL_PX = 64;
const LONGEST_NAME = 32;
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

function beside({ x, y }: Point, side: number, width: number, height: number): Box {
  const [across, down] = [Math.cos(side), Math.sin(side)];
  const middle = {
    x: x + across * (GAP_PX + 1) + (Math.round(across) * width) / 2,
    y: y + down * (GAP_PX + 1) + (Math.round(down) * height) / 2,
  };
  return centred(middle, width, height);
}

/** Above the region's places, below them, or failing that in any gap among them. */
function regionSpots(box: Box, width: number): Box[] {
  const { x, y } = middleOf(box);
  const rows = [box.top - 34, box.bottom + 34, y, y - 24, y + 24, box.top - 56, box.bottom + 56];
  return [x, x - width / 3, x + width / 3].flatMap((column) =>
    rows.map((row) => centred({ x: column, y: row }, width, HEIGHTS.region)),
  );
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
  const put = (spots: Box[], label: Omit<Label, keyof Box>) => {
    const spot = spots.find((each) => room.isFree(each));
    if (!spot) return;
    labels.push({ ...spot, ...label });
    const air = crowded ? 22 : 2;
    room.take(centred(middleOf(spot), spot.right - spot.left + 4 * air, spot.bottom - spot.top + 2 * air));
  };
  const name = (place: Place) => {
    const [kind, text] = [place.port ? "port" : "place", shortened(place.name)] as const;
    // Measuring is the dear part, and on a crowded map most places lie under a name already.
    if (crowded && !first.has(place.id) && !room.isFree(centred(scaled(place), 1, 1))) return;
    const sides = crowded ? SIDES.slice(0, 4) : clearSides(layout, place);
    const spots = sides.map((side) => beside(scaled(place), side, width(text, kind), HEIGHTS[kind]));
    put(spots, { kind, text, hidden: place.hidden });
  };

  for (const box of taken) room.take(box);
  if (!crowded) for (const place of layout.places) room.take(boxAround([scaled(place)], DOT_PX));
  const rank = (place: Place) => (place.port ? 1000 : 0) + layout.lanesAt(place.id).length;
  const ranked = layout.places.toSorted((a, b) => rank(b) - rank(a));
  for (const place of ranked) if (first.has(place.id)) name(place);
  for (const [region, places] of [...layout.regions].sort(([, a], [, b]) => b.length - a.length)) {
    const text = shortened(regionName(region));
    const spots = regionSpots(boxAround(places.map(scaled)), width(text, "region"));
    const hidden = places.every((place) => place.hidden);
    // A crowded region has no edge to speak of, so its name goes across its middle.
    put(crowded ? spots.slice(2, 5) : spots, { kind: "region", text, hidden });
  }
  for (const place of ranked) if (!first.has(place.id)) name(place);
  return labels;
}
