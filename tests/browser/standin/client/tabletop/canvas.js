/** What lies under the windows: scene controls, which need a scene, unlinked tokens and the list of players. */
import { guard } from "../guard.js";
import { host, whenAnnounced } from "../host.js";
import { element, icon } from "../html.js";

const byId = (id) => document.getElementById(id);

function coreControls() {
  const select = { name: "select", order: 1, title: "Select", icon: "fa-solid fa-expand" };
  const target = { name: "target", order: 2, title: "Target", icon: "fa-solid fa-bullseye" };
  const control = (name, order, title, iconName, tools) => ({
    [name]: { name, order, title, icon: `fa-solid ${iconName}`, activeTool: "select", tools },
  });
  return {
    ...control("tokens", 1, "Token Controls", "fa-user", { select, target }),
    ...control("drawings", 2, "Drawing Tools", "fa-pencil", { select }),
    ...control("notes", 3, "Journal Notes", "fa-bookmark", { select }),
  };
}

function buttons(record, attribute, activeName, choose) {
  const shown = Object.values(record).filter((entry) => entry.visible !== false);
  return shown
    .sort((a, b) => a.order - b.order)
    .map((entry) =>
      element("button", {
        type: "button",
        class: `ui-control icon ${entry.icon}`,
        [attribute]: entry.name,
        title: game.i18n.localize(entry.title),
        "aria-label": game.i18n.localize(entry.title),
        "aria-pressed": String(entry.name === activeName || Boolean(entry.toggle && entry.active)),
        onclick: (event) => choose(entry, event),
      }),
    );
}

function drawControls(controls, control) {
  const chooseControl = (chosen, event) => {
    if (!canvas.ready || chosen === control) return;
    drawControls(controls, chosen);
    chosen.onChange?.(event, true);
  };
  // Without `button: true`, a tool becomes the active one, and a second click does nothing.
  const chooseTool = (tool, event) => {
    if (!canvas.ready || tool.name === control.activeTool) return;
    if (tool.toggle) tool.active = !tool.active;
    else if (!tool.button) control.activeTool = tool.name;
    drawControls(controls, control);
    tool.onChange?.(event, tool.toggle ? tool.active : true);
  };
  const tools = host.generation >= 14 ? (control.tools ?? {}) : control.tools;
  byId("scene-controls-layers").replaceChildren(
    ...buttons(controls, "data-control", control.name, chooseControl),
  );
  byId("scene-controls-tools").replaceChildren(
    ...buttons(tools, "data-tool", control.activeTool, chooseTool),
  );
}

function drawTokens() {
  const token = (actor) =>
    element(
      "figure",
      { class: "token", "data-uuid": actor.uuid, ondblclick: () => actor.sheet.render(true) },
      icon("fa-solid fa-shuttle-space"),
      element("figcaption", {}, actor.token.name),
    );
  byId("board").replaceChildren(...Array.from(host.tokenActors.values(), token));
}

function drawPlayers() {
  const row = (user) => element("li", { class: "player" }, user.isGM ? `${user.name} [GM]` : user.name);
  byId("players").replaceChildren(...game.users.filter((user) => user.active).map(row));
}

function resetControls() {
  const controls = coreControls();
  Hooks.callAll("getSceneControlButtons", controls);
  drawControls(controls, controls.tokens);
}

/** Modules are asked for their tools again only on a `reset`. */
export const controls = guard("ui.controls", {
  rendered: true,

  async render({ reset = false } = {}) {
    if (reset) resetControls();
  },
});

export function renderCanvas() {
  resetControls();
  drawTokens();
  drawPlayers();
  whenAnnounced("Actor", drawTokens);
  whenAnnounced("users", drawPlayers);
  document.querySelector("#stand-in-label span").textContent = `v${host.generation} · ${game.user.name}`;
}
