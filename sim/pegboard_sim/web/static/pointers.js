// Fingers and mice, on the buttons and on the true-colour board.
//
// A mouse presses at once. A finger may be about to scroll, so it presses only when it lifts, or
// when it has stayed still for a moment. The press keeps the finger's own times all the same.

import { Drags } from "./drag.js";
import { focusDevice } from "./keyboard.js";
import { callAt } from "./timer.js";

const STILL_MS = 250;
const SWIPE_PIXELS = 12;
// Their presses cannot be taken back, so they wait until the finger lifts or has made a hold.
const IRREVERSIBLE = ["ok", "hint"];
const TARGETS = "[data-control], [data-presses], [data-row], [data-place], [data-item]";

/** `data-control` and `data-presses` name a button, and the other marks a shortcut. */
export function listenToPointers(buttons, canDrag) {
  const undecided = new Map();
  const drags = new Drags(buttons, canDrag);

  function press(event, control, at) {
    buttons.press(event.pointerId, control, at);
    drags.begin(event, control);
  }

  function takeShortcut({ row, hole, place, item }) {
    if (item) buttons.goToItem(item);
    else if (place) buttons.place(Number(place));
    else buttons.copy(Number(row), hole && Number(hole));
  }

  function begin(event) {
    const target = event.button === 0 && event.target.closest(TARGETS);
    if (!target) return;
    const { pointerId: id, timeStamp: at } = event;
    const { presses, control = presses } = target.dataset;
    const act = () => (control ? press(event, control, at) : takeShortcut(target.dataset));
    focusDevice();
    if (control && event.pointerType === "mouse") return act();
    const waitMs = IRREVERSIBLE.includes(control) ? buttons.holdMs(control) : STILL_MS;
    const cancel = control && callAt(at + waitMs, () => settle(id)?.act());
    undecided.set(id, { target, act, cancel, x: event.screenX, y: event.screenY });
    target.classList.add("touched");
  }

  /** Ends a pointer's wait, and gives what it was waiting to do. */
  function settle(id) {
    const waiting = undecided.get(id);
    undecided.delete(id);
    waiting?.cancel?.();
    waiting?.target.classList.remove("touched");
    return waiting;
  }

  function move(event) {
    const { pointerId: id, screenX, screenY } = event;
    drags.move(event);
    const from = undecided.get(id);
    if (from && Math.hypot(screenX - from.x, screenY - from.y) > SWIPE_PIXELS) settle(id);
  }

  function end(event) {
    const { type, pointerId: id, timeStamp: at } = event;
    const waiting = settle(id);
    if (type === "pointerup") waiting?.act();
    drags.end(event);
    buttons.release(id, at);
  }

  // On the window, since the board is drawn afresh under a finger that is still down.
  addEventListener("pointerdown", begin);
  addEventListener("pointermove", move);
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
  addEventListener("blur", () => [...undecided.keys()].forEach(settle));
  for (const type of ["mousedown", "contextmenu"]) {
    addEventListener(type, (event) => event.target.closest(TARGETS) && event.preventDefault());
  }
}
