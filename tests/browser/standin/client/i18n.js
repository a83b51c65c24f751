import { guard } from "./guard.js";
import { getProperty, mergeObject } from "./utils.js";

export const i18n = guard("game.i18n", {
  lang: "en",
  /** Empty until `i18nInit`, so a string localised during `init` comes back as its key. */
  translations: {},
  has: (key) => typeof getProperty(i18n.translations, key) === "string",
  localize: (key) => (i18n.has(key) ? getProperty(i18n.translations, key) : key),
  format: (key, data = {}) => i18n.localize(key).replace(/\{([^}]+)\}/g, (_, name) => data[name]),
});

export async function loadTranslations(manifest) {
  for (const { lang, path } of manifest.languages ?? []) {
    if (lang !== i18n.lang) continue;
    const response = await fetch(`modules/${manifest.id}/${path}`);
    if (!response.ok) throw new Error(`Unable to load the language file ${path}`);
    mergeObject(i18n.translations, await response.json());
  }
}
