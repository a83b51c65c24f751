// What posting a card and showing its dice take for granted.
import { storedCard } from "../chat/card.ts";
import { postCard } from "../chores/card.ts";
import { pause } from "../waiting.ts";
import { plain } from "../words.ts";
import { type Checks, demand, eventually } from "./check.ts";
import { demandWhole, parsed } from "./html.ts";
import { PICTURE } from "./scratch.ts";

const DICE_FAIL_WITHIN_MS = 500;

export const cardChecks: Checks = {
  "A card keeps the id that it is given, and its flags": async (scratch) => {
    const [id, card] = [foundry.utils.randomID(), scratch.card("First")];
    const message = await scratch.post(card, { id });
    demand(message.id === id, "It was given another id");
    demand(message.author?.isGM, "Its author is not the GM");
    const kept = message.getFlag("voidhelm", "card");
    demand(kept?.voyage === card.voyage && kept.lines[0]?.event.text.en === "First", "Its flags changed");
    return ["ok"];
  },

  "Creating a card under a taken id replaces the old one": async (scratch) => {
    const id = foundry.utils.randomID();
    await scratch.post(scratch.card("First"), { id });
    const creations = scratch.record<[ChatMessage]>("createChatMessage");
    await scratch.post(scratch.card("Second"), { id });
    demand(game.messages.get(id)?.content.includes("Second"), "The old one stayed");
    const again = creations.some(([message]) => message.id === id);
    return ["ok", `The create hook ${again ? "fires" : "does not fire"} again`];
  },

  "The sanitiser leaves a card whole, with its picture": async (scratch) => {
    const card = scratch.card("First", "Second");
    const chapter = { kind: "chapter", key: "", text: plain("Third"), beat: 0, secret: false } as const;
    const event = { ...chapter, flavour: plain("Two\nlines"), encounter: false, picture: PICTURE, sound: "" };
    card.lines.push(...card.lines.slice(-1).map((line) => ({ ...line, number: line.number + 1, event })));
    demandWhole(await storedCard(card), (await scratch.post(card)).content);
    return ["ok"];
  },

  "What the sanitiser does with an event handler": async (scratch) => {
    const message = await scratch.post(scratch.card("First"), { extra: '<b onclick="void 0">.</b>' });
    return ["noted", parsed(message.content).querySelector("[onclick]") ? "It keeps it" : "It removes it"];
  },

  "The render hook gives each copy of a card its buttons, and again when it changes": async (scratch) => {
    const renders = scratch.record<[ChatMessage, HTMLElement]>("renderChatMessageHTML");
    const id = (await scratch.post(scratch.card("First"))).id ?? "";
    const copies = () => renders.filter(([message]) => message.id === id).map(([, copy]) => copy);
    const haveButtons = () => copies().every((copy) => copy.querySelector("button[data-voidhelm]"));
    await eventually(() => copies().length, "The hook did not fire");
    await eventually(haveButtons, "A copy has no buttons");
    const first = copies().length;

    await postCard(id, 2, { do: "card", card: scratch.card("First", "Second"), create: false, next: "" });
    await eventually(() => copies().at(-1)?.textContent?.includes("Second"), "The change was not drawn");
    await eventually(haveButtons, "A changed copy has no buttons");
    return ["ok", `Copies drawn: ${first}`];
  },

  "A roll with a modifier can be built from known dice": async () => {
    const evaluated = { options: {}, evaluated: true };
    const results = [{ result: 42, active: true }];
    const terms = [
      { ...evaluated, class: "Die", number: 1, faces: 100, modifiers: [], results },
      { ...evaluated, class: "OperatorTerm", operator: "+" },
      { ...evaluated, class: "NumericTerm", number: 10 },
    ];
    const data = { ...evaluated, class: "Roll", dice: [], formula: "1d100 + 10", terms, total: 52 };
    const roll = Roll.fromJSON(JSON.stringify(Roll.fromData(data as unknown as Roll.Data)));
    demand(roll.total === 52 && roll.dice[0]?.results[0]?.result === 42, "Its dice or its total changed");
    if (!game.dice3d) return ["ok", "Without Dice So Nice"];
    // The animation may never end, so only a prompt failure counts.
    await Promise.race([game.dice3d.showForRoll(roll, game.user, false), pause(DICE_FAIL_WITHIN_MS)]);
    return ["person", "It was built. Did Dice So Nice show 42?"];
  },
};
