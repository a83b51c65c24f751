// Takes the place of partysocket in the bundle. The simulation decides when it opens and what arrives.
export default class ReconnectingWebSocket {
  #open = false;

  constructor(address) {
    address();
    simulation.socket = this;
    simulation.tell("dial");
  }

  send(bytes) {
    if (this.#open) simulation.tell("frame", { data: Buffer.from(bytes).toString("base64") });
  }

  close() {
    this.#open = false;
    simulation.tell("hang_up");
    this.onclose?.();
  }

  opened() {
    this.#open = true;
    this.onopen();
  }

  received(data) {
    this.onmessage({ data: Buffer.from(data, "base64") });
  }

  broken() {
    this.close();
    simulation.tell("dial");
  }
}
