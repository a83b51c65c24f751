/** The chat log. A new message is drawn twice: in the sidebar, and briefly as a notification card. */
import { DialogV2 } from "../applications/dialog.js";
import { CHAT_STYLES } from "../constants.js";
import { guard } from "../guard.js";
import { host, whenAnnounced } from "../host.js";
import { element, enrich } from "../html.js";
import { escapeHTML } from "../utils.js";

const log = element("ol", { class: "chat-log themed theme-light" });
const scroller = element("div", { class: "chat-scroll" }, log);

export const chat = guard("ui.chat", {
  get active() {
    return scroller.checkVisibility();
  },

  async scrollBottom() {
    scroller.scrollTop = scroller.scrollHeight;
  },
});

function content(message) {
  if (!message.isContentVisible) return `${message.author.name} privately rolled some dice`;
  const enriched = enrich(message.content);
  // Core draws the dice itself only if the content has no element of its own.
  if (!message.isRoll || /<\w/.test(message.content)) return enriched;
  return message.rolls.map((roll) =>
    element("div", { class: "dice-roll" }, `${roll.formula} = ${roll.total}`),
  );
}

function header(message) {
  const time = new Date(message.timestamp).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const recipients = message.whisper.map((id) => game.users.get(id)?.name).join(", ");
  const remove = {
    class: "message-delete fa-solid fa-trash",
    "aria-label": "Delete",
    onclick: () => message.delete(),
  };
  return element(
    "header",
    { class: "message-header" },
    element("h4", { class: "message-sender" }, message.alias),
    element(
      "span",
      { class: "message-metadata" },
      element("time", {}, time),
      game.user.isGM && element("a", remove),
    ),
    recipients !== "" && element("span", { class: "whisper-to" }, `To: ${recipients}`),
    message.flavor !== "" && element("span", { class: "flavor-text" }, enrich(message.flavor)),
  );
}

function draw(message, { withContext = true } = {}) {
  const classes = ["chat-message message", message.whisper.length && "whisper", message.blind && "blind"];
  const item = element(
    "li",
    { class: classes.filter(Boolean).join(" "), "data-message-id": message.id },
    header(message),
    element("div", { class: "message-content" }, content(message)),
  );
  const context = withContext
    ? { message: message.toObject(), user: game.user, author: message.author }
    : undefined;
  // The element is not yet in the page when the hook sees it, and the context can be missing.
  Hooks.callAll("renderChatMessageHTML", message, item, context);
  return item;
}

function follow({ type, document: message }) {
  const cards = document.getElementById("chat-notifications");
  const copyIn = (list) => list.querySelector(`:scope > [data-message-id="${message.id}"]`);
  if (type === "delete" || !message.visible) {
    for (const list of [log, cards]) copyIn(list)?.remove();
    return;
  }
  const atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  if (copyIn(log)) copyIn(log).replaceWith(draw(message));
  else log.append(draw(message));
  if (type === "create" && (atBottom || message.isAuthor)) chat.scrollBottom();

  if (copyIn(cards)) copyIn(cards).replaceWith(draw(message, { withContext: false }));
  else if (type === "create") {
    cards.append(draw(message, { withContext: false }));
    setTimeout(() => copyIn(cards)?.remove(), host.data.notificationSeconds * 1000);
  }
}

function send(event) {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  const typed = event.target.value.trim();
  if (!typed) return;
  // v14's input is a rich text editor.
  const text = host.generation >= 14 ? `<p>${escapeHTML(typed)}</p>` : typed;
  const unclaimed = Hooks.call("chatMessage", chat, text, {
    user: game.user.id,
    speaker: { alias: game.user.name },
  });
  if (unclaimed && typed.startsWith("/")) {
    ui.notifications.error(`${escapeHTML(typed.split(/\s/)[0])} is not a valid chat message command.`);
    return;
  }
  event.target.value = "";
  if (unclaimed) ChatMessage.create({ content: text, style: CHAT_STYLES.OOC });
}

async function clear() {
  const sure = await DialogV2.confirm({
    window: { title: "Clear Chat Log" },
    content: "<p>Delete every message?</p>",
  });
  if (sure) await Promise.all(game.messages.map((message) => message.delete()));
}

export function renderChat(tab) {
  const clearButton = { type: "button", class: "icon fa-solid fa-trash", "aria-label": "Clear Chat Log" };
  tab.append(
    scroller,
    element(
      "div",
      { class: "chat-form" },
      element("textarea", {
        id: "chat-message",
        placeholder: "Enter message",
        "aria-label": "Chat",
        onkeydown: send,
      }),
      game.user.isGM && element("button", { ...clearButton, "data-action": "flush", onclick: clear }),
    ),
  );
  log.append(...game.messages.filter((message) => message.visible).map((message) => draw(message)));
  chat.scrollBottom();
  whenAnnounced("ChatMessage", follow);
}
