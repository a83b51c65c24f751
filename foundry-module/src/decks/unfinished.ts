// Events that the GM has begun and not saved. They outlast a closed window and a reload. Like the pairing
// token, they stay in this browser's own storage, because a world's settings reach every player.
import type { Edits, FormTopic } from "../windows/filling.ts";

const KEPT_FORMS = ["event", "improvise"];

// Every world and user on this origin shares client settings. The key names no voyage, so an event that was
// half improvised in one is still there in the next.
const keyOf = ({ form, subject = "" }: FormTopic) => `${game.world.id} ${game.user.id} ${form} ${subject}`;

export function unfinished(topic: FormTopic): Edits {
  return new Map(KEPT_FORMS.includes(topic.form ?? "") ? stored()[keyOf(topic)] : []);
}

/** With no edits, it is forgotten. */
export function keepUnfinished(topic: FormTopic, edits: Edits): void {
  if (!KEPT_FORMS.includes(topic.form ?? "")) return;
  const { [keyOf(topic)]: _earlier, ...others } = stored();
  const latest = edits.size ? { ...others, [keyOf(topic)]: [...edits] } : others;
  void game.settings.set("voidhelm", "unfinished", latest);
}

const stored = () => game.settings.get("voidhelm", "unfinished");
