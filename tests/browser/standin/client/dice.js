/** Rolls whose results are already known, and a Dice So Nice that takes notes instead of animating. */
import { guard, guardInstances, unknown } from "./guard.js";
import { host } from "./host.js";
import { deepClone, isPlainObject } from "./utils.js";

const TERM_SHAPES = {
  Die: {
    number: Number.isInteger,
    faces: Number.isInteger,
    modifiers: Array.isArray,
    results: (results, { number, faces }) =>
      results?.length >= number &&
      results.every(({ result, active }) => result >= 1 && result <= faces && typeof active === "boolean"),
  },
  OperatorTerm: { operator: (operator) => ["+", "-", "*", "/"].includes(operator) },
  NumericTerm: { number: Number.isFinite },
};
const EVALUATED = { options: isPlainObject, evaluated: (evaluated) => evaluated === true };
const ROLL_SHAPE = {
  formula: (formula) => typeof formula === "string",
  total: Number.isFinite,
  dice: Array.isArray,
  terms: (terms) => Array.isArray(terms) && terms.length > 0,
};

function check(data, shape) {
  if (!shape) throw new Error(`Unable to recreate ${data.class} instance from provided data`);
  for (const [key, isValid] of Object.entries({ ...EVALUATED, ...shape })) {
    if (!isValid(data[key], data)) {
      throw new Error(`A serialised ${data.class} cannot have ${key}: ${JSON.stringify(data[key])}`);
    }
  }
}

const FROM_DATA = Symbol("fromData");

export class Roll {
  #data;

  constructor(key, data) {
    if (key !== FROM_DATA) throw unknown("new Roll(formula): it has only Roll.fromData");
    this.#data = deepClone(data);
    this.formula = data.formula;
    this.total = data.total;
    this.options = deepClone(data.options);
    this.terms = deepClone(data.terms);
    this.dice = this.terms.filter((term) => term.class === "Die");
  }

  /** As in Foundry, the total is taken on trust. */
  static fromData(data) {
    check(data, data.class === "Roll" ? ROLL_SHAPE : undefined);
    for (const term of data.terms) check(term, TERM_SHAPES[term.class]);
    return new Roll(FROM_DATA, data);
  }

  static fromJSON(json) {
    return Roll.fromData(JSON.parse(json));
  }

  toJSON() {
    return deepClone(this.#data);
  }
}
guardInstances(Roll);

const CHANNEL = "module.dice-so-nice";

window.diceShown = [];

function show(roll, userId, via) {
  const dice = roll.dice.map(({ faces, results }) => ({
    faces,
    results: results.map((each) => each.result),
  }));
  window.diceShown.push({
    formula: roll.formula,
    total: roll.total,
    dice,
    user: game.users.get(userId).name,
    via,
  });
}

export function fakeDice3d() {
  game.socket.on(CHANNEL, ({ roll, userId, users }) => {
    if (!users?.length || users.includes(game.user.id)) show(Roll.fromData(roll), userId, "socket");
  });
  Hooks.on("createChatMessage", (message) => {
    if (!message.isContentVisible || !message.rolls[0]?.dice.length) return;
    for (const roll of message.rolls) show(roll, message.author.id, "message");
  });
  return guard("game.dice3d", {
    showForRoll(roll, user = game.user, synchronize = false, whisper = null, blind = false) {
      if (!(roll instanceof Roll)) throw new TypeError("showForRoll needs a Roll");
      const users = whisper?.map((each) => each.id ?? each);
      if (synchronize) game.socket.emit(CHANNEL, { roll, userId: user.id, users });
      if (!blind) show(roll, user.id, "call");
      return host.data.dice3d === "hangs" ? new Promise(() => {}) : Promise.resolve(!blind);
    },
  });
}
