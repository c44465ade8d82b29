// The list of ended games, with its filters and the download.

import { el, fill, onChange } from "../dom.js";
import { icon } from "../icons.js";
import { levelName } from "../level.js";
import { dropdown, outcomeBadge, stars } from "../parts.js";
import { codePicture } from "../pegs.js";
import { arePlayersInUse, chipIn, playerOptions } from "../players.js";
import { get } from "../requests.js";
import { veiled } from "../veil.js";
import { day, language, moment, say, words } from "../words.js";
import { keptFresh, withQuery } from "./archive.js";
import { listing } from "./listing.js";

const FILTERS = ["player", "level", "mode"];

export function gamesView(query) {
  const filter = Object.fromEntries(FILTERS.map((name) => [name, query.get(name) ?? ""]));
  const [filters, body, downloads] = [el("div.filters"), el("div"), el("div")];
  const address = () => withQuery("#history", filter);
  let players = [];
  let list;

  function openList() {
    const none = address() === "#history" ? "history.none" : "stats.none";
    const texts = { none, older: "history.older" };
    const entry = (game) => gameEntry(veiled(game), players);
    list = listing({ kind: "games", filter: { ...filter }, entry, texts });
    fill(body, list.node);
  }

  /** The page stays as it is, so that the list being chosen from keeps the focus. */
  function choose(name, value) {
    filter[name] = value;
    history.replaceState(null, "", address());
    openList();
  }

  const showFilters = onChange((lists) => fill(filters, lists.map(filterList)));
  const filterList = ([name, label, options]) =>
    dropdown(name, label, options, filter[name], (value) => choose(name, value));

  function drawChoices([{ played }, answer]) {
    ({ players } = answer);
    showFilters(offeredFilters(played, players, filter));
    fill(downloads, played.modes.length > 0 && downloadLinks());
    list.redraw();
  }

  const loadChoices = () => Promise.all([get("api/games?limit=1"), get("api/players")]);
  const choices = keptFresh(loadChoices, drawChoices, () => {});
  openList();
  return {
    node: el("div", filters, body, downloads),
    address,
    show: (status) => [list, choices].forEach((each) => each.show(status)),
    refresh: () => [list, choices].forEach((each) => each.refresh()),
    redraw: () => list.redraw(),
  };
}

export function gameTitle({ level, puzzle }) {
  return puzzle ? say("puzzle.title", { number: puzzle }) : levelName(level);
}

export function gameFacts(game) {
  const hints = game.hinted_rows.length;
  const facts = [
    !game.puzzle && say(`mode.${game.mode}`),
    game.date && day(game.date),
    game.origin === "repeated_daily" && say("daily.repeated"),
    !game.puzzle && say("count.rows", { count: game.rows.length }),
    hints ? say("count.hints", { count: hints }) : game.aided && say("history.aided"),
    game.number && say("replay.number", { number: `${game.number}` }),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** A filter is offered once there is something to choose between. */
function offeredFilters({ levels, modes }, players, filter) {
  const options = (all, values, chosen, inWords) => [
    ["", say(all)],
    ...[...new Set([...values, chosen])].filter(Boolean).map((value) => [value, inWords(value)]),
  ];
  const modeName = (mode) => (Object.hasOwn(words.mode, mode) ? say(`mode.${mode}`) : mode);
  const lists = [
    ["player", say("player.label"), playerOptions(players)],
    ["level", say("menu.level"), options("history.all_levels", levels, filter.level, levelName)],
    ["mode", say("menu.mode"), options("history.all_modes", modes, filter.mode, modeName)],
  ];
  const isUseful = {
    player: arePlayersInUse(players),
    level: levels.length > 1,
    mode: modes.length > 1,
  };
  return lists.filter(([name]) => isUseful[name] || filter[name]);
}

function gameEntry(game, players) {
  const who = chipIn(players, game.player);
  const time = el("time.quiet", { datetime: game.ended_at }, moment(game.ended_at));
  return el(
    "a.card",
    { href: `#history/${game.id}` },
    el("span.what", el("b", who, gameTitle(game)), el("span.quiet", gameFacts(game))),
    el("span.secret", game.secret ? codePicture(game.secret) : say("history.untold")),
    el("span.when", el("span.notes", game.stars && stars(game.stars), outcomeBadge(game)), time),
    icon("next"),
  );
}

function downloadLinks() {
  // Spreadsheets expect semicolons in a language whose decimal mark is a comma.
  const separator = (0.5).toLocaleString(language).includes(",") ? ";" : "";
  const link = (query) =>
    el("a", { href: withQuery("api/export", query), download: "" }, query.format.toUpperCase());
  const links = [{ format: "csv", separator }, { format: "json" }].map(link);
  return el("p.links", el("span.quiet", say("history.download")), links);
}
