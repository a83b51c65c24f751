// The latest view of each voyage that this tab has heard of. Only a paired GM's tab has private ones.
import type { View } from "./protocol.d.ts";
import { Signal } from "./signal.ts";

const latest = new Map<string, View>();

/** The ships that this tab has heard of a secret voyage of. */
export const secretShips = new Set<string>();
export const viewChanged = new Signal<{ view: View; previous?: View }>();
export const viewOf = (voyage: string) => latest.get(voyage);

/**
 * A GM's private view is kept over a public one that is no newer. A view `fromServer` always replaces the
 * last, since restoring a backup lowers the revision.
 */
export function receiveView(view: View, fromServer = false): void {
  const previous = latest.get(view.voyage);
  if (!fromServer && previous?.gm && previous.revision >= view.revision) return;
  if (view.gm?.secret) secretShips.add(view.subject);
  latest.set(view.voyage, view);
  viewChanged.emit({ view, previous });
}
