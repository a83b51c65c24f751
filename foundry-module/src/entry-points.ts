// Adds Navigate and Make port to Foundry's interface: ships' sheets, the actor directory, the scene controls and chat.
import { chartWanted, isCharted } from "./chart/presence.ts";
import { ChartWindow } from "./chart/window.ts";
import { decksWanted } from "./decks/wanted.ts";
import { DecksWindow } from "./decks/window.ts";
import { mayBeShip } from "./settings.ts";
import { FleetWindow } from "./windows/fleet.ts";
import { openForm } from "./windows/open-form.ts";
import { word } from "./words.ts";

const ICON = "fa-solid fa-compass";
const LABEL = "VOIDHELM.navigate";
// v14 hands over the typed text as HTML, in a paragraph.
const COMMAND = /^(?:<p>)?\s*\/navigate\s*(?:<\/p>)?$/i;

/** What a ship's sheet and its row in the directory offer. Each opens the server's form of that name. */
const SHIP_ORDERS = [
  { form: "voyage", key: "navigate", name: "voidhelm-navigate", action: "voidhelmNavigate", icon: ICON },
  {
    form: "port",
    key: "port.make",
    name: "voidhelm-port",
    action: "voidhelmPort",
    icon: "fa-solid fa-anchor",
  },
].map((order) => ({
  ...order,
  label: `VOIDHELM.${order.key}`,
  open: (ship: Actor) => void openForm({ form: order.form, subject: ship.uuid }),
}));

function iconButton(className: string, icon: string, label: string, onClick: () => unknown) {
  const button = Object.assign(document.createElement("button"), { type: "button", className });
  button.append(Object.assign(document.createElement("i"), { className: icon, ariaHidden: "true" }), label);
  button.addEventListener("click", onClick);
  return button;
}

function onSheets(): void {
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    if (!mayBeShip(actor)) return;
    buttons.unshift(
      ...SHIP_ORDERS.map(({ label, name, icon, open }) => ({
        label,
        class: name,
        icon,
        onclick: () => open(actor),
      })),
    );
  });
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    for (const { label, icon, action, open } of SHIP_ORDERS) {
      const control = { label, icon, action, onClick: () => open(actor) };
      // The typings give one entry where Foundry passes the list.
      (controls as unknown as object[]).push({ ...control, visible: () => mayBeShip(actor) });
    }
  });
  // Header controls hide behind a menu, so buttons go on the header itself as well.
  Hooks.on("renderActorSheetV2", (sheet) => {
    const { header, close } = sheet.window;
    if (!mayBeShip(sheet.document) || header?.querySelector(".voidhelm-navigate")) return;
    for (const { name, icon, key, open } of SHIP_ORDERS) {
      const button = iconButton(name, icon, word(key), () => open(sheet.document));
      // The header would otherwise take these as the start of a drag, or as a wish to minimise.
      for (const type of ["pointerdown", "dblclick"])
        button.addEventListener(type, (event) => event.stopPropagation());
      close?.before(button);
    }
  });
}

function inDirectoryMenu(): void {
  Hooks.on("getActorContextOptions", (_directory, entries) => {
    // The hook fires for compendium windows too, whose rows are not the world's actors.
    const shipAt = (row: HTMLElement) => {
      const actor = row.closest(".compendium-directory")
        ? undefined
        : game.actors.get(row.dataset.entryId ?? "");
      return actor && mayBeShip(actor) ? actor : undefined;
    };
    const visible = (row: HTMLElement) => Boolean(shipAt(row));
    for (const { label, open, icon: classes } of SHIP_ORDERS) {
      const choose = (row: HTMLElement) => {
        const ship = shipAt(row);
        if (ship) open(ship);
      };
      const icon = `<i class="${classes}"></i>`;
      entries.push(
        game.release.generation >= 14
          ? { label, icon, visible, onClick: (_event: Event, row: HTMLElement) => choose(row) }
          : { name: label, icon, condition: visible, callback: choose },
      );
    }
  });
}

/** The compass needs a scene to be there at all, so the actor directory has a way in too. */
function inDirectoryHeader(): void {
  Hooks.on("renderActorDirectory", (_directory, html) => {
    if (html.querySelector(".voidhelm-ships")) return;
    const button = iconButton("voidhelm-ships", ICON, word("fleet.button"), FleetWindow.open);
    (html.querySelector(".header-actions") ?? html).append(button);
  });
}

function inSceneControls(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    tokens.tools ??= {};
    const order = Object.keys(tokens.tools).length + 1;
    const onChange = () => void FleetWindow.open();
    tokens.tools.voidhelm = { name: "voidhelm", title: LABEL, icon: ICON, order, button: true, onChange };
    if (!isCharted()) return;
    const chart = {
      name: "voidhelm-chart",
      title: "VOIDHELM.chart.title",
      icon: "fa-solid fa-map",
      button: true,
    };
    tokens.tools[chart.name] = { ...chart, order: order + 1, onChange: () => void ChartWindow.open() };
  });
  // With no active scene, Foundry ignores a click on any tool.
  const onClick = ({ target }: Event) => {
    if (canvas?.ready) return;
    if ((target as Element).closest("[data-tool=voidhelm]")) void FleetWindow.open();
    if ((target as Element).closest("[data-tool=voidhelm-chart]")) void ChartWindow.open();
  };
  document.addEventListener("click", onClick, { capture: true });
}

export function addEntryPoints(): void {
  onSheets();
  inDirectoryMenu();
  inDirectoryHeader();
  inSceneControls();
  chartWanted.listen(ChartWindow.open);
  decksWanted.listen(DecksWindow.open);
  Hooks.on("chatMessage", (_log, text) => {
    if (!COMMAND.test(text.trim())) return true;
    void FleetWindow.open();
    return false;
  });
}
