// Routes the server's frames in a GM's tab: chores to the queue, views and odds to windows and players.
import { answers, broadcast } from "./channel.ts";
import { receiveChart } from "./chart/state.ts";
import { ChoreQueue } from "./chores/queue.ts";
import { NeedsReload, syncState } from "./chores/sync-state.ts";
import { link } from "./link.ts";
import { saveShipTypes } from "./settings.ts";
import { receiveView } from "./views.ts";
import { notify, say, word } from "./words.ts";

export function routeFrames(): void {
  const reported = new Set<string>();
  const queue = new ChoreQueue(
    (ack) => link.online && link.send(ack),
    ({ id }, error) => {
      const topic = error instanceof NeedsReload ? "behind" : id;
      if (reported.has(topic)) return;
      reported.add(topic);
      if (error instanceof NeedsReload) ui.notifications.warn(word("write.behind"), { permanent: true });
      else notify("error", word("write.failed", { reason: String(error) }));
    },
  );

  link.changed.listen((state) => {
    queue.clear();
    syncState.missedUpdates ||= state === "foundry_offline";
  });
  link.becameWriter.listen(() => syncState.catchUp());
  link.frames.listen((frame) => {
    switch (frame.type) {
      case "standing":
        if (!link.isWriter) queue.clear();
        if (link.isWriter && game.user.can("SETTINGS_MODIFY"))
          void saveShipTypes(frame.ship_types, frame.ship_fields);
        break;
      case "chore":
        queue.add(frame);
        break;
      case "update":
        receiveView(frame.private, true);
        if (link.isWriter && frame.public) broadcast({ kind: "view", view: frame.public });
        break;
      case "chart":
        receiveChart(frame.private);
        if (link.isWriter && frame.public) broadcast({ kind: "chart", chart: frame.public });
        break;
      case "news":
        answers.emit({ kind: "news" });
        if (link.isWriter && !frame.secret) broadcast({ kind: "news" });
        break;
      case "notice":
        ui.notifications.error(foundry.utils.escapeHTML(say(frame.text)), { permanent: true });
        break;
      case "odds":
      case "no_odds":
        if (frame.user === game.user.id) answers.emit({ kind: "odds", odds: frame });
        // Every browser hears the channel, so odds that the GM is hiding never go on it.
        else if (frame.public) broadcast({ kind: "odds", odds: frame });
        break;
    }
  });
}
