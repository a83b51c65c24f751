// The writer tells the server when a voyage's sheet changes, so that no window or prompt waits for a click
// to catch up.
import { ask } from "./asking.ts";
import { link } from "./link.ts";

const SETTLE_MS = 300;

export function reportSheetEdits(): void {
  /** The actors of each voyage that is under way. */
  const watched = new Map<string, string[]>();
  const due = new Set<string>();

  function report(voyage: string): void {
    if (!link.isWriter || due.has(voyage)) return;
    due.add(voyage);
    setTimeout(() => {
      due.delete(voyage);
      if (link.isWriter && watched.has(voyage)) void ask({ do: "sync", voyage });
    }, SETTLE_MS);
  }

  link.changed.listen(() => watched.clear());
  link.frames.listen((frame) => {
    if (frame.type !== "update") return;
    const { voyage, ending } = frame.private;
    // A sheet may have been edited while this tab had no server.
    if (!ending && !watched.has(voyage)) report(voyage);
    if (ending) watched.delete(voyage);
    else watched.set(voyage, Object.keys(frame.watch));
  });
  Hooks.on("updateActor", ({ uuid }) => {
    for (const [voyage, actors] of watched) if (actors.includes(uuid)) report(voyage);
  });
}
