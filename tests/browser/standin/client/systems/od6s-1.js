/** OpenD6 Space 1, which stores whatever it is given, numbers as text among it. */
import { openD6 } from "./common-opend6.js";

export default { ...openD6(""), id: "od6s", version: "1.2.0", templateOnly: true };
