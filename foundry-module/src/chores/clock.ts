// Moves the world's clock once. `advance` is relative, so it runs only from the time that the GM saw.
import type { AdvanceClock, Calendar, Now } from "../protocol.d.ts";
import { messageOf } from "../words.ts";
import { type Outcome, refused } from "./outcome.ts";

const MOVES_KEPT = 20;

/** Read at each use, since a calendar module may replace it. */
export function calendar(): Calendar {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return {
    hours_per_day: hoursPerDay,
    minutes_per_hour: minutesPerHour,
    seconds_per_minute: secondsPerMinute,
  };
}

export const worldNow = (): Now => ({ time: game.time.worldTime, calendar: calendar() });

export async function advanceClock(id: string, { start, seconds }: AdvanceClock): Promise<Outcome> {
  const moves = game.settings.get("voidhelm", "clockMoves");
  if (moves.includes(id)) return { outcome: "done" };
  if (game.time.worldTime === start) {
    const failure = await game.time.advance(seconds).then(() => "", messageOf);
    if (game.time.worldTime === start) return refused(failure);
  } else if (game.time.worldTime !== start + seconds) {
    return { outcome: "moved" };
  }
  await game.settings.set("voidhelm", "clockMoves", [...moves, id].slice(-MOVES_KEPT));
  return { outcome: "done" };
}
