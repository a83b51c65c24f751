// Draws our cards in the chat log for this reader, and fires the hooks and dice for each new line once.
import { isAmong } from "../actors.ts";
import { bindButtons } from "../buttons.ts";
import { FLAGS_VERSION } from "../chores/sheet.ts";
import type { Card, Line } from "../protocol.d.ts";
import { canDraw, draw, templatesLoaded } from "../templates.ts";
import { VoyageWindow } from "../windows/voyage.ts";
import { cardContext } from "./card.ts";
import { showDice } from "./dice.ts";

// The v13 typings describe none of the chat log's methods.
type ScrollingLog = { scrollBottom(): Promise<void> };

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

/**
 * Opens the voyage window for a player who must answer while their chat is hidden. Foundry starts with
 * the chat closed, and gives no notice when a card is updated.
 */
function callToTurn({ voyage, turn }: Card): void {
  const key = `${voyage} prompt ${turn?.prompt?.number}`;
  if (!turn?.prompt || announced.has(key)) return;
  announced.add(key);
  const inSight = ui.sidebar.expanded && ui.chat.active;
  if (!inSight && !game.user.isGM && isAmong(turn.owners)) void VoyageWindow.open(voyage);
}

function announce(message: ChatMessage): void {
  const card = cardOn(message);
  if (!card) return;
  const events = newLines(card).map((line) => line.event);
  const about = { voyage: card.voyage, ship: card.ship };
  showDice(events).catch(console.warn);
  callToTurn(card);
  for (const event of events) {
    if (event.kind === "chapter" && event.encounter) Hooks.callAll("voidhelm.encounter", event, about);
    if (event.kind === "change" && !event.by_hand) {
      Hooks.callAll(event.harm ? "voidhelm.loss" : "voidhelm.recovery", event, about);
    }
    if (event.kind === "ending") Hooks.callAll("voidhelm.ending", event, about);
    if (event.kind === "ending" && event.ending === "arrived")
      Hooks.callAll("voidhelm.arrival", event, about);
  }
  // A card that grows in place would otherwise push its buttons out of syncState.
  if (events.length && game.messages.contents.at(-1) === message)
    setTimeout(() => (ui.chat as unknown as ScrollingLog).scrollBottom(), 100);
}

export function watchChat(): void {
  Hooks.on("renderChatMessageHTML", async (message, html) => {
    const card = cardOn(message);
    const content = html.querySelector<HTMLElement>(".message-content");
    if (!card || !content) return;
    if (!canDraw("card")) await templatesLoaded();
    content.innerHTML = draw("card", cardContext(card, true));
    bindButtons(content, VoyageWindow.open);
  });
  Hooks.on("createChatMessage", announce);
  Hooks.on("updateChatMessage", announce);
  Hooks.once("ready", () => {
    for (const card of game.messages.map(cardOn)) if (card) newLines(card);
  });
}
