// Lays out a forecast as a chart.
import type { Effect, Odds, Spread, Worth } from "../protocol.d.ts";
import { percent, say, signed, whole, word } from "../words.ts";

const EFFECTS_SHOWN = 3;

function effects(found: Effect[]): string {
  const size = ({ change, is_share }: Effect) =>
    is_share
      ? `${signed(100 * change, 1)}%`
      : signed(change, Math.abs(change) < 1 ? 2 : Math.abs(change) < 10 ? 1 : 0);
  return found
    .slice(0, EFFECTS_SHOWN)
    .map((effect) => `${say(effect.label)} ${size(effect)}`)
    .join(" · ");
}

function histogram({ label, bars, low, bar_width }: Spread) {
  const tallest = Math.max(...bars);
  return {
    label,
    heights: bars.map((bar) => Math.ceil((100 * bar) / tallest)),
    low: whole(low),
    high: `${whole(low + bar_width * (bars.length - 1))}+`,
  };
}

/** Arriving counts most. Where a precaution does nothing clear for that, it is judged by its other effects. */
const helps = ({ rank, change, gains }: Worth) => (rank ? change > 0 : gains.length > 0);

function bestFirst(one: Worth, other: Worth): number {
  const arriving = ({ rank, change }: Worth) => (rank ? change : 0);
  const balance = ({ gains, costs }: Worth) => gains.length - costs.length;
  return arriving(other) - arriving(one) || balance(other) - balance(one);
}

function worthContext(worth: Worth) {
  return {
    ...worth,
    better: worth.change > 0,
    change: `${signed(100 * worth.change, 1)}%`,
    gains: effects(worth.gains),
    costs: effects(worth.costs),
  };
}

export function oddsContext({ forecast, precautions, rough }: Odds) {
  const endings = forecast.endings.map((ending) => ({
    ...ending,
    width: 100 * ending.share,
    chance: percent(ending.share),
    margin: `±${(100 * ending.margin).toFixed(1)}`,
  }));
  const worths = precautions?.toSorted(bestFirst);
  return {
    rough,
    hope: endings[0],
    endings,
    escorts: forecast.escorts?.map(({ label, share }) => ({ label, chance: percent(share) })),
    basis: word("odds.basis", { runs: whole(forecast.runs) }),
    time: forecast.figures[0] && histogram(forecast.figures[0]),
    figures: forecast.figures.map(({ label, typical, bad }) => ({
      label,
      typical: whole(typical),
      bad: whole(bad),
    })),
    encounters: forecast.encounters.map(({ label, chance }) => ({ label, chance: percent(chance) })),
    notes: [...forecast.assumptions, ...forecast.warnings],
    weighing: !worths,
    helpful: worths?.filter(helps).map(worthContext),
    unhelpful: worths?.filter((worth) => !helps(worth)).map(worthContext),
  };
}
