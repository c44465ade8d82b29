// A level, in words.

import { range, sum } from "./dom.js";
import { say, words } from "./words.js";

/** The owner's own levels go by their ids. */
export function levelName(id) {
  if (isPuzzle({ id })) return say("mode.puzzle");
  return new Map(Object.entries(words.levels)).get(id) ?? id;
}

export function isPuzzle(level) {
  return level.id === "puzzle";
}

/** A puzzle uses up no rows. */
export function levelSize(level) {
  const keys = isPuzzle(level) ? ["pegs", "colours"] : ["pegs", "colours", "rows"];
  return keys.map((key) => say(`count.${key}`, { count: level[key] })).join(" · ");
}

export function repeatRule({ max_repeats: count, pegs }) {
  if (count >= pegs) return say("rules.repeats_any");
  return count === 1 ? say("rules.repeats_none") : say("rules.repeats_some", { count });
}

export function codeCount(level) {
  const symbols = level.colours + (level.empty_holes === "colour" ? 1 : 0);
  return fillings(level.pegs, symbols, level.max_repeats);
}

/** How far a count has come down from the level's whole, on the scale of information. */
export function shareLeft(codes, level) {
  return codes > 1 ? Math.log(codes) / Math.log(codeCount(level)) : 0;
}

function fillings(holes, symbols, repeats) {
  if (symbols === 1 || holes === 0) return holes <= repeats ? 1 : 0;
  const ways = (used) => choose(holes, used) * fillings(holes - used, symbols - 1, repeats);
  return sum(range(0, Math.min(holes, repeats)).map(ways));
}

function choose(from, taken) {
  return taken === 0 ? 1 : (choose(from - 1, taken - 1) * from) / taken;
}
