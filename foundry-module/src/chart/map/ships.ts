// Where each ship is drawn.
import type { Chart, Ship } from "../copy.ts";
import { shortened } from "./labels.ts";
import { type Box, bearing, between, boxAround, type Point } from "./layout.ts";

export interface Marker {
  ship: Ship;
  state: "docked" | "sailing" | "adrift";
  at: Point;
  /** In pixels from `at`, so that a ship covers neither its place nor another ship. */
  offset: Point;
  /** In radians. */
  heading: number;
  secret: boolean;
}

export type Progress = (voyage: string) => { done: number; needed: number } | undefined;

// A ship under way keeps clear of both ends of its lane, so that it never looks docked.
const CLEAR_SHARE = 0.14;
const ABOVE_PLACE_PX = 24;
const BERTH_PX = 42;
const HALF_LETTER_PX = 3.6;

export function markersOf({ ships, places, secret: secretShips }: Chart, progress: Progress): Marker[] {
  const berths = new Map<string, number>();
  return ships.flatMap((ship): Marker[] => {
    const { place, towards, share, adrift } = ship.position;
    const [from, to] = [places.get(place), places.get(towards)];
    if (!from) return [];
    const secret = secretShips?.includes(ship.id) ?? false;
    // A secret voyage is played ahead of the world's clock, and the server says how far it has come today.
    const voyage = secret ? undefined : progress(ship.voyage);
    const sailed = to ? Math.max(0, Math.min(1, voyage?.needed ? voyage.done / voyage.needed : share)) : 0;
    const spot = `${place} ${towards} ${sailed} ${adrift}`;
    const berth = berths.get(spot) ?? 0;
    berths.set(spot, berth + 1);
    if (to) {
      const at = between(from, to, CLEAR_SHARE + sailed * (1 - 2 * CLEAR_SHARE));
      return [
        {
          ship,
          secret,
          state: "sailing",
          at,
          offset: { x: 0, y: -berth * BERTH_PX },
          heading: bearing(from, to),
        },
      ];
    }
    const offset = { x: adrift ? 34 : 0, y: -ABOVE_PLACE_PX - berth * BERTH_PX };
    return [
      {
        ship,
        secret,
        state: adrift ? "adrift" : "docked",
        at: from,
        offset,
        heading: adrift ? 0.6 : -Math.PI / 2,
      },
    ];
  });
}

/** In pixels, what each ship and its name cover. */
export function roomTakenBy(markers: Marker[], scale: number): Box[] {
  return markers.flatMap(({ ship, at, offset }) => {
    const [x, y] = [at.x * scale + offset.x, at.y * scale + offset.y];
    const half = shortened(ship.name).length * HALF_LETTER_PX;
    return [boxAround([{ x, y }], 12), { left: x - half, top: y - 29, right: x + half, bottom: y - 13 }];
  });
}
