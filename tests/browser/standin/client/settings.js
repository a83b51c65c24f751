/** `game.settings`, and `game.time`, which Foundry keeps in a world setting. */
import { guard, unknown } from "./guard.js";
import { host } from "./host.js";
import { deepClone } from "./utils.js";

function registered(id) {
  if (!settings.settings.has(id)) throw new Error(`"${id}" is not a registered game setting`);
  return settings.settings.get(id);
}

function cast({ type }, value) {
  return value !== null && [String, Number, Boolean].includes(type) ? type(value) : deepClone(value);
}

function read(setting) {
  const { id, scope } = setting;
  const stored = scope === "world" ? host.data.settings[id] : JSON.parse(localStorage.getItem(id));
  return cast(setting, stored ?? setting.default);
}

export const settings = guard("game.settings", {
  settings: new Map(),
  menus: new Map(),

  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    const scope = config.scope ?? "client";
    if (!["client", "world"].includes(scope)) throw unknown(`the setting scope "${scope}"`);
    settings.settings.set(id, { ...config, default: config.default ?? null, id, namespace, key, scope });
  },

  registerMenu(namespace, key, config) {
    if (!(config.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("You must provide a menu type that is a FormApplication or ApplicationV2 subclass");
    }
    settings.menus.set(`${namespace}.${key}`, { ...config, namespace, key: `${namespace}.${key}` });
  },

  get: (namespace, key) => read(registered(`${namespace}.${key}`)),

  async set(namespace, key, newValue) {
    const setting = registered(`${namespace}.${key}`);
    const value = cast(setting, newValue ?? setting.default);
    if (setting.scope === "world") {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      if (JSON.stringify(value) !== JSON.stringify(host.data.settings[setting.id])) {
        await host.link.request({ type: "setting", key: setting.id, value });
      }
    } else if (JSON.stringify(value) !== localStorage.getItem(setting.id)) {
      localStorage.setItem(setting.id, JSON.stringify(value));
      setting.onChange?.(read(setting));
    }
    return value;
  },
});

/** Foundry's default is "YYYY-MM-DD HH:MM:SS", counted from the year 0. */
function format(seconds = time.worldTime) {
  const date = new Date(Date.parse("0000-01-01T00:00:00Z") + seconds * 1000);
  return date.toISOString().replace("T", " ").replace(/\..*/, "");
}

export const time = guard("game.time", {
  // A calendar module replaces this.
  calendar: { days: { hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60, daysPerYear: 365 }, format },
  get worldTime() {
    return host.data.settings["core.time"];
  },
  async advance(seconds, options = {}) {
    if (!Number.isFinite(seconds)) throw unknown(`game.time.advance(${JSON.stringify(seconds)})`);
    await host.link.request({ type: "setting", key: "core.time", value: time.worldTime + seconds, options });
    return time.worldTime;
  },
});

export function applySetting({ key, value, options = {}, userId }) {
  const before = host.data.settings[key];
  host.data.settings[key] = value;
  if (key === "core.time") Hooks.callAll("updateWorldTime", value, value - before, options, userId);
  const setting = settings.settings.get(key);
  setting?.onChange?.(read(setting));
}
