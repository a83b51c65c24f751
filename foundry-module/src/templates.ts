// Loads the Handlebars templates once, so that a card can be drawn inside a render hook.
import { dateInWords } from "./dates.ts";
import { say, signed } from "./words.ts";

const PARTIALS = [
  "line",
  "turn",
  "dated",
  "journey",
  "course",
  "progress",
  "chart-panel",
  "odds",
  "worth",
  "field",
] as const;
const WHOLE = [
  "card",
  "decks",
  "form",
  "voyage",
  "fleet",
  "record",
  "map",
  "chart",
  "scene",
  "connection",
  "import",
] as const;
export type TemplateName = (typeof WHOLE)[number];

const compiled = new Map<TemplateName, Handlebars.TemplateDelegate>();
let loading: Promise<unknown>;

export const templatePath = (name: string) => `modules/voidhelm/templates/${name}.hbs`;

export function loadTemplates(): void {
  Handlebars.registerHelper({
    "voidhelm-say": (text) => (text ? say(text) : ""),
    // A stored card is put on one line, so the paragraphs of the GM's own words need tags.
    "voidhelm-prose": (text) =>
      new Handlebars.SafeString(Handlebars.escapeExpression(say(text)).replace(/\r?\n/g, "<br>")),
    "voidhelm-date": dateInWords,
    "voidhelm-signed": (value: number) => signed(value),
  });
  const { getTemplate, loadTemplates } = foundry.applications.handlebars;
  const partials = Object.fromEntries(PARTIALS.map((name) => [`voidhelm-${name}`, templatePath(name)]));
  loading = loadTemplates(partials).then(() =>
    Promise.all(WHOLE.map(async (name) => compiled.set(name, await getTemplate(templatePath(name))))),
  );
}

export const templatesLoaded = () => loading;
export const canDraw = (name: TemplateName) => compiled.has(name);

export function draw(name: TemplateName, context: object): string {
  return compiled.get(name)?.(context) ?? "";
}
