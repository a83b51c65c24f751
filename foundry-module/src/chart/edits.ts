// Sends the GM's changes to the chart. Each is one order, which the server can undo.
import { request } from "../asking.ts";
import type { EditChart } from "../protocol.d.ts";
import { openForm } from "../windows/open-form.ts";
import { notify } from "../words.ts";
import { chartNow } from "./state.ts";

/** Resolves to whether it was done. A refusal is shown. */
export async function edit(change: EditChart["change"]): Promise<boolean> {
  return Boolean(await request({ do: "edit_chart", change }));
}

/** Open the form of a place or a lane. */
export function openFields(id: string): void {
  const chart = chartNow();
  const form = chart?.places.has(id) ? "place" : chart?.lanes.has(id) && "lane";
  if (form && chart?.private) void openForm({ form, subject: id });
}

/** A name that has been cleared stays as it was. */
export async function rename(place: string, name: string): Promise<void> {
  if (!name.trim()) return;
  const reply = await request({ do: "form", form: "place", subject: place, edits: { name }, submit: true });
  const fields = reply?.form?.sections.flatMap((section) => section.fields) ?? [];
  const problem = reply?.form?.problems[0] ?? fields.find((field) => field.problem)?.problem;
  if (problem) notify("warn", problem);
}

/** The ship is the one that is chosen in the `panel`. */
export async function putShip(panel: HTMLElement, place: string, adrift: boolean): Promise<void> {
  const chosen = panel.querySelector<HTMLSelectElement>("[name=ship]")?.selectedOptions[0];
  if (chosen) await edit({ edit: "put_ship", ship: chosen.value, name: chosen.text, place, adrift });
}
