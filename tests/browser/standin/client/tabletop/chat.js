/** The chat. A message is drawn in the sidebar, in the popped-out log, and briefly as a notification card. */
import { ApplicationV2 } from "../applications/application.js";
import { DialogV2 } from "../applications/dialog.js";
import { CHAT_STYLES } from "../constants.js";
import { guard } from "../guard.js";
import { host, whenAnnounced } from "../host.js";
import { element, enrich } from "../html.js";
import { escapeHTML } from "../utils.js";

/** One scrolling list of the messages. */
class Log {
  list = element("ol", { class: "chat-log themed theme-light" });
  scroller = element("div", { class: "chat-scroll", onscroll: () => this.#noteScroll() }, this.list);
  /** As of the last scroll, so a message that has grown since does not change it. */
  isAtBottom = true;

  fill() {
    const visible = game.messages.filter((message) => message.visible);
    this.list.replaceChildren(...visible.map((message) => draw(message)));
  }

  show(message, isNew) {
    const copy = copyIn(this.list, message);
    if (copy) copy.replaceWith(draw(message));
    else this.list.append(draw(message));
    if (isNew && (this.isAtBottom || message.isAuthor)) this.scrollBottom();
  }

  scrollBottom() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
    this.#noteScroll();
  }

  #noteScroll() {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    this.isAtBottom = scrollHeight - scrollTop - clientHeight < 40;
  }
}

const [docked, floating] = [new Log(), new Log()];
const copyIn = (list, message) => list.querySelector(`:scope > [data-message-id="${message.id}"]`);

class ChatPopout extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "chat-popout",
    window: { title: "Chat" },
    position: { width: 320, height: 700, left: 780 },
  };

  get isAtBottom() {
    return floating.isAtBottom;
  }

  async scrollBottom() {
    floating.scrollBottom();
  }

  async _renderHTML() {
    floating.fill();
  }

  _replaceHTML(_result, content) {
    content.replaceChildren(floating.scroller);
  }

  async _onRender() {
    floating.scrollBottom();
  }
}

export const chat = guard("ui.chat", {
  /** It lingers after it is closed. */
  popout: undefined,
  rendered: true,

  get element() {
    return document.getElementById("chat");
  },

  /** Whether it is the sidebar's chosen tab, even while the sidebar is collapsed. */
  get active() {
    return !chat.element.hidden;
  },

  get isAtBottom() {
    return docked.isAtBottom;
  },

  renderPopout() {
    chat.popout ??= new ChatPopout();
    return chat.popout.render({ force: true });
  },

  async scrollBottom({ popout = false } = {}) {
    docked.scrollBottom();
    if (popout) floating.scrollBottom();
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
  const classes = [
    "chat-message message flexcol",
    message.whisper.length && "whisper",
    message.blind && "blind",
  ];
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

function redraw({ type, document: message }) {
  const cards = document.getElementById("chat-notifications");
  const logs = chat.popout?.rendered ? [docked, floating] : [docked];
  if (type === "delete" || !message.visible) {
    for (const list of [cards, ...logs.map((log) => log.list)]) copyIn(list, message)?.remove();
    return;
  }
  for (const log of logs) log.show(message, type === "create");

  if (copyIn(cards, message)) copyIn(cards, message).replaceWith(draw(message, { withContext: false }));
  else if (type === "create") {
    cards.append(draw(message, { withContext: false }));
    setTimeout(() => copyIn(cards, message)?.remove(), host.data.notificationSeconds * 1000);
  }
}

/** A message is drawn some time after the hooks that tell of its change. */
function follow(change) {
  setTimeout(redraw, host.data.chatDelaySeconds * 1000, change);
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
    docked.scroller,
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
  docked.fill();
  chat.scrollBottom();
  whenAnnounced("ChatMessage", follow);
}
