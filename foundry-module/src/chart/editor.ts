// The GM's edits on the map itself, by pointer and by keyboard.
import { type D3DragEvent, drag } from "d3-drag";
import { select } from "d3-selection";
import type { Place } from "./copy.ts";
import { edit } from "./edits.ts";
import { type Hit, hitOf } from "./map/controls.ts";
import { ARROWS, bindKeys } from "./map/keys.ts";
import type { Point } from "./map/layout.ts";
import type { StarMap } from "./star-map.ts";
import { chartNow, loadChart } from "./state.ts";

export const TOOLS = ["look", "places", "lanes"] as const;
export type Tool = (typeof TOOLS)[number];

/** The window that the map is in. */
export interface Desk {
  readonly tool: Tool;
  readonly selected: string;
  /** Whether what is added is hidden from the start, so that players never get a glimpse of it. */
  readonly inSecret: boolean;
  select(id: string): void;
  /** A place has just been added, and is waiting for its name. */
  askName(): void;
}

const NUDGE_PX = 12;
// Nudges that follow each other sooner than this are one move, and so one undo.
const NUDGING_MS = 350;
const SLIP_PX = 4;

export class Editor {
  readonly #map: StarMap;
  readonly #desk: Desk;
  /** With the lane tool, the place that was picked first. */
  #laneStart = "";
  #nudge?: { place: Place; to: Point; timer: ReturnType<typeof setTimeout> };

  constructor(map: StarMap, desk: Desk) {
    this.#map = map;
    this.#desk = desk;
    this.#bindDragging();
    bindKeys(
      map.element,
      (event) => (event.target === map.surface ? this.#actionFor(event) : undefined),
      true,
    );
  }

  get laneStart(): Place | undefined {
    return chartNow()?.places.get(this.#laneStart);
  }

  /** Forget a lane that is half drawn. */
  reset(): void {
    this.#laneStart = "";
  }

  pick(place: string): void {
    const start = this.laneStart?.id;
    this.#laneStart = this.#desk.tool === "lanes" && !start ? place : "";
    this.#desk.select(place);
    if (start && start !== place) void this.#addLane(start, place);
  }

  miss({ point, segment }: Hit): void {
    this.reset();
    if (this.#desk.tool === "places") void this.addPlace(point);
    else this.#desk.select(segment?.lane.id ?? "");
  }

  /** With no `point`, it goes near the middle of the view, clear of the others. */
  async addPlace(point = this.#clearSpot(), about: { name?: string; journal?: string } = {}): Promise<void> {
    const { x, y } = point;
    const before = chartNow()?.places;
    if (!(await edit({ edit: "add_place", x, y, hidden: this.#desk.inSecret, ...about }))) return;
    const added = [...((await loadChart())?.places.values() ?? [])].find(
      (place) => !before?.has(place.id) && place.x === x && place.y === y,
    );
    if (!added) return;
    this.#desk.select(added.id);
    if (!about.name) this.#desk.askName();
  }

  async #addLane(start: string, end: string): Promise<void> {
    const before = chartNow()?.lanes;
    if (!(await edit({ edit: "add_lane", start, end, hidden: this.#desk.inSecret }))) return;
    const added = [...((await loadChart())?.lanes.keys() ?? [])].find((id) => !before?.has(id));
    if (added) this.#desk.select(added);
  }

  async #move({ id }: Place, { x, y }: Point): Promise<void> {
    await edit({ edit: "move_place", place: id, x, y });
    if (!this.#nudge) this.#map.sketch();
  }

  #clearSpot(): Point {
    const { camera, layout } = this.#map;
    const [spot, step] = [camera.middle, (3 * NUDGE_PX) / camera.view.k];
    for (let tries = 0; tries < 6 && layout.placeNear(spot, step); tries++) spot.y += step;
    return spot;
  }

  #actionFor({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => unknown) | undefined {
    if (ctrlKey || metaKey || altKey) return undefined;
    const { tool, selected } = this.#desk;
    const [heading, place] = [ARROWS[key], chartNow()?.places.get(selected)];
    if (tool === "places" && shiftKey && heading && place) return () => this.#nudgeBy(place, heading);
    if (tool === "places" && key.toLowerCase() === "n") return () => this.addPlace();
    if (key === "Delete" || key === "Backspace")
      return () => selected && edit({ edit: "remove", id: selected });
    return undefined;
  }

  #nudgeBy(place: Place, heading: Point): void {
    const earlier = this.#nudge?.place.id === place.id ? this.#nudge : undefined;
    clearTimeout(earlier?.timer);
    const [from, step] = [earlier?.to ?? place, NUDGE_PX / this.#map.camera.view.k];
    const to = { x: from.x + heading.x * step, y: from.y + heading.y * step };
    const timer = setTimeout(() => {
      if (this.#nudge?.to === to) this.#nudge = undefined;
      void this.#move(place, to);
    }, NUDGING_MS);
    this.#nudge = { place, to, timer };
    this.#sketch(place, to);
  }

  /** Lines to `to`: from the place's neighbours if it is being moved, or from itself for a new lane. */
  #sketch(place: Place, to: Point): void {
    const neighbours = this.#map.layout
      .lanesAt(place.id)
      .map((lane) => (lane.to.id === place.id ? lane.from : lane.to));
    const ends = this.#desk.tool === "places" ? neighbours : [place];
    this.#map.sketch({
      strokes: ends.map((end) => ({ kind: "sketch", key: end.id, points: [end, to] })),
      rings: [{ kind: "sketch", key: place.id, at: to }],
      named: [],
    });
  }

  #bindDragging(): void {
    type Dragging = D3DragEvent<HTMLElement, unknown, { place: Place; x: number; y: number }>;
    const map = this.#map;
    const hitBy = (event: MouseEvent | TouchEvent) =>
      hitOf(map, "changedTouches" in event ? (event.changedTouches[0] as Touch) : event);
    const grabbed = (event: MouseEvent | TouchEvent) =>
      this.#desk.tool !== "look" && event.target instanceof SVGElement ? hitBy(event).place : undefined;
    const hasMoved = ({ x, y, subject }: Dragging) => Math.hypot(x - subject.x, y - subject.y) > SLIP_PX;

    const dragging = drag<HTMLElement, unknown>()
      .clickDistance(SLIP_PX)
      .filter((event) => !event.button && Boolean(grabbed(event)))
      .subject(({ sourceEvent, x, y }) => ({ place: grabbed(sourceEvent), x, y }))
      .on("drag", (event: Dragging) => this.#sketch(event.subject.place, hitBy(event.sourceEvent).point))
      .on("end", (event: Dragging) => {
        const [start, { point, place: end }] = [event.subject.place, hitBy(event.sourceEvent)];
        map.surface.focus();
        if (!hasMoved(event)) return map.sketch();
        this.reset();
        this.#desk.select(start.id);
        if (this.#desk.tool === "places") return void this.#move(start, point);
        map.sketch();
        if (end && end.id !== start.id) void this.#addLane(start.id, end.id);
      });
    // A press on a place must drag the place, and not pan the view.
    map.camera.yieldTo((event) => Boolean(grabbed(event)));
    select(map.element).call(dragging);
  }
}
