// The encoder. It turns by a drag round its rim, by the wheel, or by the arrows at its sides.

import { el } from "../../static/js/dom.js";
import { say } from "../../static/js/words.js";

const DEGREES_A_CLICK = 30;

/** `push` is the button in its middle, if it has one. */
export function knob(buttons, push) {
  const dial = el("span.dial", { onpointerdown: grip, onpointermove: twist });
  let position = 0;
  let grippedAt = 0;

  function turn(clicks) {
    position += clicks;
    dial.style.rotate = `${position * DEGREES_A_CLICK}deg`;
    buttons.turn(clicks);
  }

  function angleOf({ clientX, clientY }) {
    const { left, top, width, height } = dial.getBoundingClientRect();
    return (Math.atan2(clientY - top - height / 2, clientX - left - width / 2) * 180) / Math.PI;
  }

  function grip(event) {
    dial.setPointerCapture(event.pointerId);
    grippedAt = angleOf(event);
  }

  function twist(event) {
    if (!dial.hasPointerCapture(event.pointerId)) return;
    const sweep = angleOf(event) - grippedAt;
    const clicks = Math.trunc((sweep - 360 * Math.round(sweep / 360)) / DEGREES_A_CLICK);
    grippedAt += clicks * DEGREES_A_CLICK;
    if (clicks) turn(clicks);
  }

  function roll(event) {
    event.preventDefault();
    if (event.deltaY) turn(Math.sign(event.deltaY));
  }

  function side(clicks, key, face) {
    const attributes = { type: "button", "aria-label": say(key), onclick: () => turn(clicks) };
    return el("button.turn", attributes, face);
  }

  return el(
    "div.knob",
    { onmousedown: (event) => event.preventDefault() },
    side(-1, "sim.turn_left", "↺"),
    el("div.shaft", { onwheel: roll }, dial, push),
    side(1, "sim.turn_right", "↻"),
  );
}
