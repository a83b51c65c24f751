// The still parts of the map, painted in squares. Panning slides them, and paints only those that come into
// view, so a frame costs about the same on a chart of any size.
import type { Chart } from "../copy.ts";
import { nameOfRegion } from "../describing.ts";
import { blankCanvas, type Picture, regionClouds } from "./backdrop.ts";
import type { Camera } from "./camera.ts";
import { type LabelKind, placeLabels } from "./labels.ts";
import { boxOf, type Layout } from "./layout.ts";
import { type Painting, paint, setFont } from "./paint.ts";
import type { Palette } from "./palette.ts";
import { type Marker, roomTakenBy } from "./ships.ts";

export interface Subject {
  chart: Chart;
  layout: Layout;
  palette: Palette;
  markers: Marker[];
  /** Places whose names matter most, besides those of the ships' journeys. */
  named: string[];
}

const TILE_PX = 320;
const KEPT_TILES = 64;
// A chart with more places and lanes than this is stretched while it zooms, and painted once it rests.
const QUICK_TO_PAINT = 1000;
const REST_MS = 140;

const isQuickToPaint = ({ places, segments }: Layout) => places.length + segments.length <= QUICK_TO_PAINT;

export class Tiles {
  readonly #layer: HTMLElement;
  readonly #camera: Camera;
  readonly #painted = new Map<string, HTMLCanvasElement>();
  readonly #ruler = blankCanvas(1, 1);
  readonly #widths = new Map<string, number>();
  readonly #background = new Image();
  #subject?: Subject;
  #summary = "";
  #clouds?: Picture;
  #painting?: Painting;
  #resting?: ReturnType<typeof setTimeout>;

  constructor(layer: HTMLElement, camera: Camera) {
    this.#layer = layer;
    this.#camera = camera;
    this.#background.onload = () => {
      this.#painting = undefined;
      this.follow();
    };
  }

  /** If it would look any different, it is painted by the next `follow`. */
  show(subject: Subject): void {
    const { chart, layout, palette, markers, named } = subject;
    const before = this.#subject;
    const journeys = chart.ships.flatMap(({ position, ahead }) => [
      position.place,
      position.towards,
      ...ahead,
    ]);
    // On a large chart, names do not make way for a ship at each step of its voyage.
    const inTheWay = markers.filter(({ state }) => state !== "sailing" || isQuickToPaint(layout));
    this.#subject = { ...subject, markers: inTheWay, named: [...journeys, ...named] };
    const summary = JSON.stringify([
      this.#subject.named,
      roomTakenBy(inTheWay, 1),
      chart.regions,
      chart.background,
    ]);
    const isNewSky = palette !== before?.palette || layout !== before.layout;
    if (palette !== before?.palette) this.#widths.clear();
    if (isNewSky) this.#clouds = regionClouds(layout, palette.dark);
    if (isNewSky || summary !== this.#summary) this.#painting = undefined;
    this.#summary = summary;
    const source = chart.background?.src;
    if (source && source !== this.#background.getAttribute("src")) this.#background.src = source;
  }

  /** Catch up with the camera. */
  follow(atRest = false): void {
    if (!this.#subject) return;
    const { x, y, k } = this.#camera.view;
    clearTimeout(this.#resting);
    const mayPaint = atRest || isQuickToPaint(this.#subject.layout);
    const painting =
      this.#painting && (this.#painting.scale === k || !mayPaint)
        ? this.#painting
        : this.#start(this.#subject, k);
    // Between two of the screen's pixels, the names would blur.
    const sharp = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    this.#layer.style.transform = `translate(${sharp(x)}px, ${sharp(y)}px) scale(${k / painting.scale})`;
    if (painting.scale === k) this.#fill(painting);
    else this.#resting = setTimeout(() => this.follow(true), REST_MS);
  }

  destroy(): void {
    this.#subject = undefined;
    clearTimeout(this.#resting);
  }

  #start(
    { chart: { regions, background }, layout, palette, markers, named }: Subject,
    scale: number,
  ): Painting {
    const width = (text: string, kind: LabelKind) => {
      const key = `${kind} ${text}`;
      if (!this.#widths.has(key)) {
        setFont(this.#ruler, kind, palette);
        this.#widths.set(key, this.#ruler.measureText(text).width);
      }
      return this.#widths.get(key) ?? 0;
    };
    const regionName = (region: string) => nameOfRegion(regions, region).toLocaleUpperCase(game.i18n.lang);
    const labels = placeLabels(layout, scale, {
      width,
      regionName,
      first: new Set(named),
      taken: roomTakenBy(markers, scale),
    });
    // Until the picture has come, or if it is a film or is missing, the regions' clouds stand in for it.
    const image = this.#background;
    const picture =
      background && image.complete && image.naturalWidth ? { image, box: boxOf(background) } : undefined;
    this.#painted.clear();
    this.#layer.replaceChildren();
    this.#painting = { layout, scale, palette, labels, picture, clouds: this.#clouds };
    return this.#painting;
  }

  #fill(painting: Painting): void {
    const { view, width, height } = this.#camera;
    let inView = 0;
    for (let left = Math.floor(-view.x / TILE_PX) * TILE_PX; left < width - view.x; left += TILE_PX) {
      for (let top = Math.floor(-view.y / TILE_PX) * TILE_PX; top < height - view.y; top += TILE_PX) {
        const key = `${left} ${top}`;
        const tile = this.#painted.get(key) ?? this.#paint(left, top, painting);
        // Putting it back last leaves the tiles in the order in which they were last seen.
        this.#painted.delete(key);
        this.#painted.set(key, tile);
        inView++;
      }
    }
    for (const [key, tile] of this.#painted) {
      if (this.#painted.size <= Math.max(KEPT_TILES, inView)) break;
      tile.remove();
      this.#painted.delete(key);
    }
  }

  #paint(left: number, top: number, painting: Painting): HTMLCanvasElement {
    const size = Math.round(TILE_PX * devicePixelRatio);
    const pen = blankCanvas(size, size);
    pen.scale(size / TILE_PX, size / TILE_PX);
    pen.translate(-left, -top);
    paint(pen, { left, top, right: left + TILE_PX, bottom: top + TILE_PX }, painting);
    pen.canvas.style.cssText = `left: ${left}px; top: ${top}px; width: ${TILE_PX}px; height: ${TILE_PX}px`;
    return this.#layer.appendChild(pen.canvas);
  }
}
