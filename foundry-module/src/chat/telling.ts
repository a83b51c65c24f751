// The ways to tell an encounter, among which the GM picks when approving it. The server has shuffled them, so
// Redraw only turns to the next.

const picker = (within: Element | null) => within?.querySelector<HTMLSelectElement>('[data-entry="telling"]');

function parts(telling: Element) {
  return {
    quote: telling.querySelector("blockquote") as HTMLElement,
    box: telling.querySelector("textarea") as HTMLTextAreaElement,
  };
}

const picked = (select: HTMLSelectElement) =>
  select.closest(".voidhelm-tellings")?.querySelectorAll(".voidhelm-telling")[select.selectedIndex];

/** Show the picked telling of each approval, in its box if it is being edited. Call after drawing. */
export function showTellings(root: Element): void {
  for (const select of root.querySelectorAll<HTMLSelectElement>('[data-entry="telling"]')) {
    // A draft may name a telling that has since left its deck.
    select.selectedIndex = Math.max(0, select.selectedIndex);
    const all = select.closest(".voidhelm-tellings")?.querySelectorAll<HTMLElement>(".voidhelm-telling");
    for (const telling of all ?? []) {
      const { quote, box } = parts(telling);
      telling.hidden = telling !== picked(select);
      quote.hidden = box.value !== "";
      box.hidden = !quote.hidden;
    }
  }
}

export function bindTellings(root: HTMLElement): void {
  root.addEventListener("input", ({ target }) => {
    if ((target as HTMLElement).dataset.entry === "telling") showTellings(root);
  });
  root.addEventListener("click", ({ target }) => {
    const button = (target as HTMLElement).closest<HTMLElement>("[data-telling]");
    const select = picker(button?.closest(".voidhelm-tellings") ?? null);
    const telling = select && picked(select);
    if (!button || !select || !telling) return;
    if (button.dataset.telling === "redraw") {
      select.selectedIndex = (select.selectedIndex + 1) % select.length;
      select.dispatchEvent(new Event("input", { bubbles: true }));
      return;
    }
    const { quote, box } = parts(telling);
    box.value ||= quote.textContent ?? "";
    [quote.hidden, box.hidden] = [true, false];
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  });
}

/**
 * The fields of an answer that say which telling was picked.
 * Unchanged words are not sent, so that each reader still gets a translation.
 */
export function chosenTelling(turn: Element | null): { telling: string; text?: string } {
  const select = picker(turn);
  const telling = select && picked(select);
  if (!select || !telling) return { telling: "" };
  const { quote, box } = parts(telling);
  return { telling: select.value, text: box.value.trim() === quote.textContent ? "" : box.value };
}
