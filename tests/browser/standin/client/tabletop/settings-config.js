import { ApplicationV2 } from "../applications/application.js";
import { element, icon } from "../html.js";

const localize = (key) => game.i18n.localize(key ?? "");

function row({ name, hint }, id, control) {
  return element(
    "div",
    { class: "form-group" },
    element("label", { for: id }, localize(name)),
    element("div", { class: "form-fields" }, control),
    hint && element("p", { class: "hint" }, localize(hint)),
  );
}

function menuRow(menu) {
  const open = () => new menu.type().render({ force: true });
  const button = { type: "button", "data-key": menu.key, onclick: open };
  return row(menu, undefined, element("button", button, icon(menu.icon), localize(menu.label)));
}

function settingRow(setting) {
  const value = game.settings.get(setting.namespace, setting.key);
  const shared = { id: `settings-config-${setting.id}`, name: setting.id };
  const option = ([key, label]) =>
    element("option", { value: key, selected: key === String(value) }, localize(label));
  let control;
  if (setting.choices) control = element("select", shared, Object.entries(setting.choices).map(option));
  else if (setting.type === Boolean)
    control = element("input", { ...shared, type: "checkbox", checked: value });
  else if (setting.type === Number)
    control = element("input", { ...shared, type: "number", step: "any", value });
  else control = element("input", { ...shared, type: "text", value });
  return row(setting, shared.id, control);
}

async function save(_event, _form, { object }) {
  for (const [id, value] of Object.entries(object)) {
    const { namespace, key } = game.settings.settings.get(id);
    if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
  }
}

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Configure Settings", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
    position: { width: 620 },
    form: { handler: save, closeOnSubmit: true },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus.values()].filter((menu) => isGM || !menu.restricted);
    const settings = [...game.settings.settings.values()].filter(
      (setting) => setting.config && (isGM || setting.scope === "client"),
    );
    const submit = element("button", { type: "submit" }, icon("fa-solid fa-floppy-disk"), "Save Changes");
    return [
      ...menus.map(menuRow),
      ...settings.map(settingRow),
      element("footer", { class: "form-footer" }, submit),
    ];
  }

  _replaceHTML(rows, content) {
    content.replaceChildren(...rows);
  }
}
