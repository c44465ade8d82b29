// One line on what to do next, or on why the latest press did nothing. The simulator chooses it.

import { el, fill, onChange } from "../../static/js/dom.js";
import { translate } from "../../static/js/words.js";
import { keyCaps, keysOf } from "./keyboard.js";

export function adviceView() {
  const node = el("p.advice", { role: "status" });

  const draw = onChange((advice, prompt, isOff) => {
    fill(node, advice ? inWords(advice) : prompt);
    node.classList.toggle("refusal", Boolean(advice?.is_refusal));
    node.classList.toggle("off", isOff);
  });

  return { node, show: (view) => draw(view.advice, view.prompt, view.powered_off) };
}

function inWords({ sentences, tips }) {
  const parts = [sentences.map(translate).join(" "), ...tips.map(tip)].filter(Boolean);
  return el("span", parts.flatMap((part) => [" ", part]).slice(1));
}

function tip(gesture) {
  const keys = el("span.shortcut", keyCaps(keysOf(gesture)));
  return el(
    "span.tip",
    el("b", translate(gesture.gesture)),
    keys,
    `: ${translate(gesture.effect)}`,
  );
}
