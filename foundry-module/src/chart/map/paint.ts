// Paints the parts of the map that stay still: regions, lanes, places and names.
import type { Place } from "../copy.ts";
import { drawRuledLines, type Picture } from "./backdrop.ts";
import { CROWDED_PX, type Label, type LabelKind } from "./labels.ts";
import {
  type Box,
  bearing,
  between,
  crosses,
  distance,
  type Layout,
  overlap,
  type Segment,
} from "./layout.ts";
import { DASHES, type Palette } from "./palette.ts";

type Pen = CanvasRenderingContext2D;

/** All that is needed to paint any part of the chart at one `scale`, in pixels to each of its units. */
export interface Painting {
  layout: Layout;
  scale: number;
  palette: Palette;
  labels: Label[];
  /** The picture of the Foundry scene that the chart is tied to. It takes the place of the clouds and the ruled lines. */
  picture?: Picture;
  clouds?: Picture;
}

// Nothing that is drawn for a place or a lane reaches further from it than this.
const BLEED_PX = 16;
const SHORTEST_MARKED_PX = 44;

export function setFont(pen: Pen, kind: LabelKind, { fonts }: Palette): void {
  Object.assign(pen, { font: fonts[kind], letterSpacing: kind === "region" ? "1.8px" : "0px" });
}

/** `area` is in pixels from the chart's origin, and so is the pen. */
export function paint(pen: Pen, area: Box, painting: Painting): void {
  const { layout, scale, palette, labels, picture, clouds } = painting;
  const bled = (by: number, unit: number) => ({
    left: (area.left - by) / unit,
    top: (area.top - by) / unit,
    right: (area.right + by) / unit,
    bottom: (area.bottom + by) / unit,
  });
  const [near, nearInPixels] = [bled(BLEED_PX, scale), bled(BLEED_PX, 1)];
  const crowded = layout.spacing * scale < CROWDED_PX;

  const behind = picture ?? clouds;
  if (behind) {
    const { left, top, right, bottom } = behind.box;
    // The sky shows through a picture, so that lanes and names can be read on any.
    pen.globalAlpha = picture ? 0.6 : 1;
    pen.drawImage(behind.image, left * scale, top * scale, (right - left) * scale, (bottom - top) * scale);
  }
  if (!picture) drawRuledLines(pen, area, layout.box, scale, palette);
  const lanes = layout.segments.filter((segment) => crosses(segment, near));
  paintLanes(pen, lanes, painting, crowded);
  for (const place of layout.places) {
    if (place.x < near.left || place.x > near.right || place.y < near.top || place.y > near.bottom) continue;
    (crowded ? paintSpeck : paintPlace)(pen, place, painting);
  }
  for (const label of labels) if (overlap(label, nearInPixels)) paintLabel(pen, label, palette);
}

function paintLanes(
  pen: Pen,
  segments: Segment[],
  { layout, scale, palette }: Painting,
  crowded: boolean,
): void {
  // The more lanes a place has, the fainter each is, so that a web of them does not drown the places.
  const strength = Math.min(1, 2.2 / (layout.segments.length / layout.places.length));
  const alpha = crowded ? 0.08 + (0.3 * layout.spacing * scale) / CROWDED_PX : 0.35 + 0.5 * strength;
  Object.assign(pen, { lineCap: crowded ? "butt" : "round", lineWidth: crowded ? 1 : 1.5 });
  for (const segment of segments) {
    const { lane, from, to } = segment;
    const hidden = lane.hidden || from.hidden || to.hidden;
    pen.strokeStyle = hidden ? palette.secret : (palette.dangers[lane.look.danger] ?? palette.ink);
    pen.globalAlpha = alpha;
    if (!crowded) pen.setLineDash(DASHES[lane.look.charted] ?? []);
    pen.beginPath();
    pen.moveTo(from.x * scale, from.y * scale);
    pen.lineTo(to.x * scale, to.y * scale);
    pen.stroke();
    if (!crowded && distance(from, to) * scale > SHORTEST_MARKED_PX) markLane(pen, segment, scale);
  }
  pen.setLineDash([]);
}

/** Bars tell danger apart without colour, and an arrow shows a lane that runs one way. */
function markLane(pen: Pen, { lane, from, to }: Segment, scale: number): void {
  const bars = [[], [], [0], [-2.5, 2.5]][lane.look.danger] ?? [];
  if (!bars.length && !lane.one_way) return;
  const { x, y } = between(from, to, 0.5);
  pen.save();
  pen.setLineDash([]);
  pen.translate(x * scale, y * scale);
  pen.rotate(bearing(from, to));
  pen.beginPath();
  for (const along of bars) {
    pen.moveTo(along, -4);
    pen.lineTo(along, 4);
  }
  if (lane.one_way) {
    pen.moveTo(7, -4);
    pen.lineTo(13, 0);
    pen.lineTo(7, 4);
  }
  pen.stroke();
  pen.restore();
}

const colourOf = ({ hidden, port }: Place, { secret, accent, ink }: Palette) =>
  hidden ? secret : port ? accent : ink;

function paintSpeck(pen: Pen, place: Place, { layout, scale, palette }: Painting): void {
  const size = (place.port ? 2.5 : 1.2) + (2 * layout.spacing * scale) / CROWDED_PX;
  Object.assign(pen, { globalAlpha: 0.85, fillStyle: colourOf(place, palette) });
  pen.fillRect(place.x * scale - size / 2, place.y * scale - size / 2, size, size);
}

function paintPlace(pen: Pen, place: Place, { scale, palette }: Painting): void {
  const [x, y, colour] = [place.x * scale, place.y * scale, colourOf(place, palette)];
  const disc = (radius: number, fillStyle: string, globalAlpha: number) => {
    Object.assign(pen, { fillStyle, globalAlpha });
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  disc(6, palette.sky, 0.9);
  if (palette.dark) for (const radius of [11, 8, 5.5]) disc(radius, colour, 0.07);
  disc(3.4, colour, 1);
  // A hidden place is hollow.
  if (place.hidden) disc(2, palette.sky, 1);
  if (!place.port) return;
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.4 });
  pen.stroke(new Path2D(`M${x} ${y - 9}l9 9l-9 9l-9 -9z`));
}

function paintLabel(pen: Pen, { kind, text, hidden, left, top, bottom }: Label, palette: Palette): void {
  setFont(pen, kind, palette);
  const colour = hidden ? palette.secret : kind === "place" ? palette.ink : palette.accent;
  Object.assign(pen, { textBaseline: "middle", lineJoin: "round", lineWidth: 3.5 });
  Object.assign(pen, { strokeStyle: palette.sky, fillStyle: colour, globalAlpha: 0.7 });
  pen.strokeText(text, left, (top + bottom) / 2);
  pen.globalAlpha = kind === "region" ? 0.8 : 1;
  pen.fillText(text, left, (top + bottom) / 2);
}
