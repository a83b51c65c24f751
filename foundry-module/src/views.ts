// The latest view of each voyage that this tab has heard of. Only a paired GM's tab has private ones.
import type { View } from "./protocol.d.ts";
import { Signal } from "./signal.ts";

const latest = new Map<string, View>();

export const viewChanged = new Signal<{ view: View; previous?: View }>();
export const viewOf = (voyage: string) => latest.get(voyage);

/** `fromServer` views are taken as they come, since a restored backup can turn the revisions back. */
export function receiveView(view: View, fromServer = false): void {
  const previous = latest.get(view.voyage);
  if (!fromServer && previous?.gm && previous.revision >= view.revision) return;
  latest.set(view.voyage, view);
  viewChanged.emit({ view, previous });
}
