// The star chart as a map, for any window. It follows the chart and the ships on it by itself.
import { ask } from "../asking.ts";
import type { ShownWay } from "../protocol.d.ts";
import { draw } from "../templates.ts";
import { viewChanged, viewOf } from "../views.ts";
import type { Chart, Place } from "./copy.ts";
import { starfield } from "./map/backdrop.ts";
import { Camera } from "./map/camera.ts";
import { bindControls, type Hit } from "./map/controls.ts";
import { boxAround, Layout } from "./map/layout.ts";
import { type Marks, marksOfSelection, marksOfWays, NO_MARKS, type Wishes } from "./map/marks.ts";
import { Overlay, pointsOf, wakesOf } from "./map/overlay.ts";
import { legend, type Palette, readPalette } from "./map/palette.ts";
import { markersOf } from "./map/ships.ts";
import { Tiles } from "./map/tiles.ts";
import { chartNow, followChart } from "./state.ts";

export interface MapOptions {
  /** A place was clicked, found by the search, or chosen with the keyboard. */
  onPick?: (place: string) => void;
  /** A click hit a lane, or empty space. */
  onMiss?: (hit: Hit) => void;
}

export class StarMap {
  readonly element: HTMLElement;
  readonly surface: SVGSVGElement;
  readonly camera: Camera;
  layout = new Layout({ places: new Map(), lanes: new Map() });
  readonly #tiles: Tiles;
  readonly #overlay: Overlay;
  readonly #stops: (() => void)[];
  readonly #askedAbout = new Set<string>();
  #chart: Chart | null = null;
  #palette: Palette;
  #ways: (chart: Chart) => Marks = () => NO_MARKS;
  #sketch = NO_MARKS;
  #selected = "";
  #cursor = "";
  /** The places to frame once the chart has come. None means all of them. */
  #toFrame?: string[] = [];
  /** The scale of the overlay, or 0 if it is out of date. */
  #drawnAt = 0;
  #nextFrame = 0;

  /** Fills `element`. A template leaves it empty, with the class `voidhelm-map`, which a refresh passes over. */
  constructor(element: HTMLElement, { onPick, onMiss }: MapOptions = {}) {
    this.element = element;
    element.classList.add("voidhelm", "voidhelm-map");
    element.style.setProperty("--voidhelm-starfield", starfield());
    element.innerHTML = draw("map", { id: `voidhelm-map-${foundry.utils.randomID()}`, ...legend() });
    this.surface = element.querySelector(".voidhelm-map-surface") as SVGSVGElement;
    this.camera = new Camera(this.surface, () => this.#drawSoon());
    this.#tiles = new Tiles(element.querySelector(".voidhelm-map-tiles") as HTMLElement, this.camera);
    this.#overlay = new Overlay(this.surface.firstElementChild as SVGGElement);
    this.#palette = readPalette(element);
    bindControls(element, this, (hit) => {
      this.cursor = hit.place;
      if (hit.place) onPick?.(hit.place.id);
      else onMiss?.(hit);
    });

    const sizes = new ResizeObserver(() => this.camera.resize(element.clientWidth, element.clientHeight));
    sizes.observe(element);
    const themes = new MutationObserver(() => this.#restyle());
    themes.observe(element.ownerDocument.body, { attributeFilter: ["class"] });
    this.#stops = [
      followChart((chart) => this.#show(chart)),
      viewChanged.listen(() => this.#redraw()),
      () => sizes.disconnect(),
      () => themes.disconnect(),
    ];
    this.#show(chartNow());
  }

  get cursor(): Place | undefined {
    return this.#chart?.places.get(this.#cursor);
  }

  set cursor(place: Place | undefined) {
    this.#cursor = place?.id ?? "";
    this.#redraw();
  }

  /** Draw these ways, with the `chosen` one on top. `stops` and `avoid` are places' ids. */
  showWays(ways: ShownWay[], chosen = "", wishes: Wishes = {}): void {
    this.#ways = (chart) => marksOfWays(chart, ways, chosen, wishes);
    this.#redraw();
  }

  /** Mark a place or a lane by its id, or nothing. */
  select(id = ""): void {
    this.#selected = id;
    this.#redraw();
  }

  /** Show an edit that is being made, or none. */
  sketch(marks = NO_MARKS): void {
    this.#sketch = marks;
    this.#redraw();
  }

  /** Bring these places into view, or with none the whole chart. */
  frame(places: string[] = []): void {
    this.#toFrame = this.#chart ? undefined : places;
    const points = this.#chart ? pointsOf(this.#chart, places) : [];
    this.camera.frame(points.length ? boxAround(points) : this.layout.box);
  }

  destroy(): void {
    for (const stop of this.#stops.splice(0)) stop();
    cancelAnimationFrame(this.#nextFrame);
    this.#chart = null;
    this.#tiles.destroy();
    this.element.replaceChildren();
  }

  #show(chart: Chart | null): void {
    const before = this.#chart;
    this.#chart = chart;
    if (!chart) return;
    if (chart.ruleset !== before?.ruleset) this.#restyle();
    const isNewPicture = JSON.stringify(chart.background) !== JSON.stringify(before?.background);
    if (chart.places !== before?.places || chart.lanes !== before.lanes || isNewPicture) {
      this.layout = new Layout(chart);
      const isAnother = chart.places.size > 1 && !this.layout.places.some(({ id }) => before?.places.has(id));
      this.camera.suit(this.layout);
      if (this.#toFrame || isAnother || isNewPicture) this.frame(this.#toFrame);
    }
    for (const { voyage } of chart.ships) {
      if (!voyage || viewOf(voyage) || this.#askedAbout.has(voyage)) continue;
      this.#askedAbout.add(voyage);
      void ask({ do: "look", voyage });
    }
    this.#redraw();
  }

  #restyle(): void {
    this.element.dataset.ruleset = this.#chart?.ruleset;
    const palette = readPalette(this.element);
    if (JSON.stringify(palette) !== JSON.stringify(this.#palette)) this.#palette = palette;
    this.#redraw();
  }

  #redraw(): void {
    this.#drawnAt = 0;
    this.#drawSoon();
  }

  #drawSoon(): void {
    this.#nextFrame ||= requestAnimationFrame(() => {
      this.#nextFrame = 0;
      if (!this.#chart || !this.camera.width) return;
      if (this.#drawnAt !== this.camera.view.k) this.#draw(this.#chart);
      this.#overlay.pan(this.camera.view);
      this.#tiles.follow();
    });
  }

  #draw(chart: Chart): void {
    const markers = markersOf(chart, viewOf);
    const marks = [
      this.#ways(chart),
      marksOfSelection(chart, this.layout, this.#selected, this.#cursor),
      this.#sketch,
    ];
    const strokes = [...wakesOf(chart, markers), ...marks.flatMap((each) => each.strokes)];
    const rings = marks.flatMap((each) => each.rings);
    this.#drawnAt = this.camera.view.k;
    this.#overlay.draw(this.#drawnAt, strokes, rings, markers);
    const named = marks.flatMap((each) => each.named);
    this.#tiles.show({ chart, layout: this.layout, palette: this.#palette, markers, named });
  }
}
