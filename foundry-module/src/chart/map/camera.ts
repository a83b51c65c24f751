// Which part of the chart is in view. Dragging, the wheel and pinching come from d3-zoom.
import { pointer, type Selection, select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { OVERHANG_PX } from "./labels.ts";
import { type Box, type Layout, middleOf, type Point } from "./layout.ts";

// Room around what is framed, for names and for the map's own controls.
const MARGIN = { x: OVERHANG_PX + 4, y: 58 };
// How far apart neighbouring places are at the closest framing, and at the closest zoom.
const FRAMED_SPACING_PX = 130;
const WIDEST_SPACING_PX = 900;
const SMALLEST_WHOLE_PX = 640;

export class Camera {
  view: ZoomTransform = zoomIdentity;
  width = 0;
  height = 0;
  readonly #surface: Selection<SVGSVGElement, unknown, null, undefined>;
  readonly #zoom = zoom<SVGSVGElement, unknown>().clickDistance(4);
  #closestFraming = 1;
  /** What was last framed. It stays framed as the window is resized, until someone moves the view. */
  #framed?: Box;

  constructor(surface: SVGSVGElement, onMove: () => void) {
    this.#zoom
      .extent(() => [
        [0, 0],
        [this.width, this.height],
      ])
      .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
        this.view = transform;
        this.#framed = undefined;
        onMove();
      });
    this.#surface = select(surface).call(this.#zoom).on("dblclick.zoom", null);
  }

  /** A press or a touch for which `isTaken` holds does not pan the view. */
  yieldTo(isTaken: (event: MouseEvent | TouchEvent) => boolean): void {
    const usual = this.#zoom.filter();
    this.#zoom.filter(function (event, datum) {
      return usual.call(this, event, datum) && (event.type === "wheel" || !isTaken(event));
    });
  }

  resize(width: number, height: number): void {
    const [framed, wider, taller] = [this.#framed, width - this.width, height - this.height];
    Object.assign(this, { width, height });
    if (framed) this.frame(framed);
    else this.pan({ x: -wider / 2, y: -taller / 2 });
  }

  /** Let it zoom only as far as makes sense for this chart. */
  suit({ box, spacing }: Layout): void {
    const span = Math.max(box.right - box.left, box.bottom - box.top) || 10 * spacing;
    // A chart of only a few places still fills the map.
    this.#closestFraming = Math.max(FRAMED_SPACING_PX / spacing, SMALLEST_WHOLE_PX / span);
    this.#zoom.scaleExtent([
      Math.min(150 / span, this.view.k),
      Math.max(WIDEST_SPACING_PX / spacing, this.view.k),
    ]);
  }

  frame(box: Box): void {
    const across = Math.max(this.width - 2 * MARGIN.x, 100) / (box.right - box.left);
    const down = Math.max(this.height - 2 * MARGIN.y, 100) / (box.bottom - box.top);
    const { x, y } = middleOf(box);
    const centred = zoomIdentity.translate(this.width / 2, this.height / 2);
    this.#zoom.transform(
      this.#surface,
      centred.scale(Math.min(across, down, this.#closestFraming)).translate(-x, -y),
    );
    this.#framed = box;
  }

  /** Bring a point into view if it is not, without zooming. */
  reveal(point: Point): void {
    const [x, y] = this.view.apply([point.x, point.y]);
    const beyond = (at: number, size: number) => at - Math.max(40, Math.min(size - 40, at));
    const by = { x: beyond(x, this.width), y: beyond(y, this.height) };
    if (by.x || by.y) this.#zoom.translateTo(this.#surface, point.x, point.y);
  }

  pan(pixels: Point): void {
    this.#zoom.translateBy(this.#surface, -pixels.x / this.view.k, -pixels.y / this.view.k);
  }

  zoomBy(factor: number): void {
    this.#zoom.scaleBy(this.#surface, factor);
  }

  get middle(): Point {
    return this.#onChart([this.width / 2, this.height / 2]);
  }

  pointOf(event: MouseEvent | Touch): Point {
    return this.#onChart(pointer(event, this.#surface.node()));
  }

  #onChart(pixel: [number, number]): Point {
    const [x, y] = this.view.invert(pixel);
    return { x, y };
  }
}
