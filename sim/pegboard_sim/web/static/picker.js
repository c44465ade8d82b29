// Starts a new game, from the form or from a link. One slip never costs the game in play.
//
// A player is chosen at once, as in the menu: that parks one game and brings back theirs, and the
// form then shows their own mode and level.

import { el, fill, onChange, setText } from "../../static/js/dom.js";
import { levelName } from "../../static/js/level.js";
import { badge, card, choice } from "../../static/js/parts.js";
import { PLAYERS, nameOf } from "../../static/js/players.js";
import { parkedNote } from "../../static/js/story.js";
import { say } from "../../static/js/words.js";
import { focusDevice } from "./keyboard.js";

// A second click that comes sooner is half of a double click, and no answer to the warning.
const READING_MS = 500;
const GUEST = "guest";

export function pickerView(build, buttons) {
  const start = el("button.action.primary", { onclick }, say("sim.start"));
  const warning = el("p.warning", { role: "status" });
  const form = el("form.picker", { onchange }, fields(build), start);
  const { mode, level, player, opponent } = form.elements;
  const calm = () => setText(warning, "");
  const calmOnPlay = onChange(calm);
  const [showMode, showLevel, showPlayer, showOpponent] = [mode, level, player, opponent].map(
    follower,
  );
  const waiting = el("p.notes.waiting");
  const note = (game) => badge("plain", "guest", parkedNote(game));
  const showWaiting = onChange((parked) => fill(waiting, parked.map(note)));
  let stake = null;
  // A duel that is being set up stays picked while its first player is chosen.
  let isSeating = false;
  let clickedAt = -Infinity;

  /** A field keeps what was picked in it, until the board's own value or the player changes. */
  function follower(field) {
    return onChange((value) => {
      field.value = value;
      tidy();
    });
  }

  function onchange({ target }) {
    if (target.name === "mode") isSeating = mode.value === "duel";
    if (target === player) buttons.startGame({ player: player.value });
    tidy();
  }

  /** A puzzle has a level of its own, and only a duel has an opponent, who is another colour. */
  function tidy() {
    calm();
    level.disabled = mode.value === "puzzle";
    opponent.disabled = opponent.parentElement.hidden = mode.value !== "duel";
    for (const option of opponent.options) {
      option.disabled = option.value === player.value && option.value !== GUEST;
    }
    if (opponent.selectedOptions[0].disabled) opponent.value = GUEST;
  }

  function onclick(event) {
    event.preventDefault();
    const isRepeat = event.timeStamp - clickedAt < READING_MS;
    clickedAt = event.timeStamp;
    if (stake && (isRepeat || !warning.textContent)) {
      return setText(warning, say(`sim.would_end_${stake}`));
    }
    calm();
    isSeating = false;
    buttons.startGame(Object.fromEntries(new FormData(form)));
    focusDevice();
    scrollTo(0, 0);
  }

  function show({ status, level: chosenLevel }) {
    const chosen = status.chosen_player ?? GUEST;
    const offered = (value, all) => (all.includes(value) ? value : all[0]);
    const levelIds = build.levels.map(({ id }) => id);
    stake = stakeIn(status);
    showWaiting(status.parked);
    showPlayer(chosen);
    showOpponent(status.opponent ?? GUEST, chosen);
    isSeating &&= !status.menu;
    showMode(isSeating ? "duel" : offered(status.mode, build.modes), chosen);
    showLevel(offered(status.puzzle ? chosenLevel : status.level.id, levelIds), chosen);
    calmOnPlay(status.phase, status.rows.length, status.draft);
  }

  return { node: card(say("sim.new_game"), form, warning, waiting), show };
}

/** Starts the game that `?level=ID&number=N` names, if the address has one. */
export async function followLink(status, build, buttons) {
  const query = new URLSearchParams(location.search);
  const [level, number] = [query.get("level"), query.get("number")];
  if (level === null && number === null) return;
  // Or reloading the page would start it again.
  history.replaceState(null, "", location.pathname);
  const refuse = () => ask(say("sim.bad_link"), [say("sim.keep_playing")]);
  if (!build.levels.some(({ id }) => id === level) || !/^\d+$/.test(number)) return refuse();
  if (stakeIn(status) || status.phase === "setting" || isTyped(status)) {
    const question = say("sim.play_number", { number, level: levelName(level) });
    if ((await ask(question, [say("sim.keep_playing"), say("sim.start")])) !== 1) return;
  }
  if ((await buttons.startGame({ level, number: Number(number) })) === 422) refuse();
}

/** Gives the index of the answer. The first has the focus, and is what Esc gives. */
function ask(question, answers) {
  const button = (text, value) => el("button.action", { value }, text);
  const dialog = el(
    "dialog.card",
    { "aria-label": say("sim.new_game") },
    el("p", question),
    el("form", { method: "dialog" }, answers.map(button)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(Number(dialog.returnValue));
    };
  });
}

/** What starting afresh would cost: "match", "game" or null. */
function stakeIn({ match, phase, rows, given_rows: given, outcome }) {
  if (match) return !match.over && (match.round > 1 || phase !== "setting") ? "match" : null;
  return rows.length > given && !outcome ? "game" : null;
}

function isTyped({ phase, draft }) {
  return phase === "guessing" && /\d/.test(draft);
}

function fields({ levels, modes, player_names: names }) {
  const list = (name, options) => {
    const option = ([value, text]) => el("option", { value }, text);
    return el("select", { name, "aria-label": say(`menu.${name}`) }, options.map(option));
  };
  const modeOptions = modes.map((id) => [id, say(`mode.${id}`)]);
  const levelOptions = levels.map(({ id }) => [id, levelName(id)]);
  const playerOptions = [null, ...PLAYERS].map((id) => [id ?? GUEST, nameOf(id, names[id])]);
  const seat = (name) => el("label.seat", say(`menu.${name}`), list(name, playerOptions));
  return [
    seat("player"),
    choice("mode", say("menu.mode"), modeOptions, modes[0]),
    seat("opponent"),
    list("level", levelOptions),
  ];
}
