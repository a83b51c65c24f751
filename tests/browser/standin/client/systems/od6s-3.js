/** OpenD6 Space 3, which has a new id and a new prefix for its strings. */
import { openD6 } from "./common-opend6.js";

export default {
  ...openD6("NONEX_IST_OD6S.NO_DAMAGE"),
  id: "nonex-ist-od6s",
  version: "3.0.0",
  styles: "opend6-chat.css",
};
