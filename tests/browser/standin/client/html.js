/** Building, cleaning and enriching HTML in the browser. */
import { host } from "./host.js";

/** Attributes that are false or missing are left out, and those named `on…` are listeners. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if ((value ?? false) !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => (child ?? false) !== false));
  return node;
}

export function icon(classes) {
  return element("i", { class: classes, inert: true });
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function isAllowed(tag, { name, value }) {
  const allowed = host.data.allowedHTML;
  const patterns = [...allowed.attributes["*"], ...(allowed.attributes[tag] ?? [])];
  const listed = patterns.some((each) =>
    each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : each === name,
  );
  if (!listed || !allowed.url_attributes.includes(name)) return listed;
  const url = URL.parse(value, location.href);
  return url !== null && allowed.schemes.includes(url.protocol.slice(0, -1));
}

/** For notifications and dialogs, which never pass through the server's sanitiser. */
export function clean(html) {
  const fragment = parse(html);
  for (const node of fragment.querySelectorAll("*")) {
    if (!host.data.allowedHTML.tags.includes(node.localName)) node.remove();
    for (const attribute of [...node.attributes]) {
      if (!isAllowed(node.localName, attribute)) node.removeAttribute(attribute.name);
    }
  }
  return element("div", {}, fragment).innerHTML;
}

const LIVE_TEXT = new RegExp(
  [
    /\[\[(?<command>\/[a-z]+\s)?(?<formula>.*?)\]{2,3}(?:\{(?<flavor>[^}]+)\})?/,
    /@(?<kind>UUID|Actor|Item|JournalEntry|Macro|Scene|Compendium)\[(?<target>[^\]]+)\](?:\{(?<label>[^}]+)\})?/,
    /(?<url>https?:\/\/[^\s<]+)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

function liveLink({ command, formula, flavor, kind, target, label, url }) {
  if (url) return element("a", { class: "hyperlink", href: url, target: "_blank", rel: "noopener" }, url);
  if (!kind) {
    const attributes = {
      class: `inline-roll ${command ? "roll" : "inline-result"}`,
      "data-formula": formula,
    };
    return element("a", attributes, icon("fa-solid fa-dice-d20"), flavor ?? formula);
  }
  const uuid = kind === "UUID" ? target : `${kind}.${target}`;
  const linked = fromUuidSync(uuid, { strict: false });
  return element(
    "a",
    {
      class: `content-link${linked ? "" : " broken"}`,
      "data-uuid": uuid,
      onclick: () => linked?.sheet.render(true),
    },
    icon(linked ? "fa-solid fa-link" : "fa-solid fa-link-slash"),
    label ?? linked?.name ?? target,
  );
}

/** Rolls and links come alive in text nodes, so escaping the HTML does not stop them. */
export function enrich(html) {
  const fragment = parse(html);
  const walker = document.createTreeWalker(fragment, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    for (const match of [...text.data.matchAll(LIVE_TEXT)].reverse()) {
      const matched = text.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(liveLink(match.groups));
    }
  }
  return fragment;
}
