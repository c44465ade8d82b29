// The picker, the score, what the buttons do, how to play by touch, and the rules in a few lines.

import { isPerHole } from "../../static/js/board.js";
import { el, fill, onChange } from "../../static/js/dom.js";
import { gestureList } from "../../static/js/gestures.js";
import { icon } from "../../static/js/icons.js";
import { legendCard } from "../../static/js/legend.js";
import { levelName, levelSize, repeatRule } from "../../static/js/level.js";
import { matchCard } from "../../static/js/match.js";
import { card } from "../../static/js/parts.js";
import { colourPeg } from "../../static/js/pegs.js";
import { insist } from "../../static/js/requests.js";
import { say, translate } from "../../static/js/words.js";
import { keyCaps, keysOf } from "./keyboard.js";
import { pickerView } from "./picker.js";
import { copyIcon } from "./playable.js";
import { shortcutsOf } from "./shortcuts.js";

export function helpView(build, buttons) {
  const [picker, rules, gestures] = [pickerView(build, buttons), el("div"), gesturesView()];
  const [match, legend] = [el("div.match-place"), el("div.legend-place")];
  const showRules = onChange((game) => fill(rules, rulesCard(game, build)));
  const showLegend = onChange((...look) => fill(legend, legendCard(...look)));
  const showMatch = onChange((status) => fill(match, status.match && matchCard(status)));

  function show(view) {
    const { status } = view;
    if (!status) return;
    picker.show(view);
    gestures.show(view.gestures);
    showRules({ level: status.level, mode: status.mode });
    showLegend(status.theme, status.key_style, status.level.colours);
    showMatch({ match: status.match, phase: status.phase });
  }

  const cards = [
    picker.node,
    match,
    gestures.node,
    touchCard(build),
    rules,
    legend,
    keysCard(build),
  ];
  return { node: el("div.help", cards), show };
}

/** What each gesture does just now, and behind a fold the whole of the game's own table. */
function gesturesView() {
  const now = el("dl.gesture-map");
  const all = el("details", el("summary", say("sim.all_gestures")));
  const line = (gesture) => {
    const keys = el("span.shortcut", keyCaps(keysOf(gesture)));
    return el(
      "div",
      el("dt", translate(gesture.gesture), keys),
      el("dd", translate(gesture.effect)),
    );
  };
  insist("api/controls").then((controls) => all.append(gestureList(controls)));
  const show = onChange((gestures) => fill(now, gestures.map(line)));
  return { node: card(say("sim.buttons"), now, all), show };
}

function rulesCard({ level, mode }, build) {
  const meaning = (kind) => el("p.meaning", el(`i.key.${kind}`), say(`rules.${kind}`));
  const isPuzzle = mode === "puzzle";
  const rules = [
    say(["solo", "daily"].includes(mode) ? "rules.goal" : `rules.mode.${mode}`),
    repeatRule(level),
    !isPuzzle && build.scheme !== "colours" && say(`rules.empty.${level.empty_holes}`),
  ];
  return card(
    isPuzzle ? say("mode.puzzle") : levelName(level.id),
    !isPuzzle && el("p.quiet", levelSize(level)),
    el("p", rules.filter(Boolean).join(" ")),
    ["black", "white"].map(meaning),
    el("p", say(isPerHole({ level, mode }) ? "rules.more.junior" : `layout.${build.layout}`)),
  );
}

function touchCard(build) {
  const offered = { ...shortcutsOf(build), knob: build.scheme === "knob", item: true };
  const signs = {
    knob: "↻",
    slot: el("span.peg.empty.selected"),
    select: el("span.peg.empty.selected"),
    drag: colourPeg(1),
    peg: colourPeg(3),
    row: copyIcon(),
    item: icon("next"),
  };
  const line = ([job, sign]) =>
    offered[job] && el("li", el("span.sign", { "aria-hidden": true }, sign), say(`touch.${job}`));
  return card(say("touch.title"), el("ul.touch-map", Object.entries(signs).map(line)));
}

/** The keys that stand for no one button. */
function keysCard(build) {
  const lacks = (control) => !build.buttons.includes(control);
  const line = (keys, job) => el("div", el("dt", keyCaps(keys)), el("dd", say(`keys.${job}`)));
  const lines = [
    lacks("menu") && line(["M"], "menu"),
    lacks("up") && line(["ArrowUp", "ArrowDown"], "in_menu"),
    shortcutsOf(build).takeBack && line(["Backspace"], "take_back"),
    line(["Esc"], "free"),
  ];
  return card(say("keys.title"), el("dl.key-map", lines));
}
