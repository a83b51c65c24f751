import type { Point } from "./layout.ts";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * `actionFor` gives what a key does here, if anything. Such a key is kept from Foundry, which would also pan
 * the scene with it, or delete the selected tokens.
 */
export function bindKeys(
  target: HTMLElement | SVGElement,
  actionFor: (event: KeyboardEvent) => (() => unknown) | undefined,
  capture = false,
): void {
  const onKey = (event: Event) => {
    const action = actionFor(event as KeyboardEvent);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  target.addEventListener("keydown", onKey, { capture });
}
