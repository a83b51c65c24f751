// What the GM's own encounters take for granted.
import { resultsOf } from "../decks/roll-table.ts";
import { type Checks, demand } from "./check.ts";

export const encounterChecks: Checks = {
  "A roll table gives its results' names, words and pictures": async ({ name }) => {
    const results = [
      { name: "Second", img: "wreck.webp", range: [2, 2] as [number, number] },
      { description: "<p>A <em>dark</em> hull</p>", range: [1, 1] as [number, number] },
    ];
    // It is never stored, so there is nothing to take away.
    const [first, second] = resultsOf(new RollTable.implementation({ name, results }));
    demand(first?.text === "A dark hull" && !first.picture, "A text result was misread");
    demand(second?.name === "Second" && second.picture === "wreck.webp", "A named result was misread");
    return ["ok"];
  },

  "The file picker and the sound player are where they were": async () => {
    const picker = new foundry.applications.apps.FilePicker.implementation({ type: "audio" });
    demand(picker.type === "audio" && typeof picker.browse === "function", "The file picker has changed");
    demand(typeof foundry.audio.AudioHelper.play === "function", "Sounds cannot be played");
    return ["ok"];
  },
};
