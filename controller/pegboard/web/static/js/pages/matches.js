// Matches, finished or not, each with its score, and every round's points and link.

import { el } from "../dom.js";
import { levelName } from "../level.js";
import { seatColours, seatToken } from "../match.js";
import { get } from "../requests.js";
import { playerName } from "../story.js";
import { moment, say } from "../words.js";
import { withQuery } from "./archive.js";
import { listing } from "./listing.js";

export function matchesView() {
  const texts = { none: "history.no_matches", older: "history.older_matches" };
  return listing({ kind: "matches", filter: { unfinished: true }, entry: matchSummary, texts });
}

/** The match that a duel's round belongs to, or null if it cannot be had. */
export async function matchOf(game) {
  const query = { unfinished: true, limit: 1, before: game.match + 1 };
  const answer = game.match && (await get(withQuery("api/matches", query)).catch(() => null));
  return answer?.matches.find(({ id }) => id === game.match) ?? null;
}

/** The round that has this game's id: its `number`, its `codemaker`'s name, and their `points`. */
export function roundIn(match, id) {
  // The earliest rounds may be missing from `games`, so it is counted from the end.
  const index = match.scores.length - match.games.length + match.games.indexOf(id);
  const codemaker = playerName(match, index % 2);
  return { number: index + 1, codemaker, points: match.scores[index] };
}

/** `current` is the id of the round that is under review, if any. */
export function matchSummary(match, current) {
  const seat = ({ points }, index) =>
    el(
      `li.player${index}`,
      { is: { winner: match.winner === index } },
      seatToken(index),
      el("b.who", playerName(match, index)),
      el("span.figure", points),
    );
  const round = (id) => {
    const { number, codemaker, points } = roundIn(match, id);
    const link = { href: `#history/${id}`, "aria-current": id === current && "page" };
    const earned = say("history.earned", { count: points, name: codemaker });
    return el("li", el("a", link, say("history.round", { number })), el("span", earned));
  };
  return el(
    "div.card",
    seatColours(match),
    el("h2", verdict(match)),
    el("p.quiet", `${levelName(match.level)} · ${moment(match.ended_at)}`),
    el("ul.players", match.players.map(seat)),
    el("ol.rounds", match.games.map(round)),
  );
}

function verdict(match) {
  if (!match.finished) return say("history.unfinished");
  if (match.winner === null) return say("story.draw");
  return say("story.winner", { name: playerName(match, match.winner) });
}
