// Puts a date into words. Only Foundry knows the world's calendar, which another module may have replaced.
import type { ShownDate } from "./protocol.d.ts";
import { word } from "./words.ts";

export function dateInWords({ time, imperial }: ShownDate): string {
  if (time === null) return word("date.lost");
  // Foundry's own wording gives the second, which says nothing in a world that moves by whole days.
  return imperial || game.time.calendar.format(time).replace(/ 00:00:00$/, "");
}
