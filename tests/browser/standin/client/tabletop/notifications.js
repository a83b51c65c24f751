import { guard, onlyKnownKeys } from "../guard.js";
import { clean, element, parse } from "../html.js";
import { escapeHTML } from "../utils.js";

const LIFETIME_MS = 5000;
const OPTIONS = ["localize", "format", "escape", "clean", "permanent", "console"];

window.notices = [];
let lastId = 0;

/** A message is HTML. It is cleaned unless it is a translation that holds nothing unescaped. */
function toHTML(message, { localize, format, escape: escapeValues = true, clean: shouldClean = true }) {
  const known = game.i18n.has(message);
  if (format) {
    const values = Object.entries(format).map(([key, value]) => [
      key,
      escapeValues ? escapeHTML(value) : value,
    ]);
    const html = game.i18n.format(message, Object.fromEntries(values));
    return shouldClean && !(escapeValues && known) ? clean(html) : html;
  }
  if (localize && known) return game.i18n.localize(message);
  return shouldClean ? clean(message) : message;
}

function notify(message, type = "info", options = {}) {
  onlyKnownKeys("the notification option", options, OPTIONS);
  const html = toHTML(message instanceof Error ? message.message : String(message), options);
  const item = element("li", { class: `notification ${type}` }, element("p", {}, parse(html)));
  const remove = () => item.remove();
  const permanent = options.permanent ?? false;
  item.addEventListener("click", remove);
  document.getElementById("notifications").prepend(item);
  if (!permanent) setTimeout(remove, LIFETIME_MS);
  if (options.console ?? true) console[{ error: "error", warning: "warn" }[type] ?? "info"](item.textContent);
  window.notices.push({ type, message: item.textContent, permanent });
  return guard("Notification", { id: ++lastId, type, message: html, permanent, element: item, remove });
}

export const notifications = guard("ui.notifications", {
  notify,
  info: (message, options) => notify(message, "info", options),
  success: (message, options) => notify(message, "success", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  remove: (notification) => notification.remove(),
  has: (notification) => notification.element.isConnected,
});
