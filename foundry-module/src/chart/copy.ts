// A tab's copy of the star chart, and how the server's frames change it.
import type {
  ChartShip,
  LaneLook,
  PublicChart,
  PublicLane,
  PublicPlace,
  ShownChart,
  ShownPlace,
} from "../protocol.d.ts";

export type ChartFrame = PublicChart | ShownChart;
export type Place = PublicPlace & Partial<ShownPlace>;
export type Lane = Omit<PublicLane, "look"> & { look: LaneLook; hidden?: boolean };
export type Ship = ChartShip;

/** It is never changed in place, and `places` and `lanes` stay the same objects until one of them differs. */
export type Chart = Omit<
  PublicChart & Partial<ShownChart>,
  "places" | "lanes" | "looks" | "removed" | "since"
> & {
  places: ReadonlyMap<string, Place>;
  lanes: ReadonlyMap<string, Lane>;
  /** Whether it is a paired GM's, with what is hidden in it. */
  private: boolean;
};

function changed<Item extends { id: string }>(
  items: ReadonlyMap<string, Item> | undefined,
  put: Item[],
  removed: string[],
): ReadonlyMap<string, Item> {
  if (items && !put.length && !removed.some((id) => items.has(id))) return items;
  const next = new Map(items);
  for (const id of removed) next.delete(id);
  for (const item of put) next.set(item.id, item);
  return next;
}

/** The chart after `frame`, or null if the frame has only differences, from some other chart than this. */
export function withFrame(chart: Chart | null, frame: ChartFrame): Chart | null {
  const { places, lanes, looks, removed, since, ...rest } = frame;
  const isPrivate = "starters" in frame;
  if (since !== null && (since !== chart?.revision || isPrivate !== chart.private)) return null;
  const base = since === null ? undefined : chart;
  const withLooks = lanes.map((lane) => ({ ...lane, look: looks[lane.look] as LaneLook }));
  return {
    ...rest,
    private: isPrivate,
    places: changed<Place>(base?.places, places, removed),
    lanes: changed<Lane>(base?.lanes, withLooks, removed),
  };
}
