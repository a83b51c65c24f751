// Sends an order to the server from any user's tab, and always comes back with a reply.
import { answers, broadcast, type Order } from "./channel.ts";
import { forward } from "./forwarding.ts";
import { link } from "./link.ts";
import type { Reply } from "./protocol.d.ts";
import { refusal } from "./refusal.ts";
import { receiveView, secretShips, viewOf } from "./views.ts";
import { notify, word } from "./words.ts";

/** With `unanswered`, the refusal is the module's own, and the order may or may not have been carried out. */
export type Outcome = Reply & { unanswered?: true };

// How long a GM's tab has to say whether it has forwarded the order.
const FORWARDING_MS = 4000;
// One GM's tab may be offline while another is about to say that it has forwarded the click.
const OTHER_GM_TABS_MS = 500;
const REPLY_MS = 15_000;

export const newRequestId = () => `${game.user.id}.${foundry.utils.randomID()}`;

function unanswered(id: string, why: string): Outcome {
  return { ...refusal(id, word(`unanswered.${why}`)), unanswered: true };
}

/** Send again under the same `id` after an unanswered outcome, and it still happens only once. */
export async function ask(order: Order, id = newRequestId()): Promise<Outcome> {
  const outcome = link.online
    ? ((await forward(game.user, id, order)) ?? unanswered(id, "lost"))
    : await askThroughGm(id, order);
  if (outcome.view) receiveView(outcome.view);
  return outcome;
}

/** Ask, and show any refusal. Gives null if there was one. */
export async function request(order: Order): Promise<Reply | null> {
  const reply = await ask(order);
  if (reply.refusal) notify("warn", reply.refusal);
  return reply.refusal ? null : reply;
}

const SECRET_FORMS = ["place", "lane", "chart", "deck", "event", "improvise"];

/** An edit may hold a hidden place's name or an event yet to be played, and every browser hears the channel. */
const mayHoldSecrets = (order: Order) =>
  order.do === "form"
    ? SECRET_FORMS.includes(order.form)
    : order.do === "decks" || order.do.endsWith("_chart");

const concernsSecretVoyage = (order: Order) =>
  order.do === "time" ||
  (order.do === "form" && Boolean(order.edits?.secret || secretShips.has(order.subject ?? ""))) ||
  ("voyage" in order && Boolean(viewOf(order.voyage ?? "")?.gm?.secret));

function askThroughGm(id: string, order: Order): Promise<Outcome> {
  if (game.user.isGM && (mayHoldSecrets(order) || concernsSecretVoyage(order)))
    return Promise.resolve(unanswered(id, "not_connected"));
  const silence = game.user.isGM ? "not_connected" : "no_answer";
  if (!game.users.some((user) => user.isGM && user.active && user.id !== game.user.id)) {
    return Promise.resolve(unanswered(id, game.user.isGM ? silence : "no_gm"));
  }
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let forwarders = 0;
    const finish = (outcome: Outcome) => {
      clearTimeout(timer);
      stopListening();
      resolve(outcome);
    };
    const giveUpIn = (ms: number, why: string) => {
      clearTimeout(timer);
      timer = setTimeout(() => finish(unanswered(id, why)), ms);
    };
    const stopListening = answers.listen((message) => {
      if (message.kind === "reply" && message.reply.id === id) finish(message.reply);
      if (message.kind === "forwarded" && message.id === id) {
        forwarders++;
        giveUpIn(REPLY_MS, "lost");
      }
      if (message.kind === "offline" && message.id === id && !forwarders)
        giveUpIn(OTHER_GM_TABS_MS, "no_server");
      if (message.kind === "dropped" && message.id === id && !--forwarders)
        giveUpIn(OTHER_GM_TABS_MS, "lost");
    });
    giveUpIn(FORWARDING_MS, silence);
    broadcast({ kind: "request", id, order });
  });
}
