// The two figures that say how a game stands.

import { el } from "./dom.js";
import { codeCount, shareLeft } from "./level.js";
import { meter, tile } from "./parts.js";
import { number, say } from "./words.js";

export function progressTiles(status) {
  const { level, rows } = status;
  const left = level.rows - rows.length;
  return [
    tile(say("live.rows_left"), outOf(number(left), level.rows), meter(left / level.rows)),
    hasCount(status) && remainingTile(status),
  ];
}

/** Wrong keys leave no count, or a false one. */
function hasCount({ is_veiled, remaining, wrong_rows, outcome, phase }) {
  const isStopped = outcome || phase === "revealing";
  return !is_veiled && !wrong_rows.length && !(isStopped && remaining === null);
}

function remainingTile({ level, remaining }) {
  const isCounted = remaining !== null;
  return tile(
    say("live.remaining"),
    outOf(isCounted ? number(remaining) : "…", codeCount(level)),
    meter(isCounted ? shareLeft(remaining, level) : 0),
  );
}

function outOf(part, total) {
  return [el("span", part), " ", el("small", say("page.of", { total }))];
}
