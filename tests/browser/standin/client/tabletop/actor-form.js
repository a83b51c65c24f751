/** The body of an actor's sheet, drawn from the `sheet` in its game system's description. */
import { fieldValue } from "../applications/form-data.js";
import { host } from "../host.js";
import { element } from "../html.js";
import { getProperty, hasProperty } from "../utils.js";

function choicesOf(field) {
  if (field?.refersToActor) return [["", ""], ...game.actors.map((actor) => [actor.id, actor.name])];
  return field?.choices?.map((choice) => [choice, choice]);
}

/** A value that exists only in prepared data is shown, but cannot be edited. */
function input(actor, path) {
  const stored = hasProperty(actor._source, path);
  const value = getProperty(stored ? actor._source : actor, path);
  const shared = { name: path, disabled: !actor.isOwner };
  const choices = choicesOf(getProperty(actor.constructor.schemaFor(actor._source), path));
  if (choices) {
    const options = choices.map(([key, label]) =>
      element("option", { value: key, selected: key === value }, label),
    );
    return element("select", shared, options);
  }
  if (typeof value === "boolean") return element("input", { ...shared, type: "checkbox", checked: value });
  const type = typeof value === "string" ? "text" : "number";
  return element("input", { ...shared, type, step: "any", value: value ?? "", readonly: !stored });
}

function group(actor, legend, fields) {
  const rows = Object.entries(fields).map(([label, path]) =>
    element("label", {}, element("span", {}, label), input(actor, `system.${path}`)),
  );
  return element("fieldset", {}, element("legend", {}, legend), rows);
}

export function actorForm(actor) {
  const groups = Object.entries(host.system.actors[actor.type]?.sheet ?? {});
  const items = actor.items.map((item) =>
    element("li", { class: "item", "data-item-id": item.id }, item.name),
  );
  return element(
    "div",
    { class: "actor-form", onchange: ({ target }) => actor.update({ [target.name]: fieldValue(target) }) },
    element("input", {
      name: "name",
      type: "text",
      value: actor.name,
      "aria-label": "Name",
      disabled: !actor.isOwner,
    }),
    groups.map(([legend, fields]) => group(actor, legend, fields)),
    items.length > 0 && element("fieldset", {}, element("legend", {}, "Items"), element("ul", {}, items)),
  );
}

export function replaceForm(content, form) {
  const focused = content.contains(document.activeElement) && document.activeElement.name;
  const { scrollTop } = content;
  // Chromium fires `change` on an edited input as it is removed, which would save half-typed text.
  content.firstElementChild?.addEventListener("change", (event) => event.stopPropagation(), {
    capture: true,
  });
  content.replaceChildren(form);
  content.scrollTop = scrollTop;
  if (focused) form.querySelector(`[name="${focused}"]`)?.focus();
}
