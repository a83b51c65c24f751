// What the module takes for granted about Foundry's own interface, and its settings.
import { type ChatLog, scrollerOf, sidebarLog } from "../chat/sight.ts";
import { byHand, type Checks, demand, eventually } from "./check.ts";
import type { Scratch } from "./scratch.ts";

async function demandCardIn(log: ChatLog | undefined, scratch: Scratch): Promise<void> {
  demand(log?.rendered, "The log was not found");
  demand(typeof log.isAtBottom === "boolean", "It does not say whether it is at its bottom");
  demand(typeof log.scrollBottom === "function", "It cannot be scrolled to its bottom");
  const card = `[data-message-id="${(await scratch.post(scratch.card("First"))).id}"] .voidhelm-card`;
  await eventually(() => scrollerOf(log)?.querySelector(card), "A new card is not in the part that scrolls");
}

export const interfaceChecks: Checks = {
  "A card can be kept in sight in the sidebar's chat": async (scratch) => {
    await demandCardIn(sidebarLog(), scratch);
    return ["ok"];
  },

  "A card can be kept in sight in a chat that is popped out": async (scratch) => {
    const opened = sidebarLog()?.popout?.rendered ? undefined : await ui.chat?.renderPopout();
    try {
      const log = sidebarLog()?.popout;
      await demandCardIn(log, scratch);
      await log?.scrollBottom();
      await eventually(() => log?.isAtBottom, "It did not scroll to its bottom");
    } finally {
      await opened?.close();
    }
    return ["ok"];
  },

  "The scene controls ask for their tools again when they are reset": async (scratch) => {
    if (!ui.controls?.rendered) return ["person", "Run this again with the scene controls on screen"];
    const asked = scratch.record<[Record<string, { tools?: object }>]>("getSceneControlButtons");
    await ui.controls.render({ reset: true });
    await eventually(() => asked.length, "The hook did not fire");
    demand("voidhelm" in (asked[0]?.[0].tokens?.tools ?? {}), "The token tools have no compass");
    return ["ok"];
  },

  "The actor directory has the Ships and voyages button": async () => {
    const button = document.querySelector(".voidhelm-ships");
    demand(button, "It is not there");
    return button.closest(".header-actions") ? ["ok"] : ["noted", "It is at the foot, not in the header"];
  },

  // Each of these holds something of the GM's, so they are only read.
  "Settings come back as the kinds of value that they were registered as": async () => {
    const { settings } = game;
    demand(typeof settings.get("voidhelm", "charted") === "boolean", "A switch is not true or false");
    demand(Array.isArray(settings.get("voidhelm", "clockMoves")), "A list is not a list");
    demand(settings.get("voidhelm", "unfinished")?.constructor === Object, "An object is not an object");
    if (game.user.can("SETTINGS_MODIFY")) return ["ok"];
    return ["noted", "This user may not change the world's settings, so cannot move its clock"];
  },

  "An export can be saved as a file": async () => {
    demand(typeof foundry.utils.saveDataToFile === "function", "Foundry's helper for that has gone");
    return ["ok"];
  },

  "Buttons work in notification cards and detached windows": byHand("Click one in each during a voyage"),
  "The star chart keeps its keys from the scene": byHand(
    "Select a token, click the chart and press the arrow keys. The token should stay put",
  ),
};
