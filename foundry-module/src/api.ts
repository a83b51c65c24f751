// What macros and other modules may call. It is documented, with the hooks, in docs/module-api.md.
import { ask } from "./asking.ts";
import type { Order } from "./channel.ts";
import type { FleetRow, Reply, View } from "./protocol.d.ts";
import { openForm } from "./windows/open-form.ts";
import { VoyageWindow } from "./windows/voyage.ts";
import { say } from "./words.ts";

type Ship = Actor | string;
type Fields = Record<string, string | number | boolean>;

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

export const api = {
  /** Open the Navigate dialog, with some of its fields filled in. */
  async navigate(ship: Ship, fields: Fields = {}): Promise<void> {
    await openForm({ form: "voyage", subject: subjectOf(ship) }, editsOf(fields));
  },

  /** Start a voyage with no dialog. */
  async depart(ship: Ship, fields: Fields): Promise<View> {
    const edits = Object.fromEntries(editsOf(fields));
    const order = { do: "form", form: "voyage", subject: subjectOf(ship), edits } as const;
    const { form } = await demand(order);
    if (!form) throw new Error(game.i18n.localize("VOIDHELM.api.under_way"));
    const shown = new Set(form.sections.flatMap((section) => section.fields.map(({ path }) => path)));
    const unknown = Object.keys(edits).filter((path) => !shown.has(path));
    if (unknown.length)
      throw new Error(`${game.i18n.localize("VOIDHELM.api.no_field")} ${unknown.join(", ")}`);

    const reply = await demand({ ...order, submit: true, quote: form.quote });
    if (reply.view) return reply.view;
    const faulty = reply.form?.sections.flatMap((section) => section.fields).filter(({ problem }) => problem);
    const problems = faulty?.map(({ path, problem }) => `${path}: ${say(problem ?? "")}`) ?? [];
    throw new Error([...problems, ...(reply.form?.problems.map(say) ?? [])].join("\n"));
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
