// What this build's buttons do, from the table that the game itself uses.

import { el } from "./dom.js";
import { translate } from "./words.js";

/** `controls` is the reply of `api/controls`. */
export function gestureList({ groups, notes }) {
  const group = ({ title, gestures }) => [el("h3", translate(title)), gestureLines(gestures)];
  return el("div.gestures", groups.map(group), el("p", notes.map(translate).join(" ")));
}

export function gestureLines(gestures) {
  const line = ({ gesture, effect }) =>
    el("div", el("dt", translate(gesture)), el("dd", translate(effect)));
  return el("dl.terms", gestures.map(line));
}
