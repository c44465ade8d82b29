// Presses the board's buttons for fingers, mice and keys. None is left down.
//
// Only the page knows how long a finger stayed, so it tells the simulator of each hold. A press
// whose release is late in arriving then stays a tap.

import { Sender } from "./sender.js";
import { callAt } from "./timer.js";

const RETRY_MS = 300;

export class Buttons {
  /** Is told each control as it goes "down", is "held", or goes "up". */
  onMove = () => {};
  #controlOf = new Map();
  #unconfirmed = new Map();
  #sender = new Sender();

  /** `holdMs` gives the time that a control takes to be held. */
  constructor(holdMs) {
    this.holdMs = holdMs;
    addEventListener("blur", () => this.releaseAll());
    addEventListener("pagehide", () => this.#sender.releaseAtOnce());
    document.addEventListener("visibilitychange", () => this.releaseAll());
  }

  /**
   * A `holder` names one finger or key. A button stays down while any holds it.
   * `at` is the event's own time, as a busy page hears of it late.
   */
  press(holder, control, at = performance.now()) {
    if (this.#controlOf.has(holder)) return;
    const wasDown = this.#isDown(control);
    this.#controlOf.set(holder, control);
    if (wasDown) return;
    this.#move("down", control, at, this.#controlOf.size > 1);
    const holdAt = at + this.holdMs(control);
    const cancel = callAt(holdAt, () => this.#decide(control, holdAt));
    this.#unconfirmed.set(control, { holdAt, cancel });
  }

  release(holder, at = performance.now()) {
    const control = this.#controlOf.get(holder);
    if (!this.#controlOf.delete(holder) || this.#isDown(control)) return;
    this.#decide(control, at);
    this.#move("up", control, at, true);
  }

  /** Lets go as if the press had lasted long enough to be a hold. */
  releaseAsHold(holder) {
    const press = this.#unconfirmed.get(this.#controlOf.get(holder));
    this.release(holder, press?.holdAt);
  }

  tap(control) {
    const now = performance.now();
    this.press("tap", control, now);
    this.release("tap", now);
  }

  releaseAll() {
    for (const holder of [...this.#controlOf.keys()]) this.release(holder);
  }

  turn(clicks) {
    this.#sender.inTurn("sim/turn", { clicks });
  }

  /** The simulator picks the hole, since what the page shows may be behind. */
  takeBack() {
    this.#sender.inTurn("sim/backspace");
  }

  /** Copies a played row, or with `hole` one of its pegs. Both count from 1. */
  copy(row, hole) {
    this.#sender.inTurn("sim/copy", { row, hole });
  }

  /** Selects a hole, and with `colour` fills it. Both count from 1. */
  place(hole, colour) {
    this.#sender.inTurn("sim/place", { hole, colour });
  }

  toggleMenu() {
    this.#sender.inTurn("sim/menu", {});
  }

  goToItem(item) {
    this.#sender.inTurn("sim/menu", { item });
  }

  /** Gives the reply's status, or null if there was none. */
  startGame(game) {
    return this.#sender.inTurn("sim/game", game);
  }

  #isDown(control) {
    return [...this.#controlOf.values()].includes(control);
  }

  /** Confirms a hold, if the press has lasted long enough by `at`. */
  #decide(control, at) {
    const press = this.#unconfirmed.get(control);
    this.#unconfirmed.delete(control);
    press?.cancel();
    if (press && at >= press.holdAt) this.#move("held", control, press.holdAt, true);
  }

  async #move(action, control, at, wasHolding) {
    this.onMove(control, action);
    const arrived = await this.#sender.edge(action, control, at, wasHolding);
    if (action === "up" && !arrived) setTimeout(() => this.#releaseAgain(control), RETRY_MS);
  }

  #releaseAgain(control) {
    if (this.#isDown(control)) return;
    this.#move("up", control, performance.now(), this.#controlOf.size > 0);
  }
}
