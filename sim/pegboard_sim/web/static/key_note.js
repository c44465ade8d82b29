// What the keys mean, beside the lights that stand for them on the LEDs.

import { isPerHole } from "../../static/js/board.js";
import { el } from "../../static/js/dom.js";
import { legend } from "../../static/js/pegs.js";
import { say } from "../../static/js/words.js";

export function keyNote({ level, mode, theme, key_style: style }) {
  const { keys, pegs } = legend.themes[theme];
  const entry = (kind, light, meaning) =>
    el(
      "li",
      el(`i.key.${kind}`),
      el(`i.light.${meaning}`, { "--light": light }),
      say(`key_note.${meaning}`),
    );
  if (!isPerHole({ level, mode })) {
    return ["black", "white"].map((kind) => entry(kind, keys[style][kind], kind));
  }
  // There each peg shows its own key, by the way that it shines.
  const ways = { black: "steady", white: "flashing", none: "faint" };
  return Object.entries(ways).map(([kind, way]) => entry(kind, pegs[1], way));
}
