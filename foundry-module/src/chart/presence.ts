// Whether the world has a chart, which every tab can tell without asking the server for it.
import { Signal } from "../signal.ts";
import type { Chart } from "./copy.ts";

/** Opens the chart window, on a ship if its id is given. That window opens others, so they cannot import it. */
export const chartWanted = new Signal<string | undefined>();

export const isCharted = (): boolean => game.settings.get("voidhelm", "charted");

/** Only a paired GM's copy counts. A chart that is all hidden is none, as far as players can tell. */
export function notePresence(chart: Chart | null): void {
  if (!chart?.private || !game.user.can("SETTINGS_MODIFY")) return;
  const charted = [...chart.places.values()].some(({ hidden }) => !hidden);
  if (charted !== isCharted()) void game.settings.set("voidhelm", "charted", charted);
}
