// The game in words: what is happening, and what has just happened.

import { rowInWords } from "./board.js";
import { COVERED, codeInWords } from "./pegs.js";
import { listed, say, translate } from "./words.js";

export function playerName(match, index) {
  return translate(match.players[index].label);
}

/** The index of the player whose turn it is, or null between rounds. */
export function whoseTurn({ phase, match }) {
  return { setting: match.codemaker, guessing: 1 - match.codemaker }[phase] ?? null;
}

export function headline(status) {
  return translate(status.headline);
}

/** Names the rows whose keys do not fit the code that was shown, if there are any. */
export function wrongMarks({ wrong_rows: rows }) {
  return rows.length ? say("story.wrong_rows", { count: rows.length, rows: listed(rows) }) : null;
}

/** Names the rows that the coach or a puzzle points at, if there are any. */
export function markedRows({ marked_rows: rows }) {
  return rows.length ? say("live.look_at", { count: rows.length, rows: listed(rows) }) : null;
}

/** Why the latest press did nothing, where the board itself gives no other sign of it. */
export function refusal({ mode, notice }) {
  return notice && ["reverse", "puzzle"].includes(mode) ? say(`notice.${notice}`) : null;
}

/** Returns a function that is given each status, and announces what is new in it. */
export function narrator(announce) {
  let before = null;
  return (status) => {
    if (before) news(before, status).forEach(announce);
    before = status;
  };
}

function news(before, now) {
  const rows = now.rows.map((row, index) => rowInWords(index + 1, row)).slice(before.rows.length);
  const changed = (tell) => tell(now) !== tell(before) && tell(now);
  const lines = [headline, revealedCode, wrongMarks, markedRows, refusal].map(changed);
  return [...rows, ...lines.filter(Boolean)];
}

function revealedCode({ secret }) {
  return secret && !secret.includes(COVERED) && say("board.code_is", { pegs: codeInWords(secret) });
}

/** Says who has a game waiting, and of what kind. */
export function parkedNote({ labels, mode }) {
  return say("live.parked", { names: labels.map(translate).join(", "), mode: say(`mode.${mode}`) });
}
