/** `CONFIG.queries` and `User#query`. Only from v14 does a handler learn who asked. */
import { host } from "./host.js";
import { randomID } from "./utils.js";

const CHANNEL = "queries";
const waiting = new Map();

const emit = (data) => host.link.request({ type: "emit", channel: CHANNEL, data });

export function query(user, name, data, { timeout } = {}) {
  if (!(name in CONFIG.queries)) return Promise.reject(new Error(`User query '${name}' is not registered`));
  if (!user.active) return Promise.reject(new Error(`User [${user.id}] is not active`));
  const id = randomID();
  emit({ id, to: user.id, name, data, timeout });
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    if (timeout) setTimeout(reject, timeout, new Error("operation has timed out"));
  });
}

export function answerQueries() {
  game.socket.on(CHANNEL, async ({ id, to, name, data, timeout, result }, senderId) => {
    if (!name) waiting.get(id)?.(result);
    if (to !== game.user.id) return;
    const asker = host.generation >= 14 && { user: game.users.get(senderId) };
    emit({ id, result: await CONFIG.queries[name](data, { timeout, ...asker }) });
  });
}
