// A GM's tab forwards each click to the server, with the sheets and the sender's rights attached.
import { sheetsNow, surroundings } from "./actors.ts";
import { broadcast, type Order, requests } from "./channel.ts";
import { worldNow } from "./chores/clock.ts";
import { syncState } from "./chores/sync-state.ts";
import { PastLimit } from "./frames.ts";
import { link } from "./link.ts";
import type { Need, Reply } from "./protocol.d.ts";
import { refusal } from "./refusal.ts";
import { whole, word } from "./words.ts";

const PATIENCE_MS = 10_000;
const MOST_NEEDS = 4;
const LARGEST_ORDER = 100_000;

/** What the server last wanted attached, by voyage or ship, so that a click takes one round trip. */
const needs = new Map<string, Omit<Need, "catch_up">>();
const awaited = new Map<string, (reply: Reply | null) => void>();
const underWay = new Map<string, Promise<Reply | null>>();

export function startForwarding(): void {
  link.frames.listen((frame) => {
    if (frame.type === "reply") awaited.get(frame.id)?.(frame);
    if (frame.type === "update") needs.set(frame.private.voyage, { actors: [], sheets: frame.watch });
  });
  link.changed.listen(() => {
    for (const settle of awaited.values()) settle(null);
  });
  requests.listen(async ({ sender, id, order }) => {
    // A request's id must start with its sender's user id, so that nobody can take over another's request.
    if (!id.startsWith(`${sender.id}.`) || !order) return;
    if (JSON.stringify(order).length > LARGEST_ORDER) {
      return broadcast({ kind: "reply", reply: refused(id, new PastLimit("order", LARGEST_ORDER)) });
    }
    broadcast({ kind: link.online ? "forwarded" : "offline", id });
    if (!link.online) return;
    const reply = await forward(sender, id, order, true);
    broadcast(reply ? { kind: "reply", reply } : { kind: "dropped", id });
  });
}

/**
 * The server's reply, or null if it could not be had. The reply to a `relayed` click crosses the module
 * socket, so it is given no secrets, even if the click is a GM's.
 */
export function forward(sender: User, id: string, order: Order, relayed = false): Promise<Reply | null> {
  const exchanging =
    underWay.get(id) ??
    exchange(sender, id, order, relayed)
      .catch((error) => {
        if (error instanceof PastLimit) return refused(id, error);
        throw error;
      })
      .finally(() => underWay.delete(id));
  underWay.set(id, exchanging);
  return exchanging;
}

function refused(id: string, { limit, most }: PastLimit): Reply {
  return refusal(id, word(`limit.${limit}`, { most: whole(most) }));
}

async function exchange(sender: User, id: string, order: Order, relayed: boolean): Promise<Reply | null> {
  // Sailing on starts another voyage, so like a form it reads the ship and its officers afresh.
  const voyage = "voyage" in order && order.do !== "journey" && order.voyage;
  const topic = voyage || topicOf(order);
  for (let round = 0; round < MOST_NEEDS; round++) {
    const need = needs.get(topic) ?? { actors: [], sheets: {} };
    const around = voyage ? undefined : await surroundings(sender, need.actors);
    const { sheets, owned } = await sheetsNow(sender, need.sheets);
    if (!link.online) return null;
    // The server would take values that are out of date for hand edits.
    if (syncState.missedUpdates) for (const uuid of Object.keys(sheets)) sheets[uuid] = null;
    const owns = [sender.uuid, ...owned, ...(around?.owned ?? [])];
    const from = { id: sender.id ?? "", name: sender.name.slice(0, 100), gm: sender.isGM, owns };
    const own = { sender: from, private: !relayed, now: worldNow() };
    link.send({ type: "request", id, order, ...own, sheets, surroundings: around?.attached });
    const reply = await replyTo(id);
    if (!reply?.need) return reply;
    if (reply.need.catch_up) {
      syncState.catchUp();
      await syncState.caughtUp();
    }
    needs.set(topic, reply.need);
  }
  return null;
}

function topicOf(order: Order): string {
  if (order.do === "journey") return `${order.action} ${order.voyage}`;
  return order.do === "form" ? `${order.form} ${order.subject}` : "";
}

function replyTo(id: string): Promise<Reply | null> {
  return new Promise((resolve) => {
    // After a laptop has slept, a dead socket can still look open. So with no reply, connect again.
    const timer = setTimeout(() => link.retry(), PATIENCE_MS);
    awaited.set(id, (reply) => {
      clearTimeout(timer);
      awaited.delete(id);
      resolve(reply);
    });
  });
}
