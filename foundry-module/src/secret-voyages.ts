// A secret voyage has no cards, and no players to move it on. So a GM's tab tells the server the time, and
// orders the legs that need no decision.

import { ask, request } from "./asking.ts";
import { link } from "./link.ts";
import { Signal } from "./signal.ts";
import { secretShips, viewChanged } from "./views.ts";
import { gathered } from "./waiting.ts";

/** A journey could not sail on from this voyage by itself. */
export const stalled = new Signal<string>();

export function followSecretVoyages(): void {
  watchClock();
  sailOnUnasked();
}

function watchClock(): void {
  /** Whether the server has been told since this tab connected. The clock may have moved while it was off. */
  let told = false;
  // A calendar module may move the clock every second.
  const tellSoon = gathered(() => link.online && void ask({ do: "time" }));

  function tellTime(): void {
    if (!secretShips.size) return;
    told = true;
    tellSoon();
  }

  Hooks.on("updateWorldTime", tellTime);
  link.changed.listen(() => {
    told = false;
  });
  viewChanged.listen(({ view, previous }) => view.gm?.secret && !(told && previous) && tellTime());
}

function sailOnUnasked(): void {
  const ordered = new Set<string>();
  link.changed.listen(() => ordered.clear());
  link.frames.listen(async (frame) => {
    if (frame.type !== "update" || !link.isWriter) return;
    const { voyage, gm } = frame.private;
    if (!gm?.secret?.sails_on || ordered.has(voyage)) return;
    ordered.add(voyage);
    if (!(await request({ do: "journey", voyage, action: "sail_on" }))) stalled.emit(voyage);
  });
}
