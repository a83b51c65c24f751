// A secret voyage has no cards, and no players to move it on. So a GM's tab tells the server the time, and
// orders the legs that need no decision.
import { ask, request } from "./asking.ts";
import { link } from "./link.ts";
import { Signal } from "./signal.ts";
import { secretShips, viewChanged } from "./views.ts";

// A calendar module may move the clock every second.
const GATHERING_MS = 600;

/** A journey could not sail on from this voyage by itself. */
export const stalled = new Signal<string>();

export function followSecretVoyages(): void {
  watchClock();
  sailOnUnasked();
}

function watchClock(): void {
  let gathering = false;
  /** Whether the server has been told since this tab connected. The clock may have moved while it was off. */
  let told = false;

  function tellTime(): void {
    if (gathering || !secretShips.size) return;
    [gathering, told] = [true, true];
    setTimeout(() => {
      gathering = false;
      if (link.online) void ask({ do: "time" });
    }, GATHERING_MS);
  }

  Hooks.on("updateWorldTime", tellTime);
  link.changed.listen(() => {
    told = false;
  });
  viewChanged.listen(({ view, previous }) => view.gm?.secret && !(told && previous) && tellTime());
}

function sailOnUnasked(): void {
  let writer = false;
  const ordered = new Set<string>();
  link.changed.listen(() => ordered.clear());
  link.frames.listen(async (frame) => {
    if (frame.type === "standing") writer = frame.writer;
    if (frame.type !== "update" || !writer) return;
    const { voyage, gm } = frame.private;
    if (!gm?.secret?.sails_on || ordered.has(voyage)) return;
    ordered.add(voyage);
    if (!(await request({ do: "journey", voyage, action: "sail_on" }))) stalled.emit(voyage);
  });
}
