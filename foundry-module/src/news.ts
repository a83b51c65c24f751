// Tells open windows that the server's ships, settings, maps or routes have changed.
import { answers } from "./channel.ts";
import { Signal } from "./signal.ts";

export const worldChanged = new Signal<void>();

answers.listen(({ kind }) => kind === "news" && worldChanged.emit());
