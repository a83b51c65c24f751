// A secret voyage has no cards, and no players to move it on. So a GM's tab tells the server the time, orders
// the legs that need no decision, and shows the voyage to the GM who sent it out.
import { ask, request } from "./asking.ts";
import { link } from "./link.ts";
import type { View } from "./protocol.d.ts";
import { secretShips, viewChanged, viewOf } from "./views.ts";
import { departed } from "./windows/form.ts";
import { VoyageWindow } from "./windows/voyage.ts";

// A calendar module may move the clock every second.
const GATHERING_MS = 600;

export function followSecretVoyages(): void {
  watchClock();
  sailOnUnasked();
  showToSender();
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
  viewChanged.listen(({ view }) => view.gm?.secret && !told && tellTime());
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
    if (!(await request({ do: "journey", voyage, action: "sail_on" })))
      await VoyageWindow.open(voyage, false);
  });
}

/** The window opens on the leg where the journey comes to rest. */
function showToSender(): void {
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
}
