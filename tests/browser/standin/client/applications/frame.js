/** An ApplicationV2's window frame, and the menu behind the ellipsis in its header. */
import { host } from "../host.js";
import { element, icon } from "../html.js";
import { openContextMenu } from "./context-menu.js";
import { dragBy, resizeBy } from "./placement.js";

function headerButton(action, label, iconName) {
  return element("button", {
    type: "button",
    class: `header-control icon fa-solid ${iconName}`,
    "data-action": action,
    "aria-label": label,
  });
}

/** Fill `root`, and return the pieces that make up `app.window`. */
export function buildFrame(app, root) {
  const { contentTag, contentClasses, resizable } = app.options.window;
  const frame = {
    icon: icon("window-icon hidden"),
    title: element("h1", { class: "window-title" }),
    controls: headerButton("toggleControls", "Toggle Controls", "fa-ellipsis-vertical"),
    close: headerButton("close", "Close Window", "fa-xmark"),
    controlsDropdown: element("menu", { class: "controls-dropdown", role: "menu" }),
    content: element(contentTag, { class: ["window-content", ...contentClasses].join(" ") }),
    resize: resizable ? element("div", { class: "window-resize-handle" }) : undefined,
  };
  frame.header = element(
    "header",
    { class: "window-header" },
    frame.icon,
    frame.title,
    frame.controls,
    frame.close,
  );
  root.append(...[frame.header, frame.controlsDropdown, frame.content, frame.resize].filter(Boolean));
  dragBy(frame.header, root, (position) => app.setPosition(position));
  if (resizable) resizeBy(frame.resize, root, (position) => app.setPosition(position));
  return frame;
}

function choose(app, control, event) {
  app.window.controlsDropdown.classList.remove("expanded");
  if (control.onClick) control.onClick(event, event.currentTarget);
  else app._runAction(control.action, event, event.currentTarget);
}

/** v13 builds its dropdown with the frame, so a control that appears later is not in it. */
export function renderControls(app) {
  const controls = [...app._headerControlsButtons()];
  app.window.controls.classList.toggle("hidden", !controls.length);
  if (host.generation >= 14) return;
  const row = (control) =>
    element(
      "li",
      { class: "header-control", role: "menuitem", onclick: (event) => choose(app, control, event) },
      element(
        "button",
        { type: "button", class: "control" },
        icon(control.icon),
        game.i18n.localize(control.label),
      ),
    );
  app.window.controlsDropdown.replaceChildren(...controls.map(row));
}

export function toggleControls(app) {
  if (host.generation < 14) {
    app.window.controlsDropdown.classList.toggle("expanded");
    return;
  }
  const items = [...app._headerControlsButtons()].map((control) => ({
    ...control,
    choose: (event) => choose(app, control, event),
  }));
  const { left, bottom } = app.window.controls.getBoundingClientRect();
  openContextMenu(items, { clientX: left, clientY: bottom });
}
