// Tells open windows when to ask the server again, because something that they may show has changed.
import { answers, broadcast } from "../channel.ts";
import { link } from "../link.ts";
import { Signal } from "../signal.ts";
import { gathered } from "../waiting.ts";

const DOCUMENTS = ["Actor", "Item", "ActiveEffect", "User"] as const;

export const mayBeOutdated = new Signal<void>();

export const noteChange = gathered(() => mayBeOutdated.emit());

export function followWorld(): void {
  for (const name of DOCUMENTS) {
    for (const change of ["create", "update", "delete"] as const) Hooks.on(`${change}${name}`, noteChange);
  }
  // An unlinked token takes its actor with it.
  Hooks.on("deleteToken", noteChange);
  Hooks.on("userConnected", noteChange);
  // The server's ships, settings, maps or routes have changed.
  answers.listen(({ kind }) => kind === "news" && noteChange());
  // Players have no link of their own, so they are told when a GM's is back.
  link.changed.listen(() => {
    if (!link.online) return;
    noteChange();
    broadcast({ kind: "news" });
  });
}
