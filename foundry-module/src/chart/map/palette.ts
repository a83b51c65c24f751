// The canvas cannot use the style sheet's variables itself, so they are read out for it.
import { word } from "../../words.ts";
import type { LabelKind } from "./labels.ts";

export interface Palette {
  dark: boolean;
  ink: string;
  sky: string;
  accent: string;
  secret: string;
  dangers: string[];
  graticule: string;
  fonts: Record<LabelKind, string>;
}

const LEVELS = [0, 1, 2, 3];

/** By how well a lane is charted. */
export const DASHES = [[0.5, 5], [4, 5], [12, 4], []];

export function legend() {
  return {
    gm: game.user.isGM,
    dangers: LEVELS.map((level) => ({ level, label: word(`chart.danger.${level}`) })),
    charts: DASHES.map((dashes, level) => ({
      dashes: dashes.join(" "),
      label: word(`chart.charted.${level}`),
    })),
  };
}

export function readPalette(map: HTMLElement): Palette {
  const dark = !map.closest(".theme-light, .theme-dark")?.matches(".theme-light");
  map.dataset.sky = dark ? "dark" : "light";
  const style = getComputedStyle(map);
  const read = (name: string) => style.getPropertyValue(`--voidhelm-${name}`).trim();
  const family = read("font") || style.fontFamily;
  return {
    dark,
    ink: read("map-ink"),
    sky: read("sky"),
    accent: read("map-accent"),
    secret: read("secret"),
    dangers: LEVELS.map((danger) => read(`danger-${danger}`)),
    graticule: read("graticule"),
    fonts: { region: `bold 11px ${family}`, port: `bold 13px ${family}`, place: `12px ${family}` },
  };
}
