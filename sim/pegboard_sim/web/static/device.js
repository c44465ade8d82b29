// The board as it stands on the table: its buttons, and above them its LEDs.

import { el, range, svg } from "../../static/js/dom.js";
import { say } from "../../static/js/words.js";
import { padView } from "./pad.js";

const BODIES = { "sense-hat": "hat", wled: "matrix" };

/** What the LEDs are mounted in. builds.css draws each, save the kit's `case`. */
export function bodyOf({ layout, leds_driver, buttons_driver, scheme }) {
  if (layout === "holes") return "wood";
  const isKit = scheme === "full" && buttons_driver !== "evdev";
  return BODIES[leds_driver] ?? (isKit ? "case" : "bare");
}

/** `panel` is the LEDs' node, or false where they are shown elsewhere. */
export function deviceView(build, buttons, panel) {
  const pad = padView(build, buttons);
  const device = el(
    "section.device.housing",
    { tabindex: -1, "aria-label": say("sim.board"), "data-body": bodyOf(build) },
    panel && [el("div.mount", panel), leads(build)],
    pad.node,
  );
  return { node: el("div.case", device), show: pad.show };
}

/** The LEDs in their housing, apart from the buttons. */
export function ledsAlone(build, panel) {
  const housing = el("div.housing", { "data-body": bodyOf(build) }, el("div.mount", panel));
  return el("div.panel-place", el("div.case", housing));
}

/** A line from each column of pegs to its slot button, which needs more room than an LED. */
function leads(build) {
  const slots = build.buttons.filter((control) => control.startsWith("slot")).length;
  if (!slots || build.layout === "large" || build.buttons_driver === "evdev") return null;
  // With `cycle`, OK shares the slots' row.
  const across = slots + (build.scheme === "cycle" ? 1 : 0);
  const lead = (hole) => {
    const [from, to] = [build.width, across].map((count) => ((hole + 0.5) / count) * 100);
    return svg("path", { d: `M${from} 0C${from} 7 ${to} 3 ${to} 10` });
  };
  const shape = { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": true };
  return svg("svg.leads", shape, range(0, slots - 1).map(lead));
}
