// Puts the chart's places, lanes and ships into words.
import { say, word } from "../words.ts";
import type { Chart, Lane, Place, Ship } from "./copy.ts";

const LONGEST_NAME = 100;

/** A title from Foundry, cut to what the server takes as the name of a place or a chart. */
export const asName = (title: string) => title.slice(0, LONGEST_NAME);

export function nameOfRegion(regions: Chart["regions"], region: string): string {
  return Object.hasOwn(regions, region) ? say(regions[region] ?? region) : region;
}

/** Its region, and whether it is a port or hidden. */
export function traitsOf({ regions }: Chart, { region, port, hidden }: Place): string[] {
  const traits = [nameOfRegion(regions, region), port && word("chart.port"), hidden && word("chart.hidden")];
  return traits.filter((trait) => typeof trait === "string" && trait !== "") as string[];
}

const nameOf = ({ places }: Chart, place: string) => places.get(place)?.name ?? "";

export function nameOfLane(chart: Chart, { start, end, one_way }: Lane): string {
  return word(one_way ? "chart.one_way_lane" : "chart.lane", {
    start: nameOf(chart, start),
    end: nameOf(chart, end),
  });
}

export function whereabouts(chart: Chart, { position: { place, towards, adrift } }: Ship): string {
  const key = towards ? "bound" : adrift ? "adrift" : "at";
  return word(`chart.ship.${key}`, { place: nameOf(chart, place), towards: nameOf(chart, towards) });
}
