// Covers today's daily games, in play or ended, until the viewer asks, so as not to spoil the code.
//
// This is manners, not secrecy: the API has it all. Asking lasts until another daily starts.

import { el } from "./dom.js";
import { COVERED } from "./pegs.js";
import { say } from "./words.js";

const shown = new Set();
let watched = null;

/** `game` is a status, or a game from the history. */
export function isVeiled(game) {
  return game.today && !shown.has(keyOf(game));
}

/**
 * The game as it may be shown. The keys stay, as they tell nothing without the pegs. Which rows
 * were hinted does not, since anyone can ask for the same hint.
 */
export function veiled(game) {
  if (!isVeiled(game)) return game;
  const cover = COVERED.repeat(game.level.pegs ?? game.secret.length);
  return {
    ...game,
    secret: game.secret && cover,
    rows: game.rows.map((row) => ({ ...row, guess: cover })),
    draft: cover,
    slot: null,
    kept: [],
    hinted_rows: [],
    marked_rows: [],
    remaining: null,
    is_veiled: true,
  };
}

/** Is given each status. Covers everything again once another daily starts, and says if it did. */
export function coverIfAnotherStarts(status) {
  const isAnother = status.today && watched !== null && !continues(watched, status);
  const mustCover = isAnother && shown.size > 0;
  watched = status;
  if (mustCover) shown.clear();
  return mustCover;
}

/** The note and the button that go with a veiled game. */
export function veilNote(game, redraw) {
  const onclick = () => {
    shown.add(keyOf(game));
    redraw();
    document.querySelector("h1").focus({ preventScroll: true });
  };
  const button = el("button.action", { type: "button", onclick }, say("daily.show"));
  return isVeiled(game) && el("p.veil", button, el("span.quiet", say("daily.veiled")));
}

/** A page that was out of sight may have missed the start, so the rows are compared too. */
function continues(before, now) {
  const hasSameRows = before.rows.every(({ guess }, index) => guess === now.rows[index]?.guess);
  return keyOf(before) === keyOf(now) && hasSameRows && Boolean(now.outcome || !before.outcome);
}

function keyOf({ date, level, player, origin }) {
  return JSON.stringify([date, level.id ?? level, player, origin]);
}
