// Tells open windows when to ask the server again, because something that they may show has changed.
import { broadcast } from "../channel.ts";
import { link } from "../link.ts";
import { worldChanged } from "../news.ts";
import { Signal } from "../signal.ts";

// However fast the world changes, several open windows stay within the server's limit on requests.
const GATHERING_MS = 600;

const DOCUMENTS = ["Actor", "Item", "ActiveEffect", "User"] as const;

export const mayBeOutdated = new Signal<void>();

let gathering = false;

export function noteChange(): void {
  if (gathering) return;
  gathering = true;
  setTimeout(() => {
    gathering = false;
    mayBeOutdated.emit();
  }, GATHERING_MS);
}

export function followWorld(): void {
  for (const name of DOCUMENTS) {
    for (const change of ["create", "update", "delete"] as const) Hooks.on(`${change}${name}`, noteChange);
  }
  // An unlinked token takes its actor with it.
  Hooks.on("deleteToken", noteChange);
  Hooks.on("userConnected", noteChange);
  worldChanged.listen(noteChange);
  // Players have no link of their own, so they are told when a GM's is back.
  link.changed.listen(() => {
    if (!link.online) return;
    noteChange();
    broadcast({ kind: "news" });
  });
}
