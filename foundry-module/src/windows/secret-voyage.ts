// A secret voyage has no card to open it from, so its window opens for the GM who sent it out.
import type { View } from "../protocol.d.ts";
import { stalled } from "../secret-voyages.ts";
import { viewChanged, viewOf } from "../views.ts";
import { departed } from "./form.ts";
import { VoyageWindow } from "./voyage.ts";

/** The window opens on the leg where the journey comes to rest. */
export function showSecretVoyages(): void {
  const sent = new Set<string>();

  function show({ voyage, subject, gm, journey, ending, turn }: View): void {
    const goesOn = gm?.secret?.sails_on || journey?.next_voyage || !(ending || turn);
    if (!goesOn && sent.delete(subject)) void VoyageWindow.open(voyage, false);
  }

  departed.listen((voyage) => {
    const view = viewOf(voyage);
    if (!view?.gm?.secret) return;
    sent.add(view.subject);
    show(view);
  });
  viewChanged.listen(({ view }) => show(view));
  stalled.listen((voyage) => VoyageWindow.open(voyage, false));
}
