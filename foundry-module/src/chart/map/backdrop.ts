// What lies behind the lanes: a cloud for each region, and the chart-maker's ruled lines.
import { type Box, boxAround, type Layout, middleOf } from "./layout.ts";
import type { Palette } from "./palette.ts";

export interface Picture {
  image: CanvasImageSource;
  box: Box;
}

const CLOUD_PX = 640;
const PUFF_PX = 64;
// The golden angle, which keeps each new hue far from all before it.
const HUE_STEP = 137.5;

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

function puff(hue: number, dark: boolean): HTMLCanvasElement {
  const pen = blankCanvas(PUFF_PX, PUFF_PX);
  const radius = PUFF_PX / 2;
  const fade = pen.createRadialGradient(radius, radius, 0, radius, radius, radius);
  for (const share of [0, 0.2, 0.4, 0.6, 0.8, 1])
    fade.addColorStop(share, `hsl(${hue} 65% ${dark ? 52 : 48}% / ${(1 - share ** 2) ** 2})`);
  pen.fillStyle = fade;
  pen.fillRect(0, 0, PUFF_PX, PUFF_PX);
  return pen.canvas;
}

/** Clouds have no edges to keep sharp, so one small picture serves at every zoom. */
export function regionClouds({ regions, places, spacing }: Layout, dark: boolean): Picture | undefined {
  if (!regions.size) return undefined;
  const reach = spacing * (places.length > 500 ? 3 : 1.6);
  const box = boxAround(places, reach);
  const scale = CLOUD_PX / Math.max(box.right - box.left, box.bottom - box.top);
  const pen = blankCanvas(
    Math.ceil((box.right - box.left) * scale),
    Math.ceil((box.bottom - box.top) * scale),
  );
  pen.scale(pen.canvas.width / (box.right - box.left), pen.canvas.height / (box.bottom - box.top));
  pen.globalAlpha = dark ? 0.2 : 0.15;
  for (const [index, members] of [...regions.values()].entries()) {
    const image = puff(205 + index * HUE_STEP, dark);
    for (const { x, y } of members)
      pen.drawImage(image, x - reach - box.left, y - reach - box.top, 2 * reach, 2 * reach);
  }
  return { image: pen.canvas, box };
}

/** `area` is in pixels. The style sheet chooses rings, a spiral or a grid. */
export function rule(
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
