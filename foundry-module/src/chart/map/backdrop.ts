// What lies behind the lanes: a cloud for each region, and the chart-maker's ruled lines.
import { type Box, boxAround, type Layout, middleOf } from "./layout.ts";
import type { Palette } from "./palette.ts";

export interface Picture {
  image: CanvasImageSource;
  box: Box;
}

const CLOUD_PX = 640;
const PUFF_PX = 64;
const MOST_WISPS = 2500;
const STARFIELD_PX = 600;
// Blues, violets and embers, which leave green and yellow to the lanes. Those next to each other differ most.
const HUES = [215, 22, 285, 185, 340, 245, 40, 310, 198, 5, 265];

let stars = "";

/** Scatter that is the same each time, from -1 to 1. */
const scatter = (seed: number) => ((Math.abs(Math.sin(seed * 12.9898)) * 43758.5453) % 2) - 1;

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** A CSS image to repeat behind a night sky. */
export function starfield(): string {
  if (stars) return stars;
  const pen = blankCanvas(STARFIELD_PX, STARFIELD_PX);
  for (let star = 1; star < 900; star += 3) {
    const [x, y, brightness] = [0, 1, 2].map((part) => Math.abs(scatter(star + part))) as [
      number,
      number,
      number,
    ];
    pen.fillStyle = `hsl(${star % 2 ? 215 : 35} 70% 88% / ${0.12 + 0.5 * brightness ** 3})`;
    pen.beginPath();
    pen.arc(x * STARFIELD_PX, y * STARFIELD_PX, 0.5 + 0.6 * brightness ** 6, 0, 2 * Math.PI);
    pen.fill();
  }
  stars = `url(${pen.canvas.toDataURL()})`;
  return stars;
}

function puff(hue: number, dark: boolean): HTMLCanvasElement {
  const pen = blankCanvas(PUFF_PX, PUFF_PX);
  const radius = PUFF_PX / 2;
  const fade = pen.createRadialGradient(radius, radius, 0, radius, radius, radius);
  for (const share of [0, 0.2, 0.4, 0.6, 0.8, 1])
    fade.addColorStop(share, `hsl(${hue} ${dark ? "62% 52%" : "48% 42%"} / ${(1 - share ** 2) ** 2})`);
  pen.fillStyle = fade;
  pen.fillRect(0, 0, PUFF_PX, PUFF_PX);
  return pen.canvas;
}

/** Clouds have no edges to keep sharp, so one small picture serves at every zoom. */
export function regionClouds({ regions, places, spacing }: Layout, dark: boolean): Picture | undefined {
  if (!regions.size) return undefined;
  const reach = spacing * (places.length > 500 ? 3 : 1.6);
  const box = boxAround(places, 1.5 * reach);
  const scale = CLOUD_PX / Math.max(box.right - box.left, box.bottom - box.top);
  const pen = blankCanvas(
    Math.ceil((box.right - box.left) * scale),
    Math.ceil((box.bottom - box.top) * scale),
  );
  pen.scale(pen.canvas.width / (box.right - box.left), pen.canvas.height / (box.bottom - box.top));
  const puffs = HUES.map((hue) => puff(hue, dark));
  const wisps = Math.min(16, Math.floor(MOST_WISPS / places.length));
  // By name, so that a region has one colour on everyone's map, in whatever order its places came.
  for (const [index, region] of [...regions.keys()].sort().entries()) {
    const image = puffs[index % puffs.length] as HTMLCanvasElement;
    const blow = (x: number, y: number, radius: number, alpha: number) => {
      pen.globalAlpha = dark ? alpha : 0.8 * alpha;
      pen.drawImage(image, x - radius - box.left, y - radius - box.top, 2 * radius, 2 * radius);
    };
    for (const { x, y } of regions.get(region) ?? []) {
      blow(x, y, reach, places.length > 500 ? 0.05 : 0.075);
      for (let wisp = 0; wisp < wisps; wisp++) {
        const stray = (part: number) => scatter(x * 7 + y * 61 + wisp * 3 + part) * reach;
        blow(x + 0.6 * stray(1), y + 0.6 * stray(2), 0.32 * reach + 0.2 * stray(3), 0.05);
      }
    }
  }
  return { image: pen.canvas, box };
}

/** `area` is in pixels. The style sheet chooses rings, a spiral or a grid. */
export function drawRuledLines(
  pen: CanvasRenderingContext2D,
  area: Box,
  chart: Box,
  scale: number,
  palette: Palette,
): void {
  const middle = middleOf(chart);
  const [x, y] = [middle.x * scale, middle.y * scale];
  const reach = Math.max(Math.hypot(chart.right - chart.left, chart.bottom - chart.top) * scale, 900);
  pen.beginPath();
  if (palette.graticule === "rings") {
    for (let ring = 1; ring <= 8; ring++) {
      pen.moveTo(x + (ring * reach) / 10, y);
      pen.arc(x, y, (ring * reach) / 10, 0, 2 * Math.PI);
    }
    for (let angle = 0; angle < 6.28; angle += Math.PI / 12) {
      pen.moveTo(x + (Math.cos(angle) * reach) / 10, y + (Math.sin(angle) * reach) / 10);
      pen.lineTo(x + Math.cos(angle) * reach, y + Math.sin(angle) * reach);
    }
  } else if (palette.graticule === "spiral") {
    for (let arm = 0; arm < 8; arm++) {
      for (let step = 0; step <= 120; step++) {
        const [angle, radius] = [(arm * Math.PI) / 4 + step / 24, reach * Math.exp((step - 120) / 32)];
        pen[step ? "lineTo" : "moveTo"](x + Math.cos(angle) * radius, y + Math.sin(angle) * radius);
      }
    }
  } else {
    const gap = scale * 2 ** Math.round(Math.log2(90 / scale));
    for (let at = Math.floor(area.left / gap) * gap; at < area.right + 1; at += gap) {
      pen.moveTo(at, area.top);
      pen.lineTo(at, area.bottom);
    }
    for (let at = Math.floor(area.top / gap) * gap; at < area.bottom + 1; at += gap) {
      pen.moveTo(area.left, at);
      pen.lineTo(area.right, at);
    }
  }
  Object.assign(pen, { strokeStyle: palette.accent, globalAlpha: palette.dark ? 0.1 : 0.16, lineWidth: 1 });
  pen.stroke();
}
