// The game in true colours, with its news above it. An open menu takes its place, in full words.

import { el, fill, onChange } from "../../static/js/dom.js";
import { icon } from "../../static/js/icons.js";
import { repeatRule } from "../../static/js/level.js";
import { menuLine, valueInWords } from "../../static/js/menu.js";
import { badge, questionLine, stars } from "../../static/js/parts.js";
import { playerChip } from "../../static/js/players.js";
import { headline, markedRows, playerName, wrongMarks } from "../../static/js/story.js";
import { day, say } from "../../static/js/words.js";
import { keyNote } from "./key_note.js";
import { playableBoard } from "./playable.js";

/** `leds` says if the LEDs are shown in the board's place, and has a `toggle`. Or it is null. */
export function gameView(build, leds) {
  const board = playableBoard(build);
  const keys = el("ul.key-note");
  const showKeys = onChange((look) => fill(keys, keyNote(look)));
  const [title, standing, notes] = [el("h2"), el("p.quiet.standing"), el("p.notes")];
  const menu = el("ol.menu.card", { tabindex: 0, "aria-label": say("rules.menu") });
  const faults = el("p.notes.faults", { role: "status" });
  const showFaults = onChange((found) => fill(faults, found.map(faultLink)));

  const draw = onChange(({ status, menu_items, menu_value, typing, typing_slot, spotlight }) => {
    const { level, mode, theme, key_style } = status;
    fill(title, titleOf(status));
    showKeys({ level, mode, theme, key_style });
    fill(standing, standingOf(status));
    fill(notes, notesOn(status));
    showFaults(status.health.faults);
    board.node.hidden = status.menu;
    board.show(status, { typing, typing_slot, spotlight });
    menu.hidden = !status.menu;
    if (status.menu) showMenu(menu_items, status.menu_item, menu_value);
    else fill(menu);
  });

  /** Where the LEDs have taken the place of the menu in words, the title names its item. */
  function titleOf(status) {
    if (status.question) return questionLine(status.question);
    return status.menu && leds?.areShown ? menuLine(status, build.player_names) : headline(status);
  }

  /** A public view that stands still names only the current item. */
  function showMenu(items, current, value) {
    const line = (item) => {
      const shown =
        item === current && value && el("b", valueInWords(item, value, build.player_names));
      const marks = { "aria-current": item === current, "data-item": item };
      return el("li", marks, say(`menu.${item}`), shown || null);
    };
    fill(menu, (items.length ? items : [current]).map(line));
    const { offsetTop, offsetHeight } = menu.querySelector("[aria-current]");
    menu.scrollTop = offsetTop - (menu.clientHeight - offsetHeight) / 2;
  }

  const tools = leds && el("div.tools", ledsButton(leds), moreButton());
  const news = el("div.news", title, standing, notes, faults, keys, tools);
  const node = el("div.game", news, menu, board.node);
  return {
    node,
    show: ({ pixels, sound, advice, gestures, ...seen }) => seen.status && draw(seen),
  };
}

/** On a phone the game fills the screen, and nothing else would show that there is more below. */
function moreButton() {
  const onclick = () => document.querySelector(".help").scrollIntoView();
  return toolButton("more", say("sim.more"), onclick, "?");
}

function ledsButton({ areShown, toggle }) {
  const name = say(areShown ? "sim.show_colours" : "sim.show_leds");
  return toolButton("swap", name, toggle, icon(areShown ? "live" : "leds"));
}

function toolButton(kind, name, onclick, face) {
  return el(`button.action.${kind}`, { onclick, title: name, "aria-label": name }, face);
}

function standingOf(status) {
  const { level, rows, remaining, match, puzzle, date, player, outcome } = status;
  const points = ({ points }, index) => `${playerName(match, index)}: ${points}`;
  const codes = remaining === null ? "…" : say("count.codes", { count: remaining });
  const facts = [
    match?.players.map(points),
    date && day(date),
    puzzle && [say("puzzle.title", { number: puzzle }), repeatRule(level)],
    !puzzle && !outcome && `${say("live.rows_left")}: ${level.rows - rows.length}`,
    !puzzle && !outcome && !match && codes,
    status.number && say("replay.number", { number: `${status.number}` }),
  ];
  const chip = player && !match ? playerChip(player, status.player_name) : null;
  return [chip, el("span", facts.flat().filter(Boolean).join(" · "))];
}

function notesOn(status) {
  const note = (tone, iconName, text) => text && badge(tone, iconName, text);
  return [
    status.stars && stars(status.stars),
    status.records.map((record) => note("warm", "star", say(`reward.${record}`))),
    status.origin === "repeated_daily" && note("warm", "warning", say("daily.no_credit")),
    note("bad", "bad", wrongMarks(status)),
    note("warm", "next", markedRows(status)) ??
      (status.coach && note("plain", "hint", say("live.coach"))),
  ];
}

function faultLink({ word }) {
  return el("a", { href: "./#health" }, badge("bad", "warning", say(`fault.${word}.problem`)));
}
