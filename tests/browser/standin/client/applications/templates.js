/** `foundry.applications.handlebars`, and the helpers that Foundry gives every template. */

const loading = new Map();

async function compile(path) {
  if (!/\.(hbs|handlebars|html)$/.test(path)) throw new Error(`${path} is not a Handlebars or HTML template`);
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The template ${path} does not exist`);
  return Handlebars.compile(await response.text(), { preventIndent: true });
}

/** Loading a template also makes it a partial, under `id` or else under its path. */
export async function getTemplate(path, id) {
  if (!loading.has(path)) loading.set(path, compile(path));
  const template = await loading.get(path);
  Handlebars.registerPartial(id ?? path, template);
  return template;
}

export function loadTemplates(paths) {
  const named = Array.isArray(paths) ? paths.map((path) => [path, path]) : Object.entries(paths);
  return Promise.all(named.map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path, data = {}) {
  const template = await getTemplate(path);
  return template(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

// Handlebars passes its own options after a helper's arguments.
const operands = (args) => args.slice(0, -1);

Handlebars.registerHelper({
  localize(key, { hash }) {
    const id = key instanceof Handlebars.SafeString ? key.toString() : key;
    return Object.keys(hash).length ? game.i18n.format(id, hash) : game.i18n.localize(id);
  },
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
  gte: (a, b) => a >= b,
  not: (value) => !value,
  and: (...args) => operands(args).every(Boolean),
  or: (...args) => operands(args).some(Boolean),
  // Foundry marks the result as safe, so what is joined is not escaped.
  concat: (...args) => new Handlebars.SafeString(operands(args).join("")),
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  ifThen: (criteria, ifTrue, ifFalse) => (criteria ? ifTrue : ifFalse),
});
