// Reads a RollTable's results as plain text, for the server to make events of.
import type { TableResult } from "../protocol.d.ts";

/** Foundry's own small icons, of which every result has one until it is given a picture. */
const STOCK_ICON = /^icons\/svg\//;
const LINK = /@\w+\[[^\]]*\](?:\{([^}]*)\})?/g;
const INLINE_ROLL = /\[\[(?:\/\w+ )?([^\]]*)\]\](?:\{([^}]*)\})?/g;

function wordsOf(root: Element): string {
  for (const block of root.querySelectorAll("br, p, div, li, tr, h1, h2, h3, h4, h5, h6")) block.after("\n");
  return (root.textContent ?? "")
    .replace(LINK, (_link, label = "") => label)
    .replace(INLINE_ROLL, (_roll, formula, label) => label ?? formula)
    .replace(/[^\S\n]+/g, " ")
    .replace(/\s*\n\s*/g, "\n")
    .trim();
}

export function resultsOf(table: RollTable): TableResult[] {
  const inOrder = table.results.contents.sort((a, b) => Number(a.range[0]) - Number(b.range[0]));
  return inOrder.map(({ name, description, img }) => {
    // A parsed document runs no script and loads no picture.
    const { body } = new DOMParser().parseFromString(description ?? "", "text/html");
    const secrets = [...body.querySelectorAll("section.secret:not(.revealed)")];
    for (const secret of secrets) secret.remove();
    const picture = img && !STOCK_ICON.test(img) ? img : "";
    return { name: name ?? "", text: wordsOf(body), notes: secrets.map(wordsOf).join("\n"), picture };
  });
}
