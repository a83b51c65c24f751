// The small sign that always tells a GM whether Voidhelm is connected.
import { link } from "./link.ts";
import { pairing } from "./settings.ts";
import { ConnectionWindow } from "./windows/connection.ts";
import { pairingWanted } from "./windows/voyage.ts";
import { word } from "./words.ts";

export function showBadge(): void {
  const badge = Object.assign(document.createElement("button"), {
    type: "button",
    className: "voidhelm-badge",
  });
  badge.ariaLive = "polite";
  badge.addEventListener("click", () => ConnectionWindow.open());
  const paint = () => {
    badge.dataset.online = String(link.online);
    badge.textContent = word(link.online ? "badge.online" : "badge.offline");
  };
  paint();
  link.changed.listen(paint);
  pairingWanted.listen(ConnectionWindow.open);
  document.body.append(badge);

  // An assistant need not pair, since their clicks can go through the GM's tab.
  if (!pairing().token && game.users.activeGM?.id === game.user.id) void ConnectionWindow.open();
}
