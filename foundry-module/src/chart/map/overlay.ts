// The few things on the map that move or are chosen: ships, their wakes, routes and rings. They are SVG, so
// that the style sheet colours and animates them.
import { type Selection, select } from "d3-selection";
import type { ZoomTransform } from "d3-zoom";
import type { Chart } from "../copy.ts";
import { shortened } from "./labels.ts";
import type { Point } from "./layout.ts";
import type { Marker } from "./ships.ts";

export interface Stroke {
  kind: "sailed" | "ahead" | "way" | "chosen" | "spoke" | "selected" | "sketch";
  key: string;
  secret?: boolean;
  points: Point[];
}

export interface Ring {
  kind: "waypoint" | "goal" | "stop" | "avoid" | "selected" | "cursor" | "sketch";
  key: string;
  at: Point;
}

const SHAPES: Partial<Record<Ring["kind"], string>> = {
  avoid: "M-8 -8L8 8M8 -8L-8 8",
  stop: "M-8 -8h16v16h-16z",
  cursor: "M-14 -7v-7h7M7 -14h7v7M14 7v7h-7M-7 14h-7v-7",
};
const RADII: Partial<Record<Ring["kind"], number>> = { waypoint: 5.5, goal: 9, sketch: 6 };
const HULL = "M12 0L-8 8L-4 0L-8 -8Z";

const circle = (radius: number) => `M${-radius} 0a${radius} ${radius} 0 1 0 0 -0.01z`;

export const pointsOf = ({ places }: Chart, ids: string[]): Point[] =>
  ids.flatMap((id) => places.get(id) ?? []);

/** The legs behind each ship, and those before it. */
export function wakesOf(chart: Chart, markers: Marker[]): Stroke[] {
  return markers.flatMap(({ ship: { id, sailed, ahead, position }, at, secret }): Stroke[] => {
    const toCome = [position.towards, ...ahead.filter((place, leg) => leg || place !== position.towards)];
    const legs = new Map(
      (sailed as string[][]).map((leg) => [leg.toSorted().join(" "), pointsOf(chart, leg)]),
    );
    legs.set("now", [...pointsOf(chart, [position.place]), at]);
    return [
      ...Array.from(
        legs,
        ([leg, points]): Stroke => ({ kind: "sailed", key: `${id} ${leg}`, secret, points }),
      ),
      { kind: "ahead", key: id, secret, points: [at, ...pointsOf(chart, toCome)] },
    ];
  });
}

export class Overlay {
  readonly #root: Selection<SVGGElement, unknown, null, undefined>;
  #scale = 0;

  constructor(root: SVGGElement) {
    this.#root = select(root);
  }

  pan({ x, y }: ZoomTransform): void {
    this.#root.attr("transform", `translate(${x} ${y})`);
  }

  draw(scale: number, strokes: Stroke[], rings: Ring[], markers: Marker[]): void {
    // A ship glides when it has moved, but must keep up at once with a zoom.
    this.#root.classed("voidhelm-gliding", scale === this.#scale);
    this.#scale = scale;
    const moveTo = ({ x, y }: Point, by = { x: 0, y: 0 }) =>
      `translate(${x * scale + by.x}px, ${y * scale + by.y}px)`;
    const line = (points: Point[]) => `M${points.map(({ x, y }) => `${x * scale} ${y * scale}`).join("L")}`;

    const drawn = strokes.filter(({ points: [first, ...rest] }) => rest.some((point) => point !== first));
    this.#paths("strokes", drawn)
      .attr("data-secret", ({ secret }) => (secret ? "" : null))
      .attr("d", ({ points }) => line(points));
    this.#paths("rings", rings)
      .attr("d", ({ kind }) => SHAPES[kind] ?? circle(RADII[kind] ?? 12))
      .style("transform", ({ at }) => moveTo(at));

    const ships = this.#root
      .select("[data-layer=ships]")
      .selectAll<SVGGElement, Marker>("g")
      .data(markers, ({ ship }) => ship.id)
      .join((entering) => {
        const ship = entering.append("g");
        ship.append("circle").attr("r", 13);
        ship.append("path").attr("d", HULL);
        ship.append("text").attr("y", -17);
        return ship;
      })
      .attr("data-ship", ({ ship }) => ship.id)
      .attr("data-secret", ({ secret }) => (secret ? "" : null))
      .attr("data-state", ({ state }) => state)
      .attr("data-place", ({ ship }) => ship.position.place)
      .style("transform", ({ at, offset }) => moveTo(at, offset));
    ships.select("path").style("rotate", ({ heading }) => `${heading}rad`);
    ships.select("text").text(({ ship }) => shortened(ship.name));
  }

  #paths<Mark extends Stroke | Ring>(layer: string, marks: Mark[]) {
    return this.#root
      .select(`[data-layer=${layer}]`)
      .selectAll<SVGPathElement, Mark>("path")
      .data(marks, ({ kind, key }) => `${kind} ${key}`)
      .join("path")
      .attr("data-mark", ({ kind }) => kind)
      .attr("data-of", ({ key }) => key);
  }
}
