// What the buttons on cards and in the voyage window do. They are marked with `data-voidhelm`,
// since the chat log would claim `data-action` for itself.
import { request } from "./asking.ts";
import type { Order } from "./channel.ts";
import { chartWanted } from "./chart/presence.ts";
import { bindTellings, chosenTelling } from "./chat/telling.ts";
import { calendar } from "./chores/clock.ts";
import { confirm } from "./confirm.ts";
import { keepDrafts } from "./drafts.ts";
import { trackFocus } from "./focus.ts";
import { openJournal } from "./journals.ts";
import type { Answer, SetPace, SteerJourney } from "./protocol.d.ts";
import { FormWindow, type OpenVoyage } from "./windows/form.ts";
import { notify, word } from "./words.ts";

function answerFrom(button: HTMLElement): Answer | null {
  const box = (name: string) =>
    button.closest(".voidhelm-turn")?.querySelector<HTMLInputElement>(`[data-entry="${name}"]`);
  const number = box("number");
  if (number && !number.reportValidity()) return null;
  const text = box("text");
  if ("needsText" in button.dataset && !text?.value.trim()) {
    notify("warn", word("turn.no_words"));
    text?.focus();
    return null;
  }
  const dice = box("dice")?.value.trim() ?? "";
  if (!/^[\d\s,+]*$/.test(dice)) {
    notify("warn", word("turn.bad_dice"));
    return null;
  }
  return {
    option: button.dataset.option ?? box("swap")?.value ?? "",
    number: number?.value ? number.valueAsNumber : null,
    text: text?.value ?? "",
    dice: dice.match(/\d+/g)?.map(Number) ?? [],
    shortcut: "shortcut" in button.dataset,
    ...chosenTelling(button.closest(".voidhelm-turn")),
  };
}

async function orderFor(button: HTMLElement, voyage: string, openVoyage: OpenVoyage): Promise<Order | null> {
  const { voidhelm: action, value = "" } = button.dataset;
  switch (action) {
    case "answer": {
      const answer = answerFrom(button);
      const prompt = Number(button.closest<HTMLElement>("[data-prompt]")?.dataset.prompt);
      if (answer?.option === "end_here" && !(await confirmEnding(button.textContent ?? ""))) return null;
      return answer && { do: "answer", voyage, prompt, answer };
    }
    case "pace":
      return { do: "pace", voyage, pace: value as SetPace["pace"] };
    case "act":
      return value !== "abandon" || (await confirmEnding(word("voyage.abandon")))
        ? { do: "act", voyage, action: value }
        : null;
    case "undo":
      return { do: "undo", voyage, line: Number(value) };
    case "retry":
    case "leave":
      return { do: "trouble", voyage, actor: value, retry: action === "retry" };
    case "clock":
      return {
        do: "clock",
        voyage,
        now: value === "move" ? game.time.worldTime : null,
        calendar: calendar(),
      };
    case "secret":
      return value === "keep" || (await confirm(word("secret.reveal"), word("secret.reveal_sure")))
        ? { do: "secret", voyage, reveal: value !== "keep" }
        : null;
    case "journey":
      return { do: "journey", voyage, action: value as SteerJourney["action"] };
    case "reroute":
    case "port": {
      const subject = await shipOf(voyage);
      const edits = value === "limp" ? new Map([["chart.limp", true]]) : undefined;
      if (subject)
        await FormWindow.open({ form: action === "port" ? "port" : "voyage", subject }, openVoyage, edits);
      return null;
    }
    case "record":
      if (!(await openJournal(`JournalEntry.${value}`))) notify("warn", word("record.gone"));
      return null;
    case "chart":
      chartWanted.emit(await shipOf(voyage));
      return null;
    case "form":
      await FormWindow.open({ form: value, voyage, subject: button.dataset.subject }, openVoyage);
      return null;
    default:
      await openVoyage(voyage);
      return null;
  }
}

/** A card does not say which actor its ship is. */
const shipOf = async (voyage: string) => (await request({ do: "look", voyage }))?.view?.subject;

const confirmEnding = (title: string) => confirm(title, word("voyage.abandon_sure"));

/** A question's buttons are alternatives, so they count as one. Any other button stands for itself. */
function matterOf(button: HTMLElement, voyage: string): string {
  const prompt = button.closest<HTMLElement>("[data-prompt]")?.dataset.prompt;
  return `${voyage} ${prompt || `${button.dataset.voidhelm} ${button.dataset.value}`}`;
}

export function bindButtons(root: HTMLElement, openVoyage: OpenVoyage): void {
  keepDrafts(root);
  bindTellings(root);
  trackFocus(root);
  // The next question is drawn before the last click has its reply, so only a repeat of that click is ignored.
  const awaitingReply = new Set<string>();
  root.addEventListener("click", async (event) => {
    const button = (event.target as HTMLElement).closest<HTMLElement>("[data-voidhelm]");
    const voyage = button?.closest<HTMLElement>("[data-voyage]")?.dataset.voyage;
    // By the second half of a double click, the next prompt's button may be under the pointer.
    if (!button || !voyage || event.detail > 1) return;
    const matter = matterOf(button, voyage);
    if (awaitingReply.has(matter)) return;
    awaitingReply.add(matter);
    root.ariaBusy = "true";
    try {
      const order = await orderFor(button, voyage, openVoyage);
      if (order) await request(order);
    } finally {
      awaitingReply.delete(matter);
      if (!awaitingReply.size) root.ariaBusy = null;
    }
  });
}
