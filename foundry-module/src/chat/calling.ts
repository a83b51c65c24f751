// Opens the voyage window for whoever must answer a card that they cannot see. Foundry starts with the chat
// closed, gives no notice when a card is updated, and table talk can push one away at any time.

import { isAmong } from "../actors.ts";
import { ask } from "../asking.ts";
import type { Card, View } from "../protocol.d.ts";
import { pause } from "../waiting.ts";
import { VoyageWindow } from "../windows/voyage.ts";
import { isInSight } from "./sight.ts";

const GLANCE_MS = 500;
// The chat may need a moment to draw the card.
const GLANCES_BEFORE_CALLING = 3;
const RETRY_MS = 5000;

type Question = { voyage: string; prompt: string; owners: string[] };

/** A journey that has halted asks whether to sail on, though no voyage is waiting. */
function questionOf({ voyage, turn, journey }: Card | View): Question | undefined {
  if (turn?.prompt) return { voyage, prompt: String(turn.prompt.number), owners: turn.owners };
  return journey?.state === "halted" ? { voyage, prompt: "halt", owners: journey.owners } : undefined;
}

/** The open question on each card, by the id of its message. */
const questions = new Map<string, Question>();

/** A GM can answer anything, so is called only for their own character or when no player is there to. */
function isMyTurn(owners: string[]): boolean {
  if (!game.user.isGM) return isAmong(owners);
  const taken = game.users.some((user) => user.active && !user.isGM && isAmong(owners, user));
  return !taken || owners.includes(game.user.character?.uuid ?? "");
}

/** It calls once, so a window that someone closes stays closed until their next turn. */
async function watch({ voyage, prompt, owners }: Question, isOpen: () => boolean): Promise<void> {
  const buttons = `[data-voyage="${CSS.escape(voyage)}"] [data-prompt="${CSS.escape(prompt)}"] .voidhelm-buttons`;
  for (let missed = 0; isOpen(); await pause(GLANCE_MS)) {
    missed = isMyTurn(owners) && !isInSight(buttons) ? missed + 1 : 0;
    if (missed < GLANCES_BEFORE_CALLING) continue;
    // An old card may ask something that the voyage no longer does.
    const { view, unanswered } = await ask({ do: "look", voyage });
    if (view && questionOf(view)?.prompt === prompt) await VoyageWindow.open(voyage, false);
    if (!unanswered) return;
    await pause(RETRY_MS);
  }
}

export function callToTurn(message: string, card: Card): void {
  const question = questionOf(card);
  if (!question) {
    questions.delete(message);
  } else if (question.prompt !== questions.get(message)?.prompt) {
    questions.set(message, question);
    void watch(question, () => questions.get(message) === question);
  }
}
