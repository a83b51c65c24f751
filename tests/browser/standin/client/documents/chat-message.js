// biome-ignore-all lint/complexity/noThisInStatic: Foundry's documents call up through `super`
import { CHAT_STYLES, OWNERSHIP } from "../constants.js";
import { Roll } from "../dice.js";
import { deprecated, guard, unknown } from "../guard.js";
import { host } from "../host.js";
import { choice, documentId, Field } from "../schema.js";
import { Document, exposeFields } from "./document.js";

const listOf = (convert) => new Field([], (list) => (Array.isArray(list) ? list.map(convert) : undefined));

const SCHEMA = {
  _id: documentId(),
  type: choice(["base"]),
  system: {},
  style: choice(Object.values(CHAT_STYLES)),
  author: documentId(),
  timestamp: 0,
  flavor: "",
  title: "",
  content: "",
  speaker: { scene: documentId(), actor: documentId(), token: documentId(), alias: "" },
  whisper: listOf((user) => user.id ?? user),
  blind: false,
  rolls: listOf((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll))),
  sound: null,
  emote: false,
  flags: {},
};

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  static schemaFor() {
    return SCHEMA;
  }

  static _creationData(data, options) {
    const oldAuthor = host.generation === 13 && data.user;
    if (oldAuthor) deprecated("ChatMessage#user", "author");
    const author = data.author || oldAuthor || game.user.id;
    return super._creationData({ timestamp: Date.now(), ...data, author }, options);
  }

  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    return game.users.filter((user) => user.name.toLowerCase() === name.toLowerCase());
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get user() {
    if (host.generation > 13) throw unknown("ChatMessage.user, which v14 removed");
    deprecated("ChatMessage#user", "author");
    return this.author;
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get alias() {
    return this.speaker.alias || game.actors.get(this.speaker.actor)?.name || this.author?.name;
  }

  get speaker() {
    return guard("ChatMessage.speaker", this._source.speaker);
  }

  /** A roll that cannot be read is dropped. */
  get rolls() {
    return this._source.rolls.flatMap((json) => {
      try {
        return [Roll.fromJSON(json)];
      } catch (error) {
        console.error(error);
        return [];
      }
    });
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** A whisper that carries rolls shows everyone else a placeholder. Being a GM reveals nothing. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id);
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }

  getUserLevel(user) {
    return user === this.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }
}
exposeFields(ChatMessage, ["type", "style", "timestamp", "flavor", "title", "content", "whisper", "blind"]);
