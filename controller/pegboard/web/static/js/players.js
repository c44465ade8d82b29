// Players. Each is a colour, by its English name, and the guest is null.

import { el } from "./dom.js";
import { icon } from "./icons.js";
import { colourPeg } from "./pegs.js";
import { say } from "./words.js";

export const PLAYERS = "red yellow blue orange purple green brown black grey pink".split(" ");

/** From 1 to 10. */
export function colourOf(player) {
  return PLAYERS.indexOf(player) + 1;
}

/** A player who was given no name goes by their colour, in the page's language. */
export function nameOf(player, name) {
  return name ?? say(`player.${player ?? "guest"}`);
}

export function playerChip(player, name, text = nameOf(player, name)) {
  const token = player ? colourPeg(colourOf(player)) : icon("guest");
  return el("span.player", el("span.token", { "aria-hidden": true }, token), el("span", text));
}

/** The name that a list from `api/players` holds for a player, if any. */
export function nameIn(players, player) {
  return players.find((found) => found.player === player)?.name;
}

/** Whose game it is. The guest is named only on a board that has other players. */
export function chipIn(players, player) {
  const isNamed = player || players.some((found) => found.player);
  return isNamed && playerChip(player, nameIn(players, player));
}

/** Whether anyone but the guest has played. Until then, no page speaks of players. */
export function arePlayersInUse(players) {
  return players.some((found) => found.player && (found.played || found.puzzles_solved));
}

/** Each player's value for `?player=`, with its text. */
export function playerOptions(players) {
  const each = players.map(({ player, name }) => [player ?? "guest", nameOf(player, name)]);
  return [["", say("player.everyone")], ...each];
}
