/**
 * Schemas, written as the data that a new document would hold.
 *
 * A plain number, string or boolean is a field of that type, and its default. An array is replaced whole,
 * `{}` and `null` hold anything, and the functions below make fields with rules.
 */
import { deepClone, isPlainObject } from "./utils.js";

export class ValidationError extends Error {}

export class Field {
  /** `clean` returns the value to store, or undefined if it is invalid. */
  constructor(initial, clean, details = {}) {
    Object.assign(this, { initial, clean }, details);
  }
}

/** As in Foundry's NumberField, text is cast, and a number is rounded and clamped instead of refused. */
export function number({
  initial = 0,
  min = -Infinity,
  max = Infinity,
  whole = false,
  nullable = false,
} = {}) {
  return new Field(initial, (value) => {
    if (value === null) return nullable ? null : undefined;
    const cast = Number(value);
    if (!Number.isFinite(cast)) return undefined;
    return Math.min(max, Math.max(min, whole ? Math.round(cast) : cast));
  });
}

export function integer(options = {}) {
  return number({ ...options, whole: true });
}

export function choice(choices, initial = choices[0]) {
  return new Field(initial, (value) => (choices.includes(value) ? value : undefined), { choices });
}

export function requiredText() {
  return new Field(undefined, (value) => String(value ?? "").trim() || undefined);
}

export function documentId(details = {}) {
  const clean = (value) => (/^[A-Za-z0-9]{16}$/.test(value) ? value : undefined);
  return new Field(null, (value) => (value ? clean(value.id ?? value) : null), details);
}

/** An actor's id when stored, and the live Actor when prepared. */
export function actorReference() {
  return documentId({ refersToActor: true });
}

/** The same shape under each of these keys. */
export function each(keys, shape) {
  return Object.fromEntries(keys.map((key) => [key, shape]));
}

const isBranch = (schema) => isPlainObject(schema) && Object.keys(schema).length > 0;

function asField(schema) {
  if (schema instanceof Field) return schema;
  if (typeof schema === "number") return number({ initial: schema });
  if (typeof schema === "string")
    return new Field(schema, (value) => (value === null ? undefined : String(value)));
  if (typeof schema === "boolean") return new Field(schema, (value) => value !== "false" && Boolean(value));
  if (Array.isArray(schema)) return new Field(schema, (value) => (Array.isArray(value) ? value : undefined));
  return new Field(schema, (value) => value);
}

/** Add the defaults that `data` lacks. Nothing is removed. */
export function withDefaults(schema, data) {
  if (!isBranch(schema)) return deepClone(data === undefined ? asField(schema).initial : data);
  const filled = deepClone(data ?? {});
  for (const key of Object.keys(schema)) filled[key] = withDefaults(schema[key], filled[key]);
  return filled;
}

/** Cast what is there, silently drop what the schema lacks, and throw on what cannot be stored. */
export function cleaned(schema, data, path = "") {
  const value = isBranch(schema) ? isPlainObject(data) || undefined : asField(schema).clean(data);
  if (value === undefined) throw new ValidationError(`${path} may not be ${JSON.stringify(data)}`);
  if (!isBranch(schema)) return value;
  const kept = {};
  for (const [key, inner] of Object.entries(data)) {
    const name = key.replace(/^==/, "");
    if (!Object.hasOwn(schema, name)) continue;
    const isRequired = asField(schema[name]).initial === undefined;
    if (inner !== undefined || isRequired)
      kept[key] = cleaned(schema[name], inner, path ? `${path}.${name}` : name);
  }
  return kept;
}

/** Rebuild `data` in the schema's shape, passing each field and its value through `convert`. */
export function mapFields(schema, data, convert) {
  if (!isBranch(schema)) return convert(asField(schema), data);
  return Object.fromEntries(
    Object.keys(schema).map((key) => [key, mapFields(schema[key], data?.[key], convert)]),
  );
}
