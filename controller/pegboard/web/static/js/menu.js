// The board's menu in words.

import { el } from "./dom.js";
import { levelName } from "./level.js";
import { codePicture } from "./pegs.js";
import { nameOf } from "./players.js";
import { percent, say } from "./words.js";

/** What the open menu has on show, beside the pegs that stand for it on a hand-wired board. */
export function menuLine({ menu_item: item, menu_value: value, menu_pegs: pegs }, names) {
  const words = say(`menu.${item}`) + (value ? `: ${valueInWords(item, value, names)}` : "");
  return el("span.palette", pegs && codePicture(pegs), el("b", words));
}

export function valueInWords(item, value, names) {
  switch (item) {
    case "level":
      return levelName(value);
    case "mode":
      return say(`mode.${value}`);
    case "brightness":
      return percent(value / 100);
    case "number":
    case "puzzle":
      return value;
    case "player":
    case "opponent":
      return nameOf(value === "guest" ? null : value, names[value]);
    default:
      return /^\d+$/.test(value)
        ? say("led.value.rounds", { count: Number(value) })
        : say(`value.${value}`);
  }
}
