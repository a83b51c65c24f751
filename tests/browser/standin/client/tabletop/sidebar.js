import { menuItems, openContextMenu } from "../applications/context-menu.js";
import { guard } from "../guard.js";
import { whenAnnounced } from "../host.js";
import { element, icon } from "../html.js";
import { chat, renderChat } from "./chat.js";
import { SettingsConfig } from "./settings-config.js";

const TABS = {
  chat: ["Chat", "fa-comments"],
  actors: ["Actors", "fa-user"],
  journal: ["Journal", "fa-book-open"],
  tables: ["Rollable Tables", "fa-table-list"],
  settings: ["Settings", "fa-gears"],
};

const byId = (id) => document.getElementById(id);

/** Foundry's starts collapsed. A collapsed one is still laid out, beyond the edge of the screen. */
export const sidebar = guard("ui.sidebar", {
  get expanded() {
    return !byId("sidebar").classList.contains("collapsed");
  },
  collapse: () => byId("sidebar").classList.add("collapsed"),
  expand: () => byId("sidebar").classList.remove("collapsed"),
});

function showTab(shown) {
  for (const button of byId("sidebar-tabs").children) {
    button.ariaSelected = String(button.dataset.tab === shown);
    byId(button.dataset.tab).hidden = button.dataset.tab !== shown;
  }
  if (shown === "chat") chat.scrollBottom();
}

function renderDirectory(tab, documentName, collection, entries) {
  const [title, iconName] = TABS[tab];
  const row = (entry) =>
    element(
      "li",
      {
        class: "directory-item entry",
        "data-entry-id": entry.id,
        onclick: () => entry.sheet.render(true),
        draggable: "true",
        ondragstart: ({ dataTransfer }) =>
          dataTransfer.setData("text/plain", JSON.stringify(entry.toDragData())),
        oncontextmenu(event) {
          event.preventDefault();
          const items = menuItems(entries, event.currentTarget);
          if (items.length) openContextMenu(items, event);
        },
      },
      icon(`thumbnail fa-solid ${iconName}`),
      element("a", { class: "entry-name" }, entry.name),
    );
  const folderRow = ([folder, held]) =>
    element(
      "li",
      { class: "folder", "data-folder-id": folder.id },
      element("header", { class: "folder-header" }, icon("fa-solid fa-folder-open"), " ", folder.name),
      element("ol", { class: "subdirectory directory-list" }, held.map(row)),
    );
  const rows = (visible) =>
    [...Map.groupBy(visible, (entry) => (documentName === "JournalEntry" ? entry.folder : null))].flatMap(
      (group) => (group[0] ? folderRow(group) : group[1].map(row)),
    );
  const draw = () => {
    const visible = collection.filter((entry) => entry.visible).sort((a, b) => a.name.localeCompare(b.name));
    byId(tab).replaceChildren(
      element(
        "header",
        { class: "directory-header" },
        element("h2", {}, title),
        element("div", { class: "header-actions action-buttons flexrow" }),
      ),
      element("ol", { class: "directory-list" }, rows(visible)),
    );
    Hooks.callAll(`render${documentName}Directory`, guard("DocumentDirectory", { collection }), byId(tab));
  };
  draw();
  whenAnnounced(documentName, draw);
  if (documentName === "JournalEntry") whenAnnounced("Folder", draw);
}

function renderSettings() {
  const settings = new SettingsConfig();
  const button = { type: "button", "data-app": "configure", onclick: () => settings.render({ force: true }) };
  const facts = [
    `Imitating Foundry ${game.version}`,
    `${game.system.title} ${game.system.version}`,
    ...game.modules.map((module) => `${module.title} ${module.version}`),
  ];
  byId("settings").append(
    element("h2", {}, "Settings"),
    element("button", button, icon("fa-solid fa-gears"), "Configure Settings"),
    ...facts.map((fact) => element("p", { class: "hint" }, fact)),
  );
}

export function renderSidebar() {
  for (const [tab, [label, iconName]] of Object.entries(TABS)) {
    const look = {
      type: "button",
      role: "tab",
      class: `ui-control icon fa-solid ${iconName}`,
      "aria-label": label,
    };
    byId("sidebar-tabs").append(element("button", { ...look, "data-tab": tab, onclick: () => showTab(tab) }));
  }
  // Asked for once, as the directory first renders, so a listener added during `ready` is too late.
  const actorEntries = [];
  Hooks.callAll("getActorContextOptions", guard("ActorDirectory", { collection: game.actors }), actorEntries);
  renderChat(byId("chat"));
  renderDirectory("actors", "Actor", game.actors, actorEntries);
  renderDirectory("journal", "JournalEntry", game.journal, []);
  renderDirectory("tables", "RollTable", game.tables, []);
  renderSettings();
  showTab("chat");
}
