// "Play this code". The web cannot start a game, so it tells which buttons to press.

import { el } from "../dom.js";
import { gestureLines } from "../gestures.js";
import { levelName } from "../level.js";
import { card } from "../parts.js";
import { codePicture } from "../pegs.js";
import { get } from "../requests.js";
import { say } from "../words.js";
import { withQuery } from "./archive.js";

/** A number's digits are colours, as in a code: 0 is the tenth. */
export function replayCard({ level, number }) {
  const digits = `${number}`;
  const steps = el(
    "ol.steps",
    el("li", say("replay.level", { level: levelName(level) })),
    el("li", say("replay.menu", { item: say("menu.number") })),
    el("li", say("replay.type"), el("p.palette", codePicture(digits))),
  );
  const typing = el("div");
  const subtitle = el("p.quiet", say("replay.number", { number: digits }));
  const node = card(say("replay.title"), subtitle, steps, typing);
  get("api/controls").then(
    ({ typing_number }) => typing.append(gestureLines(typing_number)),
    () => {},
  );
  const link = el("a", { href: withQuery("sim", { level, number }) }, say("replay.simulator"));
  simulatorPlays(level).then((canPlay) => canPlay && node.append(el("p", link)));
  return node;
}

/** A real board has no such route. */
async function simulatorPlays(level) {
  const build = await get("sim/build").catch(() => null);
  return build?.levels.some(({ id }) => id === level);
}
