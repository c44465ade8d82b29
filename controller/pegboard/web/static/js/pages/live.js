// The game as it stands: what is happening, the board, and beside them whatever this game has.

import { boardView, isPerHole } from "../board.js";
import { el, fill, onChange, setText } from "../dom.js";
import { legendCard } from "../legend.js";
import { levelName, levelSize, repeatRule } from "../level.js";
import { matchCard } from "../match.js";
import { menuLine } from "../menu.js";
import { badge, card, questionLine, stars } from "../parts.js";
import { palette } from "../pegs.js";
import { nameIn, playerChip } from "../players.js";
import { progressTiles } from "../progress.js";
import { rankingCard } from "../ranking.js";
import { get } from "../requests.js";
import { headline, markedRows, parkedNote, playerName, refusal, wrongMarks } from "../story.js";
import { isVeiled, veiled, veilNote } from "../veil.js";
import { day, say, translate } from "../words.js";
import { withQuery } from "./archive.js";

export function livePage() {
  const board = boardView();
  const title = el("h1", { tabindex: -1 }, say("link.connecting"));
  const [setting, notes, veil] = [el("p.setting"), el("p.notes"), el("div")];
  const [figures, match, ranking, legend] = [el("div"), el("div"), el("div"), el("div")];
  let latest = null;
  let givingKeys = [];
  let players = [];

  // Redrawing a link or a button would take the focus from it.
  const showNotes = steady(notes, () => noteBadges(veiled(latest), givingKeys, players));
  const showVeil = steady(veil, () => veilNote(latest, () => show(latest)));
  const showLegend = onChange((...look) => fill(legend, legendCard(...look)));
  const showRanking = rankingView(ranking);
  const learnControls = whenNeeded("api/controls", (found) => (givingKeys = found.giving_keys));
  const learnNames = whenNeeded("api/players", (found) => (players = found.players));

  /** Returns a function that asks afresh whenever its argument changes to one that is true. */
  function whenNeeded(path, keep) {
    return onChange(async (need) => {
      const found = need && (await get(path).catch(() => null));
      if (!found) return;
      keep(found);
      showNotes();
    });
  }

  function show(status) {
    latest = status;
    setText(title, headline(status));
    fill(setting, settingLine(status));
    fill(figures, status.mode === "puzzle" ? puzzleCard(status.level) : progress(veiled(status)));
    fill(match, status.match && matchCard(status));
    showNotes();
    showVeil(isVeiled(status) && [status.date, status.level.id, status.player, status.origin]);
    showLegend(status.theme, status.key_style, status.level.colours);
    showRanking(status.date, status.level.id, status.history_revision);
    learnControls(status.phase === "marking" && status.scheme);
    learnNames(Boolean(status.menu_pegs));
    board.show(veiled(status));
  }

  const news = el("div.news", setting, title, notes, veil);
  const details = el("div.details", figures, match, ranking, legend);
  return { node: el("div.live.perishable", news, board.node, details), show };
}

/** Returns a function that fills the node afresh, if the markup or its own argument has changed. */
function steady(node, draw) {
  const replace = onChange(() => fill(node, draw()));
  return (key) => replace(key, el("div", draw()).innerHTML);
}

function settingLine({ level, mode, puzzle, date, player, player_name: name, match }) {
  const title = puzzle
    ? say("puzzle.title", { number: puzzle })
    : `${levelName(level.id)} · ${say(`mode.${mode}`)}`;
  return [
    player && !match && playerChip(player, name),
    el("b", title),
    !puzzle && el("span", date ? day(date) : levelSize(level)),
  ];
}

function noteBadges(status, givingKeys, players) {
  const note = (tone, iconName, text) => text && badge(tone, iconName, text);
  const mustMark = status.phase === "marking" && status.draft && !status.notice && !status.menu;
  const { match } = status;
  const isRewarded = status.stars || status.records.length > 0;
  return [
    isRewarded && match && el("b.owner", playerName(match, 1 - match.codemaker)),
    status.stars && stars(status.stars),
    status.records.map((record) => note("warm", "star", say(`reward.${record}`))),
    status.number && note("plain", "hash", say("replay.number", { number: `${status.number}` })),
    status.origin === "repeated_daily" && note("warm", "warning", say("daily.no_credit")),
    note("bad", "bad", wrongMarks(status)),
    note("bad", "warning", refusal(status)),
    note("warm", "next", markedRows(status)),
    mustMark && note("plain", "next", givingKeys.map(translate).join(" ")),
    status.question && el("b", questionLine(status.question)),
    status.coach && !status.outcome && note("plain", "hint", say("live.coach")),
    status.parked.map((game) => note("plain", "guest", parkedNote(game))),
    status.menu && note("plain", "dash", say("live.menu")),
    status.menu_pegs &&
      menuLine(status, { [status.menu_value]: nameIn(players, status.menu_value) }),
    status.asleep && note("plain", "dash", say("live.asleep")),
    !status.health.ok && el("a", { href: "#health" }, note("bad", "warning", say("health.unwell"))),
  ].map((drawn) => drawn || null);
}

function progress(status) {
  const how = isPerHole(status) && el("p.quiet", say("live.per_hole"));
  return el("div.stack", el("div.tiles", progressTiles(status)), how);
}

function puzzleCard(level) {
  return card(say("live.in_use"), palette(level.colours), el("p", repeatRule(level)));
}

/** Returns a function that shows the ranking for a date and a level, once anyone is in it. */
function rankingView(node) {
  let latestCall = 0;
  return onChange(async (date, level) => {
    const call = ++latestCall;
    const answer = date && (await get(withQuery("api/daily", { date })).catch(() => null));
    const found = answer?.levels.find((ranked) => ranked.level === level);
    if (call === latestCall) fill(node, found && rankingCard(found, say("daily.ranking")));
  });
}
