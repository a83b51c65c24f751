// Keeps a card in sight, and tells whether it is, in the sidebar and in a chat that is popped out.

const BURST_MS = 500;

// The v13 typings describe few of the chat log's members.
export interface ChatLog {
  rendered: boolean;
  element: HTMLElement;
  isAtBottom: boolean;
  popout?: ChatLog;
  scrollBottom(): Promise<void>;
}

export const sidebarLog = () => ui.chat as unknown as ChatLog | undefined;

function openLogs(): ChatLog[] {
  const sidebar = sidebarLog();
  return [sidebar, sidebar?.popout].filter((log): log is ChatLog => Boolean(log?.rendered));
}

/** Foundry puts a message into the page some time after the render hook, and does not say when. */
export function whenLaidOut(copy: HTMLElement, action: () => void): void {
  const observer = new ResizeObserver(() => {
    if (!copy.offsetHeight) return;
    observer.disconnect();
    action();
  });
  observer.observe(copy);
}

/** Where each log was being read, kept for a moment since several cards may come at once. */
const readingAt = new Map<ChatLog, number>();

export const scrollerOf = (log: ChatLog) => log.element.querySelector(".chat-scroll");

/**
 * A log that is at its bottom follows a card that grows, whose buttons would otherwise be pushed out of sight.
 * A log that is scrolled up keeps its place, which Foundry would lose for the GM in whose name a card is posted.
 */
export function keepScroll(copy: HTMLElement): void {
  for (const log of openLogs()) {
    if (!log.isAtBottom && !readingAt.has(log)) {
      readingAt.set(log, scrollerOf(log)?.scrollTop ?? 0);
      setTimeout(() => readingAt.delete(log), BURST_MS);
    }
    const top = readingAt.get(log);
    whenLaidOut(copy, () => {
      if (!log.rendered || !log.element.contains(copy)) return;
      if (top === undefined) void log.scrollBottom();
      else if (log.isAtBottom) scrollerOf(log)?.scrollTo({ top });
    });
  }
}

/** Whether an element in some log could be clicked now: not scrolled away, collapsed or under a window. */
export function isInSight(selector: string): boolean {
  return openLogs()
    .flatMap((log) => [...log.element.querySelectorAll(selector)])
    .some((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
    });
}
