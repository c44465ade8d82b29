// The build's own buttons, in groups: slots, colours, a cross of arrows, a knob and the commands.

import { el } from "../../static/js/dom.js";
import { icon } from "../../static/js/icons.js";
import { paint } from "../../static/js/pegs.js";
import { say, words } from "../../static/js/words.js";
import { keyFor } from "./keyboard.js";
import { knob } from "./knob.js";

const ARROWS = ["left", "up", "down", "right"];
const COMMANDS = ["back", "power_off", "copy", "hint", "menu"];

export function padView(build, buttons) {
  const caps = new Map(build.buttons.map((control) => [control, button(control, buttons)]));
  const kind = kindOf(build);
  const okIn = { cycle: "slots", knob: "knob", joystick: "cross" }[kind] ?? "commands";
  const named = (prefix) => build.buttons.filter((control) => control.startsWith(prefix));
  const members = (name, controls) =>
    [...controls, okIn === name && "ok"].map((control) => caps.get(control)).filter(Boolean);
  const group = (name, controls) => {
    const found = members(name, controls);
    return found.length > 0 && el(`div.${name}`, found);
  };
  const node = el(
    "div.pad",
    { "data-pad": kind, is: { usb: build.buttons_driver === "evdev" } },
    group("slots", named("slot")),
    group("colours", named("colour")),
    group(build.scheme === "arrows" ? "cross" : "arrows", ARROWS),
    build.encoder && knob(buttons, members("knob", [])),
    group("commands", COMMANDS),
  );
  buttons.onMove = (control, action) => caps.get(control)?.setAttribute("data-state", action);

  function show(view) {
    for (const [control, cap] of caps) cap.classList.toggle("idle", isIdle(control, view));
  }

  return { node, show };
}

/** The scheme, but arrows are a `joystick` if they come with OK alone, or else a `gamepad`. */
function kindOf({ scheme, buttons }) {
  if (scheme !== "arrows") return scheme;
  return buttons.length === ARROWS.length + 1 ? "joystick" : "gamepad";
}

/** Whether the level has no use for a button, outside the menu. It can be pressed all the same. */
function isIdle(control, { status }) {
  const [, kind, number] = control.match(/^(slot|colour)(\d+)$/) ?? [];
  if (!status || !kind || status.menu || status.question) return false;
  return number > (kind === "slot" ? status.level.pegs : status.level.colours);
}

function button(control, buttons) {
  const { kind, name, face, look } = capOf(control);
  const attributes = {
    type: "button",
    title: `${name} (${keyFor(control)})`,
    "aria-label": name,
    "aria-keyshortcuts": keyFor(control),
    "data-control": control,
    // A screen reader's click comes with no pointer and no key.
    onclick: (event) => event.detail === 0 && !event.pointerType && buttons.tap(control),
  };
  return el(`button.${kind}`, { ...attributes, ...look }, face);
}

function capOf(control) {
  const number = Number(control.match(/\d*$/)[0]);
  const key = el("small.shortcut", control === "back" ? "⌫" : keyFor(control));
  if (ARROWS.includes(control)) {
    return { kind: `arrow.${control}`, name: say(`control.${control}`), face: icon("next") };
  }
  if (!number) {
    const name = say(`control.${control}`);
    return { kind: `command.${control}`, name, face: [name, key] };
  }
  if (control.startsWith("slot")) {
    return { kind: "slot", name: say("sim.slot", { number }), face: [number, key] };
  }
  const { names, labels } = words.colours;
  return {
    kind: "cap",
    name: `${keyFor(control)} ${names[number]}`,
    face: [keyFor(control), el("small", labels[number])],
    look: paint(number),
  };
}
