/** OpenD6 Space 2, with data models. */
import { openD6 } from "./common-opend6.js";

export default { ...openD6("OD6S.NO_DAMAGE"), id: "od6s", version: "2.7.4", styles: "opend6-chat.css" };
