// The still parts of the map, painted in squares. Panning slides them, and paints only those that come into
// view, so a frame costs about the same on a chart of any size.
import type { Chart } from "../copy.ts";
import { nameOfRegion } from "../describing.ts";
import { blankCanvas, type Picture, regionClouds } from "./backdrop.ts";
import type { Camera } from "./camera.ts";
import { type LabelKind, type Lettering, placeLabels } from "./labels.ts";
import type { Layout } from "./layout.ts";
import { paint, type Scene, setFont } from "./paint.ts";
import type { Palette } from "./palette.ts";

export interface Subject extends Pick<Lettering, "first"> {
  layout: Layout;
  palette: Palette;
  regions: Chart["regions"];
  background?: Picture;
  taken: (scale: number) => Lettering["taken"];
}

const TILE_PX = 320;
const KEPT_TILES = 64;
// A chart with more places and lanes than this is stretched while it zooms, and painted once it rests.
const QUICK_TO_PAINT = 1000;
const REST_MS = 140;

export class Tiles {
  readonly #layer: HTMLElement;
  readonly #camera: Camera;
  readonly #painted = new Map<string, HTMLCanvasElement>();
  readonly #ruler = blankCanvas(1, 1);
  readonly #widths = new Map<string, number>();
  #subject?: Subject;
  #clouds?: Picture;
  #scene?: Scene;
  #resting?: ReturnType<typeof setTimeout>;

  constructor(layer: HTMLElement, camera: Camera) {
    this.#layer = layer;
    this.#camera = camera;
  }

  /** It is painted by the next `follow`. */
  show(subject: Subject): void {
    const { layout, palette } = subject;
    if (palette !== this.#subject?.palette) this.#widths.clear();
    if (palette !== this.#subject?.palette || layout !== this.#subject.layout)
      this.#clouds = regionClouds(layout, palette.dark);
    this.#subject = subject;
    this.#scene = undefined;
  }

  /** Catch up with the camera. */
  follow(atRest = false): void {
    if (!this.#subject) return;
    const { x, y, k } = this.#camera.view;
    const { places, segments } = this.#subject.layout;
    clearTimeout(this.#resting);
    const mayPaint = atRest || places.length + segments.length <= QUICK_TO_PAINT;
    const scene =
      this.#scene && (this.#scene.scale === k || !mayPaint) ? this.#scene : this.#start(this.#subject, k);
    // Between two of the screen's pixels, the names would blur.
    const sharp = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    this.#layer.style.transform = `translate(${sharp(x)}px, ${sharp(y)}px) scale(${k / scene.scale})`;
    if (scene.scale === k) this.#fill(scene);
    else this.#resting = setTimeout(() => this.follow(true), REST_MS);
  }

  destroy(): void {
    clearTimeout(this.#resting);
  }

  #start({ layout, palette, regions, background, first, taken }: Subject, scale: number): Scene {
    const width = (text: string, kind: LabelKind) => {
      const key = `${kind} ${text}`;
      if (!this.#widths.has(key)) {
        setFont(this.#ruler, kind, palette);
        this.#widths.set(key, this.#ruler.measureText(text).width);
      }
      return this.#widths.get(key) ?? 0;
    };
    const regionName = (region: string) => nameOfRegion(regions, region).toLocaleUpperCase(game.i18n.lang);
    const labels = placeLabels(layout, scale, { width, regionName, first, taken: taken(scale) });
    const picture = background ?? this.#clouds;
    this.#painted.clear();
    this.#layer.replaceChildren();
    this.#scene = { layout, scale, palette, labels, pictures: picture ? [picture] : [] };
    return this.#scene;
  }

  #fill(scene: Scene): void {
    const { view, width, height } = this.#camera;
    let inView = 0;
    for (let left = Math.floor(-view.x / TILE_PX) * TILE_PX; left < width - view.x; left += TILE_PX) {
      for (let top = Math.floor(-view.y / TILE_PX) * TILE_PX; top < height - view.y; top += TILE_PX) {
        const key = `${left} ${top}`;
        const tile = this.#painted.get(key) ?? this.#paint(left, top, scene);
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

  #paint(left: number, top: number, scene: Scene): HTMLCanvasElement {
    const size = Math.round(TILE_PX * devicePixelRatio);
    const pen = blankCanvas(size, size);
    pen.scale(size / TILE_PX, size / TILE_PX);
    pen.translate(-left, -top);
    paint(pen, { left, top, right: left + TILE_PX, bottom: top + TILE_PX }, scene);
    pen.canvas.style.cssText = `left: ${left}px; top: ${top}px; width: ${TILE_PX}px; height: ${TILE_PX}px`;
    return this.#layer.appendChild(pen.canvas);
  }
}
