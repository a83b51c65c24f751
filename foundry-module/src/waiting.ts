// However fast the world changes, a tab that asks this seldom stays within the server's limit on requests.
const GATHERING_MS = 600;

export const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** A burst of calls runs `action` once, shortly after the first. Unlike a debounce, it cannot be put off. */
export function gathered(action: () => void): () => void {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      action();
    }, GATHERING_MS);
  };
}
