// What has been typed into a question's boxes, kept while its card is redrawn or its window is closed.
import { showTellings } from "./chat/telling.ts";

/** By voyage and prompt, then by box. */
const drafts = new Map<string, Record<string, string>>();

function keyOf(inTurn: HTMLElement): string {
  const { voyage } = inTurn.closest<HTMLElement>("[data-voyage]")?.dataset ?? {};
  return `${voyage} ${inTurn.closest<HTMLElement>("[data-prompt]")?.dataset.prompt}`;
}

export function keepDrafts(root: HTMLElement): void {
  root.addEventListener("input", ({ target }) => {
    const box = target as HTMLInputElement;
    if (box.dataset.entry)
      drafts.set(keyOf(box), { ...drafts.get(keyOf(box)), [box.dataset.entry]: box.value });
  });
}

/** Call after drawing. */
export function restoreDrafts(root: HTMLElement): void {
  for (const box of root.querySelectorAll<HTMLInputElement>("[data-entry]")) {
    const typed = drafts.get(keyOf(box))?.[box.dataset.entry ?? ""];
    if (typed !== undefined && typed !== box.value) box.value = typed;
  }
  showTellings(root);
}
