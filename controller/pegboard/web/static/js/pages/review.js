// One ended game, row by row: what each row found out, beside the solver's choice.

import { el, fill } from "../dom.js";
import { icon } from "../icons.js";
import { shareLeft } from "../level.js";
import { badge, emptyState, failure, heading, meter, outcomeBadge, stars, tile } from "../parts.js";
import { codePicture, rowPicture } from "../pegs.js";
import { chipIn } from "../players.js";
import { get } from "../requests.js";
import { playerName } from "../story.js";
import { isVeiled, veiled, veilNote } from "../veil.js";
import { clockTime, moment, number, percent, say } from "../words.js";
import { gameFacts, gameTitle } from "./games.js";
import { matchOf, matchSummary, roundIn } from "./matches.js";
import { replayCard } from "./replay.js";

const WIDEST_LUCK_BITS = 3;
// Below these, a row's skill is poor or middling.
const [POOR, MIDDLING] = [0.5, 0.85];

/** `from` is the address of the list to go back to. */
export function reviewPage(id, from) {
  const body = el("div.stack", emptyState(say("review.working")));
  const back = el("a.back", { href: from }, icon("back"), say("nav.history"));
  let loaded = null;

  async function load() {
    const asked = [get(`api/games/${encodeURIComponent(id)}`), get("api/players")];
    const [game, { players }] = await Promise.all(asked);
    loaded = { game: { ...game, whole_match: await matchOf(game) }, players };
  }

  function redraw() {
    if (!loaded) return;
    const { game, players } = loaded;
    const drawn = isVeiled(game) ? covered(veiled(game), players) : review(game, players);
    fill(body, veilNote(game, redraw), drawn);
  }

  const refresh = () => load().then(redraw, (error) => fill(body, failure(error)));
  const node = el("div.page", back, heading(say("review.title", { id })), body);
  refresh();
  return { node, refresh, redraw };
}

/** The solver's choices and the codes left would tell the code as surely as the rows. */
function covered(game, players) {
  const rows = game.rows.map((_, index) => el("li.card", el("div.move", played(game, index))));
  return [summary(game, players), el("ol.review", rows)];
}

function review(game, players) {
  const isJudged = game.skill !== null;
  const weakest = weakestRow(game);
  const rows = game.rows.map((_, index) => reviewedRow(game, index, index === weakest));
  return [
    el("div.tiles.summary", summary(game, players), isJudged && totals(game)),
    rows.length ? el("ol.review", rows) : emptyState(say("review.no_rows")),
    !game.review && !game.puzzle && el("p.quiet", say("review.failed")),
    isJudged && el("p.quiet", say("review.explained")),
    game.whole_match && matchSummary(game.whole_match, game.id),
    game.number && replayCard(game),
  ];
}

/** The index of the row with the least skill, unless every row was good. */
function weakestRow(game) {
  const skills = (game.review ?? []).map(({ skill }) => skill);
  const least = Math.min(...skills);
  return least < MIDDLING && skills.length > 1 ? skills.indexOf(least) : null;
}

function summary(game, players) {
  return el(
    "div.tile.about",
    people(game, players),
    el("p.label", [gameTitle(game), gameFacts(game)].filter(Boolean).join(" · ")),
    game.secret ? codePicture(game.secret) : el("p", say("history.untold")),
    el(
      "p.quiet.notes",
      game.stars && stars(game.stars),
      outcomeBadge(game),
      [moment(game.ended_at), game.playing_ms && clockTime(game.playing_ms)]
        .filter(Boolean)
        .join(" · "),
    ),
  );
}

/** In reverse the player is the codemaker, and in a duel there are two. */
function people(game, players) {
  const role = (key, who) => el("p", el("span.label", say(`match.${key}`)), " ", el("b", who));
  const { whole_match: match } = game;
  if (!match) {
    const chip = chipIn(players, game.player);
    return chip && (game.mode === "reverse" ? role("maker", chip) : el("b", chip));
  }
  const { number, codemaker, points } = roundIn(match, game.id);
  const next = match.games[match.games.indexOf(game.id) + 1];
  const title = (nth) => say("history.round", { number: nth });
  return [
    el("h2", title(number)),
    role("maker", codemaker),
    role("breaker", playerName(match, number % 2)),
    el("p", say("history.earned", { count: points, name: codemaker })),
    next && el("a.onward", { href: `#history/${next}` }, title(number + 1), icon("next")),
  ].map((drawn) => drawn || null);
}

function totals({ mode, skill, luck }) {
  const whose = mode === "reverse" ? "review.board_" : "review.";
  return [
    tile(say(`${whose}skill`), percent(skill), skillMeter(skill)),
    tile(say(`${whose}luck`), bits(luck), balance(luck)),
  ];
}

function played(game, index) {
  return el("div.played", el("b", index + 1), rowPicture(game.rows[index]));
}

function reviewedRow(game, index, isWeakest) {
  const found = game.review?.[index];
  const notes = el(
    "p.notes",
    isWeakest && badge("bad", "warning", say("review.weakest")),
    index < game.given_rows && badge("plain", "dash", say("puzzle.given")),
    found && verdict(found, game.rows[index].guess, game.definition),
    game.hinted_rows.includes(index + 1) && badge("plain", "hint", say("review.hinted")),
    game.wrong_rows.includes(index + 1) && badge("bad", "bad", say("review.wrong")),
  );
  return el(
    "li.card",
    { is: { weakest: isWeakest } },
    el("div.move", played(game, index), notes),
    found && findings(found, game, index === game.rows.length - 1),
  );
}

/** A guess that no row rules out may still break a rule that only the code must keep. */
function verdict({ possible, ruled_out_by: number }, guess, level) {
  if (possible) return badge("good", "good", say("review.possible"));
  const hasGap = guess.includes(".") && level.empty_holes !== "colour";
  const why = number ? "ruled_out" : hasGap ? "has_gap" : "no_code";
  return badge("plain", "dash", say(`review.${why}`, { number }));
}

function findings({ before, after, best, skill, luck, left }, game, isLast) {
  const narrowing = meter(shareLeft(after, game.definition));
  narrowing.style.setProperty("--was", shareLeft(before, game.definition));
  const isSolved = isLast && game.outcome === "won";
  return el(
    "dl.findings",
    finding("live.remaining", `${number(before)} → ${number(after)}`, narrowing),
    finding("review.best", best ? codePicture(best) : "–"),
    finding("review.skill", percent(skill), skillMeter(skill)),
    finding("review.luck", bits(luck), balance(luck)),
    left.length > 0 && !isSolved && codesLeft(left),
  );
}

function codesLeft(codes) {
  const node = finding("review.left", codes.map(codePicture));
  node.classList.add("left");
  return node;
}

function skillMeter(skill) {
  const node = meter(skill);
  node.classList.add(skill < POOR ? "poor" : skill < MIDDLING ? "middling" : "sound");
  return node;
}

function finding(key, ...value) {
  return el("div", el("dt.label", say(key)), el("dd", value));
}

function bits(luck) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" };
  return say("review.bits", { bits: number(luck, digits) });
}

/** A bar that grows from the middle: to the right for good luck, and to the left for bad. */
function balance(luck) {
  const share = Math.min(1, Math.abs(luck) / WIDEST_LUCK_BITS);
  return el("span.meter.balance", { "--share": share, is: { negative: luck < 0 } });
}
