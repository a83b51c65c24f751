// Compares HTML as it was sent to Foundry with what Foundry stored.
import { demand } from "./check.ts";

export const parsed = (html: string) => new DOMParser().parseFromString(html, "text/html").body;

/** Each element with its attributes, in an order that does not depend on how they were written. */
function outline(html: string): string[] {
  return [...parsed(html).querySelectorAll("*")].map((element) => {
    const attributes = [...element.attributes].filter(({ value }) => value);
    return [element.localName, ...attributes.map(({ name }) => name).sort()].join(" ");
  });
}

export function demandWhole(sent: string, stored: string): void {
  const kept = outline(stored);
  const lost = outline(sent).find((element, place) => element !== kept[place]);
  demand(!lost, `It changed <${lost}>`);
}
