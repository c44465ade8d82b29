// Ended matches, each with its score and a link to every round.

import { el } from "../dom.js";
import { levelName } from "../level.js";
import { seatColours, seatToken } from "../match.js";
import { playerName } from "../story.js";
import { moment, say } from "../words.js";
import { listing } from "./listing.js";

export function matchesView() {
  const texts = { none: "history.no_matches", older: "history.older_matches" };
  return listing({ kind: "matches", entry, texts });
}

function entry(match) {
  const seat = ({ points }, index) =>
    el(
      `li.player${index}`,
      { is: { winner: match.winner === index } },
      seatToken(index),
      el("b.who", playerName(match, index)),
      el("span.figure", points),
    );
  const round = (id, index) =>
    el("li", el("a", { href: `#history/${id}` }, say("history.round", { number: index + 1 })));
  return el(
    "div.card",
    seatColours(match),
    el("h2", verdict(match)),
    el("p.quiet", `${levelName(match.level)} · ${moment(match.ended_at)}`),
    el("ul.players", match.players.map(seat)),
    el("ol.chips", match.games.map(round)),
  );
}

function verdict(match) {
  if (match.winner === null) return say("story.draw");
  return say("story.winner", { name: playerName(match, match.winner) });
}
