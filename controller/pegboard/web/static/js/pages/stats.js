// Statistics, for everyone or for one player. Every figure is the board's own.

import { el, fill, onChange } from "../dom.js";
import { histogram } from "../histogram.js";
import { levelName, levelSize } from "../level.js";
import {
  card,
  choice,
  dropdown,
  emptyState,
  failure,
  heading,
  meter,
  table,
  tile,
} from "../parts.js";
import { arePlayersInUse, nameIn, nameOf, playerChip, playerOptions } from "../players.js";
import { get } from "../requests.js";
import { trendCard } from "../trend.js";
import { listed, number, percent, say } from "../words.js";
import { keptFresh, withQuery } from "./archive.js";

const KINDS = ["unaided", "hinted", "reverse"];
const COUNTS = ["played", "won"];
const STREAKS = ["streak", "best_streak"];

export function statsPage(_, query) {
  let [player, kind, levels] = [query.get("player") ?? "", KINDS[0], []];
  // Those whose streaks are compared, and so named.
  let rivals = [];
  const [picker, overview, charts] = [el("div"), el("div.stack"), el("div")];
  const options = KINDS.map((name) => [name, say(`stats.${name}`)]);
  const kinds = choice("kind", say("stats.kind"), options, kind, chooseKind);
  const byLevel = el("div.heading.minor", { hidden: "" }, el("h2", say("stats.by_level")), kinds);
  const showPicker = onChange((offered) =>
    fill(picker, offered && dropdown("player", say("player.label"), offered, player, choosePlayer)),
  );

  function chooseKind(chosen) {
    kind = chosen;
    fill(charts, levelCards(levels, kind, rivals));
  }

  function choosePlayer(chosen) {
    player = chosen;
    history.replaceState(null, "", withQuery("#stats", { player }));
    fresh.refresh();
  }

  function draw([stats, { players }]) {
    const hasPlayers = arePlayersInUse(players);
    const compared = players.filter((found) => !player || player === (found.player ?? "guest"));
    const cards = [trendCard(stats.progress), hasPlayers && playersCard(compared)].filter(Boolean);
    showPicker((hasPlayers || Boolean(player)) && playerOptions(players));
    rivals = hasPlayers && !player ? players : [];
    const overall = totals(withLeaders(stats.overall, rivals, rivals));
    fill(overview, overall, cards.length > 0 && el("div.wide-charts", cards));
    ({ levels } = stats);
    byLevel.hidden = !levels.length;
    chooseKind(kind);
  }

  function drawFailure(error) {
    byLevel.hidden = true;
    fill(overview);
    fill(charts, failure(error));
  }

  const load = () => Promise.all([get(withQuery("api/stats", { player })), get("api/players")]);
  const fresh = keptFresh(load, draw, drawFailure);
  const head = heading(say("nav.stats"), say("stats.lead"), picker);
  return { node: el("div.page", head, el("div.stack", overview, byLevel, charts)), ...fresh };
}

/** The board's streaks run through everyone's games, so the best player's stand in for them. */
function withLeaders(figures, streaks, rivals) {
  if (!rivals.length) return figures;
  const led = { ...figures, leaders: {} };
  for (const key of STREAKS) {
    led[key] = Math.max(0, ...streaks.map((own) => own[key]));
    const best = streaks.filter((own) => own[key] > 0 && own[key] === led[key]);
    led.leaders[key] = listed(best.map(({ player }) => nameOf(player, nameIn(rivals, player))));
  }
  return led;
}

function leader({ leaders }, key, tag) {
  return leaders?.[key] ? el(`${tag}.quiet.leader`, leaders[key]) : null;
}

function totals(overall) {
  const share = (key) => key === "won" && [" ", el("small", percent(overall.won / overall.played))];
  const total = (key) =>
    tile(say(`stats.${key}`), [number(overall[key]), share(key)], leader(overall, key, "p"));
  return overall.played > 0 && el("div.tiles.four.overall", [...COUNTS, ...STREAKS].map(total));
}

/** The puzzles' columns appear once someone has solved one. */
function playersCard(players) {
  const columns = { played: "stats.played", won: "stats.won", best_streak: "stats.best_streak" };
  if (players.some((found) => found.puzzles_solved)) {
    Object.assign(columns, { puzzles_solved: "puzzle.solved", stars: "puzzle.stars" });
  }
  const heads = ["player.label", ...Object.values(columns)].map((key) => say(key));
  const line = (found) => [
    playerChip(found.player, found.name),
    ...Object.keys(columns).map((key) => number(found[key])),
  ];
  return card(say("player.all"), el("div.folds", table(heads, players.map(line))));
}

/** A game with help ends a streak, so such games have none. */
function levelCards(levels, kind, rivals) {
  const figuresOf = (level) =>
    kind === "unaided" ? withLeaders(level, level.streaks, rivals) : { ...level, ...level[kind] };
  const keys = kind === "hinted" ? COUNTS : [...COUNTS, ...STREAKS];
  const played = levels.map(figuresOf).filter((level) => level.played);
  const cards = played.map((level) => levelCard(level, keys));
  return cards.length ? el("div.charts", cards) : emptyState(say("stats.none"));
}

function levelCard(level, keys) {
  const bar = (key) =>
    el(
      "div",
      el("dt", say(`stats.${key}`)),
      el("dd", meter(level[key] / level.played), el("b", number(level[key]))),
      leader(level, key, "dd"),
    );
  return card(
    levelName(level.level),
    el("p.quiet", levelSize(level.definition)),
    el("dl.bars", keys.map(bar)),
    level.won > 0 && rowsNeeded(level),
  );
}

function rowsNeeded({ rows_needed: games, mean_rows: mean, par, definition }) {
  const marks = Object.entries({ mean, par }).filter(([, rows]) => rows !== null);
  const bars = Object.entries(games).map(
    ([rows, count]) =>
      `${say("count.rows", { count: Number(rows) })}: ${say("count.games", { count })}`,
  );
  const key = ([kind, rows]) => el(`li.${kind}`, say(`stats.${kind}`), " ", el("b", number(rows)));
  return [
    el("h3.label", say("stats.rows_needed")),
    histogram(games, marks, definition.rows, [say("stats.rows_needed"), ...bars].join(". ")),
    el("ul.chart-key", marks.map(key)),
  ];
}
