import { ROLES } from "../constants.js";
import { onlyKnownKeys } from "../guard.js";
import { announce } from "../host.js";
import { query } from "../queries.js";
import { Collection } from "./collection.js";
import { Document, exposeFields } from "./document.js";

export class User extends Document {
  static documentName = "User";

  static schemaFor() {
    return { flags: {}, ownership: {} };
  }

  active = false;

  /** True for assistants too. */
  get isGM() {
    return this.role >= ROLES.ASSISTANT;
  }

  /** Only the permissions that modules ask about here are known, each from the role that has it by default. */
  can(permission) {
    const roles = { SETTINGS_MODIFY: ROLES.ASSISTANT, FILES_BROWSE: ROLES.TRUSTED };
    onlyKnownKeys("the permission", { [permission]: true }, Object.keys(roles));
    return this.role >= roles[permission];
  }

  query(name, data, options) {
    return query(this, name, data, options);
  }

  get isSelf() {
    return this === game.user;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
}
exposeFields(User, ["role"]);

export class Users extends Collection {
  get players() {
    return this.filter((user) => !user.isGM);
  }

  /** A user and not a tab: both tabs of a GM who is logged in twice are the active GM. */
  get activeGM() {
    const gms = this.filter((user) => user.active && user.isGM);
    return gms.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

export function setActive(user, active) {
  if (user.active === active) return;
  user.active = active;
  announce("users");
  if (!user.isSelf) Hooks.callAll("userConnected", user, active);
}
