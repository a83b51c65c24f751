// Lays a card out for the template: as it is stored, and as each reader sees it.
import { isAmong } from "../actors.ts";
import { journeyContext } from "../chart/journey.ts";
import type { Card, Line, Telling, Turn } from "../protocol.d.ts";
import { draw, templatesLoaded } from "../templates.ts";
import { inert, say, signed, word } from "../words.ts";

const FOLDS_ABOVE = 26;
const LEFT_UNFOLDED = 16;
const LONGEST_LABEL = 70;

export function lineContext(line: Line, mayUndo = false) {
  const { event } = line;
  if (event.kind !== "change") {
    // The dice are shown one by one wherever the total alone does not give them away.
    const dice = event.kind === "test" || event.kind === "roll" ? event.dice : [];
    const pool =
      event.kind === "test" && dice.length > 0 && !(dice.length === 1 && dice[0]?.value === event.total);
    const faces = dice.length > 1 ? dice.map(({ value }) => value).join(", ") : "";
    // An enemy's pass is bad news. A card from 0.1.0 does not say who was an enemy.
    const welcome = event.kind === "test" && event.passed !== Boolean(event.hostile);
    const undoable = mayUndo && event.kind === "kept" && event.undoable && !line.undone && !line.struck;
    const colour = event.kind === "note" && event.text.key.includes(".telling.");
    return { ...line, [event.kind]: true, pool, faces, welcome, undoable, colour, change: null };
  }
  const { before, after } = line.landed ?? event;
  const shown = (level: number) => say(event.levels[level] ?? String(level));
  const spent = line.unwritten || line.undone || line.struck || line.reversal || event.by_hand;
  return {
    ...line,
    change: {
      before: shown(before),
      after: shown(after),
      by: event.levels.length ? "" : signed(after - before),
    },
    undoable: mayUndo && event.undoable && !spent && before !== after,
  };
}

/** The log has rolls before the sentence that they lead to. A reader gets the sentence first. */
export function diceBeneath(lines: Line[]): Line[] {
  const ordered: Line[] = [];
  let rolls: Line[] = [];
  for (const line of lines) {
    if (line.event.kind === "roll") {
      rolls.push(line);
      continue;
    }
    const explains = line.event.kind === "note" && line.event.beat === rolls[0]?.event.beat;
    ordered.push(...(explains ? [line, ...rolls] : [...rolls, line]));
    rolls = [];
  }
  return [...ordered, ...rolls];
}

function tellingContext(telling: Telling) {
  const words = telling.name || say(telling.text);
  const label = words.length > LONGEST_LABEL ? `${words.slice(0, LONGEST_LABEL)}…` : words;
  return { ...telling, label: telling.heard ? word("turn.heard", { label }) : label };
}

/** The prompt's buttons, for a reader who may answer it. An approval's later options are swaps. */
export function turnContext({ waiting, prompt, owners }: Turn) {
  const { isGM } = game.user;
  if (!prompt || !(isGM || isAmong(owners))) return { waiting, review: isGM && !prompt };
  const options = prompt.options.filter((option) => isGM || !option.gm_only);
  const swaps = prompt.kind === "approval" ? options.splice(3) : [];
  return {
    waiting,
    prompt,
    swaps,
    tellings: prompt.tellings?.map(tellingContext),
    redraws: prompt.tellings?.length > 1,
    options: options.map((option) => ({ ...option, standing: option.key === prompt.standing })),
    held: prompt.held.map((event) => lineContext({ event } as Line)),
    typedDice: isGM && prompt.kind === "roll",
  };
}

/** Each track's first and last level among `lines`, so that folding them hides no loss. */
function netChanges(lines: Line[]): string[] {
  const net = new Map<string, { label: string; before: string; after: string }>();
  for (const line of lines) {
    const context = lineContext(line);
    if (line.event.kind !== "change" || !context.change) continue;
    const before = net.get(line.event.track)?.before ?? context.change.before;
    net.set(line.event.track, { label: say(line.event.label), before, after: context.change.after });
  }
  return [...net.values()].map((change) => word("card.net", change));
}

export function cardContext(card: Card, live: boolean, whole = false) {
  const folds = !whole && card.lines.length > FOLDS_ABOVE;
  const [heading, ...rest] = diceBeneath(card.lines);
  const earlier = folds ? rest.splice(0, rest.length - LEFT_UNFOLDED) : [];
  const context = (line: Line) => lineContext(line, live && game.user.isGM);
  return {
    ...card,
    live,
    gm: live && game.user.isGM,
    heading: heading && context(heading),
    earlier: earlier.map(context),
    // Routine rounds that run on after an encounter must not fold its telling out of sight.
    recap: earlier.filter(({ event }) => event.kind === "chapter" && event.encounter).map(context),
    earlierChanges: netChanges(earlier),
    lines: rest.map(context),
    journey: journeyContext(card.journey, live),
    turn: card.turn && (live ? turnContext(card.turn) : { waiting: card.turn.waiting }),
  };
}

/** The HTML that is saved, which is all that shows where the module is switched off. */
export async function storedCard(card: Card, whole = false): Promise<string> {
  await templatesLoaded();
  return inert(draw("card", cardContext(card, false, whole)).replace(/\s*\n\s*/g, " "));
}
