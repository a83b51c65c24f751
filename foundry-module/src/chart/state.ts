// Keeps this tab's copy of the star chart up to date. Nothing is asked for until something needs the chart.
import { ask } from "../asking.ts";
import { answers, broadcast } from "../channel.ts";
import { link } from "../link.ts";
import type { Text } from "../protocol.d.ts";
import { Signal } from "../signal.ts";
import { mayBeOutdated } from "../windows/following.ts";
import { type Chart, type ChartFrame, withFrame } from "./copy.ts";
import { isCharted, notePresence } from "./presence.ts";

const chartChanged = new Signal<Chart | null>();

let chart: Chart | null = null;
let refusal: Text | null = null;
let upToDate = false;
let loading: Promise<Chart | null> | undefined;
/** Differences that came while the whole was on its way, and may be newer than it. */
let early: ChartFrame[] = [];
let followers = 0;

/** The chart as this tab last heard of it. It may have no places. */
export const chartNow = () => chart;

/** Why the last attempt to load the chart failed, if it did. */
export const chartRefusal = () => refusal;

/** The chart as it is now, from the server if need be. If the server cannot be asked, the last one heard. */
export function loadChart(): Promise<Chart | null> {
  if (upToDate) return Promise.resolve(chart);
  loading ??= askForChart();
  return loading;
}

/** Load the chart, and load it again whenever a change has been missed. Returns the function that stops. */
export function followChart(listener: (chart: Chart | null) => void): () => void {
  const stop = chartChanged.listen(listener);
  followers++;
  void loadChart();
  return () => {
    followers--;
    stop();
  };
}

export function receiveChart(frame: ChartFrame): void {
  if (loading) {
    early.push(frame);
    return;
  }
  const next = upToDate || frame.since === null ? withFrame(chart, frame) : null;
  if (next) adopt(next);
  else outdate();
  // This may be the first sign of a chart, and players are offered one only once a GM's tab has seen it.
  if (!next && link.online && !isCharted()) void loadChart();
}

export function listenForChart(): void {
  answers.listen((message) => {
    // A connected tab has the private chart from the server, which the public one must not replace.
    if (message.kind !== "chart" || link.online) return;
    if (message.chart) receiveChart(message.chart);
    else outdate();
  });
  link.changed.listen(() => {
    if (!link.online) return;
    outdate();
    broadcast({ kind: "chart", chart: null });
  });
  game.socket.on("connect", outdate);
  mayBeOutdated.listen(() => followers && loadChart());
}

async function askForChart(): Promise<Chart | null> {
  const reply = await ask({ do: "chart" }).finally(() => {
    loading = undefined;
  });
  const heard = early;
  early = [];
  refusal = reply.refusal;
  if (refusal) chartChanged.emit(chart);
  else adopt(reply.chart && withFrame(null, reply.chart));
  for (const frame of heard) if (!chart || frame.revision > chart.revision) receiveChart(frame);
  return chart;
}

function adopt(next: Chart | null): void {
  chart = next;
  refusal = null;
  upToDate = true;
  notePresence(chart);
  chartChanged.emit(chart);
}

function outdate(): void {
  upToDate = false;
  if (followers) void loadChart();
}
