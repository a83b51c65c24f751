// Keeps the keyboard's place when a card or the voyage window is redrawn and the focused control goes with it.

interface Place {
  control: HTMLElement;
  voyage: string;
  /** The chat log or the window that the control is in. */
  within: Element;
  /** A selector for its message, or nothing in a window. */
  message: string;
  prompt?: string;
}

let last: Place | undefined;

function placeOf(control: HTMLElement): Place | undefined {
  const voyage = control.closest<HTMLElement>("[data-voyage]");
  const message = control.closest<HTMLElement>("[data-message-id]");
  const within = (message ?? voyage)?.parentElement;
  if (!voyage || !within) return undefined;
  return {
    control,
    within,
    voyage: `[data-voyage="${CSS.escape(voyage.dataset.voyage ?? "")}"]`,
    message: message ? `[data-message-id="${message.dataset.messageId}"]` : "",
    prompt: control.closest<HTMLElement>("[data-prompt]")?.dataset.prompt,
  };
}

export function trackFocus(root: HTMLElement): void {
  root.addEventListener("focusin", ({ target }) => {
    last = placeOf(target as HTMLElement);
  });
  // Removing a control can look like leaving it, until the removal is over.
  root.addEventListener("focusout", ({ target }) =>
    setTimeout(() => {
      const control = last?.control;
      if (control === target && control?.isConnected && control.ownerDocument.activeElement !== control)
        last = undefined;
    }),
  );
  // Focus moves on to the next question, which a key that is held down must not answer as well.
  root.addEventListener("keydown", (event) => {
    if (event.repeat && (event.target as HTMLElement).matches("button") && event.key === "Enter")
      event.preventDefault();
  });
}

/** Where focus should go, best first: the same control, the next question's usual answer, the card itself. */
function successors({ control, voyage, message, prompt }: Place): string[] {
  const card = `${message} ${voyage}`;
  const marks = ["entry", "voidhelm", "value", "option"]
    .filter((name) => name in control.dataset)
    .map((name) => `[data-${name}="${CSS.escape(control.dataset[name] ?? "")}"]`);
  const same = marks.length ? [`${card} ${prompt ? `[data-prompt="${prompt}"]` : ""} ${marks.join("")}`] : [];
  const next = prompt ? [`${voyage} [data-prompt] textarea`, `${voyage} [data-prompt] .voidhelm-main`] : [];
  return [...same, ...next, card];
}

/** Call after drawing. Focus that someone has taken elsewhere is left there. */
export function restoreFocus(): void {
  if (!last) return;
  const { control, within, prompt } = last;
  const { activeElement, body } = within.ownerDocument;
  const lost = !control.isConnected && activeElement === body;
  const waiting = activeElement === control && control.matches("[data-voyage]");
  if (!lost && !waiting) return;
  const found = successors(last).map((selector) => within.querySelector<HTMLElement>(selector));
  const successor = found.find(Boolean);
  successor?.focus({ preventScroll: true });
  // The next question may come later, or on a new card.
  if (successor?.matches("[data-voyage]")) last.prompt = prompt;
}
