/** Starts the game page in Foundry's order: scripts, init, i18nInit, documents, setup, interface, ready. */
import { instances } from "./applications/application.js";
import { closeContextMenu } from "./applications/context-menu.js";
import { fakeDice3d } from "./dice.js";
import { setActive } from "./documents/user.js";
import { applyChange, loadDocuments } from "./documents/world.js";
import { createGame, installGlobals } from "./globals.js";
import { host } from "./host.js";
import { element } from "./html.js";
import { loadTranslations } from "./i18n.js";
import { Link } from "./link.js";
import { answerQueries } from "./queries.js";
import { applySetting } from "./settings.js";
import { controls, renderCanvas } from "./tabletop/canvas.js";
import { chat } from "./tabletop/chat.js";
import { notifications } from "./tabletop/notifications.js";
import { renderSidebar, sidebar } from "./tabletop/sidebar.js";

function apply(event) {
  switch (event.type) {
    case "hello":
      return game.users.forEach((user) => void setActive(user, event.active.includes(user.id)));
    case "activity":
      return setActive(game.users.get(event.userId), event.active);
    case "setting":
      return applySetting(event);
    default:
      return applyChange(event);
  }
}

function dismiss(event) {
  if (event.key !== "Escape") return;
  if (document.getElementById("context-menu")) closeContextMenu();
  else for (const app of instances.values()) if (app.hasFrame) app.close({ closeKey: true });
}

const query = new URLSearchParams(location.search);
document.body.classList.add(query.get("theme") === "light" ? "theme-light" : "theme-dark");
document.addEventListener("keydown", dismiss);

host.link = new Link(
  `${location.origin.replace("http", "ws")}${host.prefix}/socket?user=${query.get("user")}`,
);
const greeting = await host.link.greeting;
const { manifest, version, system, dice3d } = greeting.game;
host.data = greeting.game;
host.generation = Number.parseInt(version, 10);
host.system = (await import(`./systems/${system}.js`)).default;
installGlobals();
if (host.system.styles) {
  document.head.append(
    element("style", {}, `@import "standin/systems/${host.system.styles}" layer(system);`),
  );
}

// A module that fails to load does not stop Foundry.
for (const script of manifest.esmodules ?? []) {
  await import(`${host.prefix}/modules/${manifest.id}/${script}`).catch(reportError);
}

window.game = createGame();
Hooks.callAll("init");
await loadTranslations(manifest).catch(reportError);
Hooks.callAll("i18nInit");
loadDocuments(host.data, greeting.active);
Hooks.callAll("setup");

Object.assign(ui, { notifications, chat, sidebar, controls });
renderCanvas();
renderSidebar();
host.link.deliverTo(apply);
answerQueries();
game.ready = true;
Hooks.callAll("ready");

if (dice3d !== "absent") {
  game.dice3d = fakeDice3d();
  Hooks.callAll("diceSoNiceReady", game.dice3d);
}
window.standInReady = true;
