/** A form's values by field name, typed as Foundry types them. Dotted names stay flat. */
export class FormDataExtended extends FormData {
  object = {};

  constructor(form) {
    super();
    const fields = [...form.elements].filter(
      (field) => field.name && field.matches("input, select, textarea") && !field.matches(":disabled"),
    );
    for (const [name, group] of Map.groupBy(fields, (field) => field.name)) {
      const chosen = group.find((field) => field.checked);
      if (group[0].type === "radio") this.object[name] = chosen ? fieldValue(chosen) : null;
      else this.object[name] = group.length > 1 ? group.map(fieldValue) : fieldValue(group[0]);
      this.set(name, this.object[name]);
    }
  }
}

export function fieldValue(field) {
  const { dtype } = field.dataset;
  if (field.type === "select-multiple") return Array.from(field.selectedOptions, (option) => option.value);
  if (field.type === "checkbox") {
    if (!field.hasAttribute("value") || dtype === "Boolean") return field.checked;
    if (!field.checked) return null;
  }
  if (dtype === "Boolean") return field.value === "true";
  if (dtype ? dtype === "Number" : ["number", "range"].includes(field.type)) {
    return field.value === "" ? null : Number(field.value);
  }
  return field.value;
}
