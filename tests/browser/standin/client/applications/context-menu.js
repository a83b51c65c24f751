import { deprecated } from "../guard.js";
import { host } from "../host.js";
import { element, icon, parse } from "../html.js";

export function closeContextMenu() {
  document.getElementById("context-menu")?.remove();
}

/** Each item has `label`, `icon` (classes or HTML) and `choose(event)`. */
export function openContextMenu(items, { clientX, clientY }) {
  closeContextMenu();
  const rows = items.map((item) =>
    element(
      "li",
      { class: "context-item", role: "menuitem", onclick: item.choose },
      item.icon?.startsWith("<") ? parse(item.icon) : icon(item.icon),
      element("span", {}, game.i18n.localize(item.label)),
    ),
  );
  const menu = element("menu", { id: "context-menu", role: "menu", onclick: closeContextMenu }, rows);
  document.body.append(menu);
  menu.style.left = `${Math.min(clientX, innerWidth - menu.offsetWidth - 4)}px`;
  menu.style.top = `${Math.min(clientY, innerHeight - menu.offsetHeight - 4)}px`;
}

export function isShown(condition, ...args) {
  return typeof condition === "function" ? condition(...args) : (condition ?? true);
}

/** v13 knows only `name`, `condition` and `callback`. v14 renames them, and still takes the old names. */
export function menuItems(entries, target) {
  const renamed = host.generation >= 14;
  return entries.flatMap((entry) => {
    const { label, visible, onClick } = renamed ? entry : {};
    if (renamed && !label) deprecated("ContextMenuEntry#name", "label");
    if (!(label ?? entry.name) || !(onClick ?? entry.callback)) {
      throw new Error(`Foundry ${host.generation} cannot use a menu entry with only ${Object.keys(entry)}`);
    }
    if (!isShown(visible ?? entry.condition, target)) return [];
    const choose = (event) => (onClick ? onClick(event, target) : entry.callback(target));
    return [{ label: label ?? entry.name, icon: entry.icon, choose }];
  });
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#context-menu")) closeContextMenu();
});
