// Draws our cards in the chat log for this reader, and fires the hooks and dice for each new line once.
import { bindButtons } from "../buttons.ts";
import { playSound } from "../decks/media.ts";
import { restoreDrafts } from "../drafts.ts";
import { FLAGS_VERSION } from "../flags.ts";
import { restoreFocus } from "../focus.ts";
import type { Card, Line } from "../protocol.d.ts";
import { canDraw, draw, templatesLoaded } from "../templates.ts";
import { VoyageWindow } from "../windows/voyage.ts";
import { callToTurn } from "./calling.ts";
import { cardContext } from "./card.ts";
import { showDice } from "./dice.ts";
import { keepScroll, whenLaidOut } from "./sight.ts";

const announced = new Set<string>();

/** Anyone can put flags on a message of their own, so only a GM's are believed. */
function cardOn(message: ChatMessage): Card | undefined {
  const understood = message.author?.isGM && message.getFlag("voidhelm", "version") <= FLAGS_VERSION;
  return understood ? message.getFlag("voidhelm", "card") : undefined;
}

function newLines(card: Card): Line[] {
  const key = (line: Line) => `${card.voyage} ${line.number}`;
  const fresh = card.lines.filter((line) => !announced.has(key(line)));
  for (const line of fresh) announced.add(key(line));
  return fresh;
}

function announce(message: ChatMessage): void {
  const card = cardOn(message);
  if (!card) return;
  const events = newLines(card).map((line) => line.event);
  const about = { voyage: card.voyage, ship: card.ship };
  showDice(events).catch(console.warn);
  callToTurn(message.id ?? "", card);
  for (const event of events) {
    if (event.kind === "chapter" && event.encounter) Hooks.callAll("voidhelm.encounter", event, about);
    if (event.kind === "chapter" && event.sound) playSound(event.sound);
    if (event.kind === "change" && !event.by_hand) {
      Hooks.callAll(event.harm ? "voidhelm.loss" : "voidhelm.recovery", event, about);
    }
    if (event.kind === "ending") Hooks.callAll("voidhelm.ending", event, about);
    if (event.kind === "ending" && event.ending === "arrived")
      Hooks.callAll("voidhelm.arrival", event, about);
  }
}

export function watchChat(): void {
  Hooks.on("renderChatMessageHTML", async (message, html) => {
    const card = cardOn(message);
    const content = html.querySelector<HTMLElement>(".message-content");
    if (!card || !content) return;
    if (!canDraw("card")) await templatesLoaded();
    content.innerHTML = draw("card", cardContext(card, true));
    bindButtons(content, VoyageWindow.open);
    restoreDrafts(content);
    keepScroll(html);
    whenLaidOut(html, restoreFocus);
  });
  Hooks.on("createChatMessage", announce);
  Hooks.on("updateChatMessage", announce);
  Hooks.once("ready", () => {
    for (const message of game.messages) {
      const card = cardOn(message);
      if (!card) continue;
      newLines(card);
      callToTurn(message.id ?? "", card);
    }
  });
}
