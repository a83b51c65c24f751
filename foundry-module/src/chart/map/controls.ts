// Turns the pointer, the keyboard and the map's own buttons into moves of the view and picks.
import { say } from "../../words.ts";
import type { Place } from "../copy.ts";
import { nameOfLane, traitsOf } from "../describing.ts";
import { chartNow } from "../state.ts";
import type { Camera } from "./camera.ts";
import { ARROWS, bindKeys } from "./keys.ts";
import { CROWDED_PX } from "./labels.ts";
import type { Layout, Point, Segment } from "./layout.ts";
import { bindSearch } from "./search.ts";

/** What is under the pointer. */
export interface Hit {
  point: Point;
  place?: Place;
  segment?: Segment;
}

export interface Controlled {
  readonly surface: SVGSVGElement;
  readonly camera: Camera;
  readonly layout: Layout;
  /** The place that the arrow keys have reached. */
  cursor: Place | undefined;
  frame(places?: string[]): void;
}

const PLACE_REACH_PX = 15;
const LANE_REACH_PX = 6;
const PAN_PX = 80;
const ZOOM_STEP = 1.5;

export function hitOf({ camera, layout }: Controlled, event: MouseEvent | Touch): Hit {
  const [point, scale] = [camera.pointOf(event), camera.view.k];
  const place = layout.placeNear(point, PLACE_REACH_PX / scale);
  if (place || layout.spacing * scale < CROWDED_PX) return { point, place };
  return { point, segment: layout.laneNear(point, LANE_REACH_PX / scale) };
}

function wordsFor({ place, segment }: Omit<Hit, "point">): string {
  const chart = chartNow();
  if (chart && place) return [place.name, ...traitsOf(chart, place)].join(" · ");
  return chart && segment ? `${nameOfLane(chart, segment.lane)} · ${say(segment.lane.look.text)}` : "";
}

export function bindControls(root: HTMLElement, map: Controlled, pick: (hit: Hit) => void): void {
  const { surface, camera } = map;
  const caption = root.querySelector(".voidhelm-map-caption") as HTMLElement;
  const searchBox = root.querySelector(".voidhelm-map-search") as HTMLElement;
  const tell = (hit: Omit<Hit, "point">) => {
    const words = wordsFor(hit);
    if (words !== caption.textContent) caption.textContent = words;
  };
  const pickPlace = (place?: Place) => place && pick({ point: place, place });
  const step = (heading: Point) => {
    const { cursor, layout } = map;
    const place = cursor
      ? (layout.placeTowards(cursor, heading) ?? cursor)
      : layout.placeNear(camera.middle, Infinity);
    map.cursor = place;
    if (place) camera.reveal(place);
    tell({ place });
  };
  const views: Record<string, () => unknown> = {
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
    "0": () => map.frame(),
    "/": () => searchBox.querySelector("input")?.focus(),
    Enter: () => pickPlace(map.cursor),
    " ": () => pickPlace(map.cursor),
  };

  surface.addEventListener("click", (event) => event.detail < 2 && pick(hitOf(map, event)));
  for (const type of ["pointerleave", "blur"]) surface.addEventListener(type, () => tell({}));
  surface.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    const hit = hitOf(map, event);
    surface.dataset.over = hit.place ? "place" : hit.segment ? "lane" : "";
    tell(hit);
  });
  bindKeys(surface, ({ key, shiftKey, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return undefined;
    const heading = ARROWS[key];
    if (!heading) return views[key];
    return () => (shiftKey ? camera.pan({ x: heading.x * PAN_PX, y: heading.y * PAN_PX }) : step(heading));
  });
  // Foundry takes Tab for itself unless a field has the focus, and the keyboard could then never leave.
  root.addEventListener("keydown", (event) => event.key === "Tab" && event.stopPropagation());
  for (const button of root.querySelectorAll<HTMLElement>("[data-view]"))
    button.addEventListener("click", () => views[button.dataset.view ?? ""]?.());
  const onFound = (place: Place) => {
    if (map.layout.spacing * camera.view.k < 2 * CROWDED_PX) map.frame([place.id]);
    else camera.reveal(place);
    tell({ place });
    pickPlace(place);
  };
  bindSearch(searchBox, onFound, () => surface.focus());
}
