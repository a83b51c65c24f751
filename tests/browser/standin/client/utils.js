/** `foundry.utils`. Everything exported here is visible to the module. */
import { host } from "./host.js";

export function isPlainObject(value) {
  return value?.constructor === Object;
}

function walk(object, path) {
  if (!path || object === null || typeof object !== "object") return { found: false };
  if (path in object) return { found: true, value: object[path] };
  let value = object;
  for (const key of path.split(".")) {
    if (value === null || typeof value !== "object" || !(key in value)) return { found: false };
    value = value[key];
  }
  return { found: true, value };
}

export const getProperty = (object, path) => walk(object, path).value;
export const hasProperty = (object, path) => walk(object, path).found;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  if (keys.some((key) => ["__proto__", "constructor", "prototype"].includes(key))) return false;
  const last = keys.pop();
  let parent = object;
  for (const key of keys) {
    if (!Object.hasOwn(parent, key)) parent[key] = {};
    parent = parent[key];
  }
  const changed = !(last in parent) || parent[last] !== value;
  parent[last] = value;
  return changed;
}

const mapValues = (object, fn) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, fn(v)]));

/** Instances of classes, documents among them, are passed through and not copied. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (value instanceof Date) return new Date(value);
  return isPlainObject(value) ? mapValues(value, deepClone) : value;
}

/** Dots become nesting at every depth, even inside arrays and flags. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expandObject(inner));
  return expanded;
}

export function flattenObject(object) {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (isPlainObject(value) && Object.keys(value).length) {
      for (const [path, leaf] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = leaf;
    } else flat[key] = value;
  }
  return flat;
}

export function mergeObject(original, other = {}, options = {}) {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true } = options;
  const { inplace = true, performDeletions = false } = options;
  const merge = (target, changes, insert) => {
    for (const [key, value] of Object.entries(changes)) {
      if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
      else if (performDeletions && key.startsWith("==")) target[key.slice(2)] = value;
      else if (recursive && isPlainObject(value) && isPlainObject(target[key])) {
        merge(target[key], value, insertValues);
      } else if (Object.hasOwn(target, key) ? overwrite : insert) {
        target[key] = isPlainObject(value) ? merge({}, value, true) : value;
      }
    }
    return target;
  };
  return merge(inplace ? original : deepClone(original), expandObject(other), insertKeys);
}

export function randomID(length = 16) {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => alphabet[n % 62]).join("");
}

export function escapeHTML(value) {
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  return String(value).replace(/[&<>"']/g, (character) => entities[character]);
}

export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

export function getRoute(path, { prefix = host.prefix } = {}) {
  const parts = [prefix ?? "", path].map((part) => part.replace(/^\/+|\/+$/g, ""));
  return `/${parts.filter(Boolean).join("/")}`;
}

export function isNewerVersion(candidate, reference) {
  if (typeof candidate === "number" && typeof reference === "number") return candidate > reference;
  const referenceParts = String(reference).split(".");
  for (const [index, part] of String(candidate).split(".").entries()) {
    const other = referenceParts[index];
    if (other === undefined) return true;
    const numeric = /^\d+$/.test(part) && /^\d+$/.test(other);
    const [ours, theirs] = numeric ? [Number(part), Number(other)] : [part, other];
    if (ours !== theirs) return ours > theirs;
  }
  return false;
}
