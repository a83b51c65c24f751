// Lays out a journey for the voyage window and the last card: its legs, and the choice when it halts.
import { isAmong } from "../actors.ts";
import type { ShownJourney } from "../protocol.d.ts";
import { word } from "../words.ts";

/** A long journey shows its two ends, and the places within this many legs of the one being sailed. */
const NEARBY = 1;

/** Buttons are only for a `live` copy, since the stored one is the same for every reader. */
export function journeyContext(journey: ShownJourney | null | undefined, live = true) {
  if (!journey) return null;
  const { places, leg, state, owners, astray, placed } = journey;
  const last = places.length - 1;
  const steps = places.map(({ name }, index) => {
    const distance = Math.max(leg - index, index - leg - 1);
    const isShown = distance <= NEARBY || index === 0 || index === last;
    const stage = index < leg ? "behind" : index > leg + 1 ? "ahead" : "now";
    return isShown ? { name, stage } : distance === NEARBY + 1 && { name: "…", stage };
  });
  return {
    steps: last > 1 && steps.filter(Boolean),
    count: word("journey.leg", { leg: leg + 1, legs: last }),
    halt: state === "halted" && {
      text: word("journey.halted", { place: places[leg + 1]?.name ?? "", next: places[leg + 2]?.name ?? "" }),
      mine: live && (game.user.isGM || isAmong(owners)),
    },
    astray: astray && live && (game.user.isGM || isAmong(owners)) && { placed, gm: game.user.isGM },
  };
}
