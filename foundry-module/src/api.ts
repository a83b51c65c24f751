// What macros and other modules may call. It is documented, with the hooks, in docs/module-api.md.
import { ask } from "./asking.ts";
import type { Order } from "./channel.ts";
import { chartRefusal, loadChart } from "./chart/state.ts";
import type { FleetRow, FormView, Reply, View } from "./protocol.d.ts";
import { openForm } from "./windows/open-form.ts";
import { VoyageWindow } from "./windows/voyage.ts";
import { say, word } from "./words.ts";

type Ship = Actor | string;
/** Navigate, or Make port. */
type Dialog = "voyage" | "port";
type Fields = Record<string, string | number | boolean>;
/** Places go by id or by name, and `way` is an aim or a way's key. */
type Wishes = { from?: string; way?: string; stops?: string[]; avoid?: string[]; fields?: Fields };

const COURSE_PATHS = ["from", "to", "way", "stops", "avoid", "uncharted", "makes_lane"].map(
  (key) => `chart.${key}`,
);

const subjectOf = (ship: Ship) => (typeof ship === "string" ? ship : ship.uuid);
const editsOf = (fields: Fields) =>
  new Map(
    Object.entries(fields).map(([path, value]) => [path, typeof value === "number" ? String(value) : value]),
  );

async function demand(order: Order): Promise<Reply> {
  const reply = await ask(order);
  if (reply.refusal) throw new Error(say(reply.refusal));
  return reply;
}

async function loadedChart() {
  const [chart, refusal] = [await loadChart(), chartRefusal()];
  if (refusal) throw new Error(say(refusal));
  return chart?.places.size ? chart : null;
}

/** The dialog remembers a ship's last stops and what it avoided, but a macro gets only what it asks for. */
async function courseTo(to: string, { from, way = "safest", stops = [], avoid = [], fields }: Wishes) {
  const chart = await loadedChart();
  if (!chart) throw new Error(word("api.no_chart"));
  // The lists are sent with commas between their places, and a name may have one of its own.
  const ids = new Map([...chart.places.values()].map(({ id, name }) => [name, id]));
  const listed = (places: string[]) => places.map((place) => ids.get(place) ?? place).join(",");
  const course = {
    "chart.to": to,
    "chart.way": way,
    "chart.stops": listed(stops),
    "chart.avoid": listed(avoid),
  };
  return { ...fields, ...course, ...(from && { "chart.from": from }) };
}

const dialogFor = (dialog: Dialog, ship: Ship, fields: Fields) =>
  ({
    do: "form",
    form: dialog,
    subject: subjectOf(ship),
    edits: Object.fromEntries(editsOf(fields)),
  }) as const;

/** The dialog with these fields filled in. It must have every one of them. */
async function layOut(dialog: Dialog, ship: Ship, fields: Fields): Promise<FormView> {
  const { form } = await demand(dialogFor(dialog, ship, fields));
  if (!form) throw new Error(word("api.under_way"));
  const shown = new Set(form.sections.flatMap((section) => section.fields.map(({ path }) => path)));
  for (const path of form.course ? COURSE_PATHS : []) shown.add(path);
  const unknown = Object.keys(fields).filter((path) => !shown.has(path));
  if (unknown.length) throw new Error(`${word("api.no_field")} ${unknown.join(", ")}`);
  return form;
}

async function submit(dialog: Dialog, ship: Ship, fields: Fields, { quote }: FormView): Promise<View> {
  const reply = await demand({ ...dialogFor(dialog, ship, fields), submit: true, quote });
  if (reply.view) return reply.view;
  const faulty = reply.form?.sections.flatMap((section) => section.fields).filter(({ problem }) => problem);
  const problems = faulty?.map(({ path, problem }) => `${path}: ${say(problem ?? "")}`) ?? [];
  throw new Error([...problems, ...(reply.form?.problems.map(say) ?? [])].join("\n"));
}

export const api = {
  /** Open the Navigate dialog, with some of its fields filled in. */
  async navigate(ship: Ship, fields: Fields = {}): Promise<void> {
    await openForm({ form: "voyage", subject: subjectOf(ship) }, editsOf(fields));
  },

  /** Start a voyage with no dialog. */
  async depart(ship: Ship, fields: Fields): Promise<View> {
    return submit("voyage", ship, fields, await layOut("voyage", ship, fields));
  },

  /** Open the Make port dialog, with some of its fields filled in. */
  async port(ship: Ship, fields: Fields = {}): Promise<void> {
    await openForm({ form: "port", subject: subjectOf(ship) }, editsOf(fields));
  },

  /** Start a port call with no dialog. */
  async makePort(ship: Ship, fields: Fields): Promise<View> {
    return submit("port", ship, fields, await layOut("port", ship, fields));
  },

  /** The star chart as this user may see it, or null if the world has none. */
  async chart() {
    const chart = await loadedChart();
    if (!chart) return null;
    const { name, ruleset, places, lanes, ships } = chart;
    return structuredClone({
      name,
      ruleset,
      places: [...places.values()],
      lanes: [...lanes.values()],
      ships,
    });
  },

  /** Where a ship is, or null if this user's chart does not have it. */
  async position(ship: Ship) {
    const chart = await loadedChart();
    const found = chart?.ships.find(({ id }) => id === subjectOf(ship));
    if (!chart || !found) return null;
    const { position, voyage } = found;
    // A secret voyage is played ahead of the world's clock, and the chart has where it is today.
    const view = voyage && !chart.secret?.includes(found.id) ? await api.state(voyage) : null;
    const share = view?.needed && !view.ending ? Math.min(1, view.done / view.needed) : position.share;
    const [place, towards] = [position.place, position.towards].map((id) => chart.places.get(id) ?? null);
    return structuredClone({ place, towards, share, adrift: position.adrift, voyage });
  },

  /** Start a journey across the chart with no dialog. It leaves the lanes only if told to. */
  async journey(ship: Ship, to: string, wishes: Wishes = {}): Promise<View> {
    const fields = await courseTo(to, wishes);
    const form = await layOut("voyage", ship, fields);
    const way = form.course?.ways.find(({ key }) => key === form.course?.chosen);
    const wanted = fields["chart.way"];
    if (way && ![way.key, ...way.best_for].includes(wanted))
      throw new Error(say(form.course?.no_way ?? `${word("api.no_way")} ${wanted}`));
    return submit("voyage", ship, fields, form);
  },

  /** Sail the next leg of a journey that has halted at the end of this voyage. */
  async sailOn(voyage: string): Promise<View | null> {
    return (await demand({ do: "journey", voyage, action: "sail_on" })).view;
  },

  /** End a journey that has halted at the end of this voyage. */
  async stop(voyage: string): Promise<View | null> {
    return (await demand({ do: "journey", voyage, action: "stop" })).view;
  },

  /** The voyages under way, then the most recent. */
  async voyages(): Promise<FleetRow[]> {
    return (await demand({ do: "look" })).fleet?.filter(({ voyage }) => voyage) ?? [];
  },

  /** The players' view of a voyage. */
  async state(voyage: string): Promise<View | null> {
    return (await demand({ do: "look", voyage })).view;
  },

  /** Open a voyage's window. */
  open: (voyage: string): Promise<void> => VoyageWindow.open(voyage),
};

export type Api = typeof api;
