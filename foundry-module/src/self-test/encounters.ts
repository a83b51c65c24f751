// What the GM's own encounters take for granted.
import { resultsOf } from "../decks/roll-table.ts";
import { droppedDocument } from "../dropped.ts";
import { type Checks, demand, eventually } from "./check.ts";
import { markOf, type Scratch } from "./scratch.ts";

// It is never loaded. One of Foundry's stock icons would count as no picture.
const PICTURE = "wreck.webp";

function rollTable(scratch: Scratch): Promise<RollTable> {
  const description = '<p>A <em>dark</em> hull</p><section class="secret"><p>Pirates</p></section>';
  const results = [
    { name: "Second", img: PICTURE, range: [2, 2] as [number, number] },
    { description, range: [1, 1] as [number, number] },
  ];
  return scratch.make(game.tables, (_id) =>
    RollTable.create(
      { _id, name: scratch.name, results, flags: { voidhelm: markOf(_id) } },
      { keepId: true },
    ),
  );
}

function dropOf(dragged: { toDragData(): object }): DragEvent {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", JSON.stringify(dragged.toDragData()));
  return new DragEvent("drop", { dataTransfer });
}

export const encounterChecks: Checks = {
  "A roll table gives its results' names, words, secrets and pictures": async (scratch) => {
    const [first, second] = resultsOf(await rollTable(scratch));
    demand(first?.notes === "Pirates", "A secret was not kept apart");
    demand(first.text === "A dark hull" && !first.picture, "A text result was misread");
    demand(second?.name === "Second" && second.picture === PICTURE, "A named result was misread");
    return ["ok"];
  },

  "A dropped roll table, journal entry or page is recognised": async (scratch) => {
    const entry = await scratch.entry();
    for (const dragged of [await rollTable(scratch), entry, ...entry.pages]) {
      const found = await droppedDocument(dropOf(dragged), dragged.documentName);
      demand(found?.uuid === dragged.uuid, `A ${dragged.documentName} was not`);
    }
    return ["ok"];
  },

  "The file picker opens": async () => {
    if (!game.user.can("FILES_BROWSE")) return ["person", "Run this again as a user who may browse files"];
    const picker = new foundry.applications.apps.FilePicker.implementation({ type: "audio" });
    try {
      await picker.browse();
      await eventually(() => picker.rendered, "No window came");
    } finally {
      await picker.close();
    }
    return ["ok"];
  },

  "A sound can be played in this browser alone": async () => {
    const playing = foundry.audio.AudioHelper.play({ src: CONFIG.sounds.notification, volume: 0 }, false);
    demand(playing instanceof Promise, "Playing it gave no promise");
    await playing;
    return ["ok"];
  },
};
