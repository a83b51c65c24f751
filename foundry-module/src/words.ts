// Puts the server's phrases, the module's own, and numbers into the reader's language.
import type { Text } from "./protocol.d.ts";

/** The module's own string. */
export function word(key: string, values: Record<string, string | number> = {}): string {
  return filled(game.i18n.localize(`VOIDHELM.${key}`), values);
}

/** A phrase from the server: in English as it came, unless a language file has its key. */
export function say(text: Text | string): string {
  if (typeof text === "string") return text;
  const key = `VOIDHELM.${text.key}`;
  if (!text.key || !game.i18n.has(key)) return text.en;
  const values = Object.entries(text.values).map(([name, value]) => [name, say(value)]);
  return filled(game.i18n.localize(key), Object.fromEntries(values));
}

function filled(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

export function plain(en: string): Text {
  return { en, key: "", values: {} };
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const whole = (value: number) => value.toLocaleString(game.i18n.lang, { maximumFractionDigits: 0 });

export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share < 1 && share > 0.9995 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

export function signed(value: number, digits = 0): string {
  return `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
}

/**
 * Foundry brings `[[rolls]]`, `@UUID[links]` and web addresses alive in stored HTML. An invisible
 * word joiner breaks each of those patterns, so that what people typed stays text. A picture's address is not
 * read that way, and must stay whole.
 */
export function inert(html: string): string {
  return html.replace(
    /(<img [^>]*>)|\[|(?<=:)\/\/|(?<=www)\./gi,
    (found, picture) => picture ?? `\u2060${found}`,
  );
}

/** Notifications take HTML, so the words are escaped. */
export function notify(level: "info" | "warn" | "error", text: Text | string): void {
  ui.notifications[level](foundry.utils.escapeHTML(say(text)));
}
