// The rules of the level in play, the controls, the modes, and what the LEDs' colours stand for.

import { isPerHole } from "../board.js";
import { el, fill, onChange } from "../dom.js";
import { gestureList } from "../gestures.js";
import { keyLooks, pegLooks } from "../legend.js";
import { codeCount, isPuzzle, levelName, levelSize, repeatRule } from "../level.js";
import { badge, card, heading } from "../parts.js";
import { codePicture, legend, palette, rowPicture } from "../pegs.js";
import { insist } from "../requests.js";
import { say, words } from "../words.js";

const EXAMPLES = [
  { note: "plain", code: "1234", guess: "1354", black: 2, white: 1 },
  { note: "once", code: "1234", guess: "1122", black: 1, white: 1 },
  // The published Polish rule sheet that this comes from overlooks one of the whites.
  { note: "repeated", code: "11263", guess: "22166", black: 1, white: 2 },
];
const PER_HOLE_EXAMPLES = [
  { ...EXAMPLES[0], holes: "bw.b" },
  { ...EXAMPLES[1], holes: "b.w." },
];

export function rulesPage() {
  const [goal, keys, looks] = [el("div"), el("div"), el("div")];
  const showKeys = onChange((perHole) => fill(keys, keysCard(perHole)));
  const showGoal = onChange((...game) => fill(goal, goalCard(...game)));
  const showLooks = onChange((theme, style) => fill(looks, looksCard(theme, style, layout)));
  const [controls, modes, menu, layout] = [el("div"), el("div"), el("div"), el("p")];
  const showControls = onChange(async () => {
    const [found, build] = await Promise.all([insist("api/controls"), insist("api/build")]);
    fill(modes, modesCard(build.modes));
    fill(layout, say(`layout.${build.layout}`));
    fill(controls, card(say("rules.controls"), gestureList(found)));
    fill(menu, menuCard(found.menu_items));
  });
  const cards = [
    el("div.stack", goal, keys, matchCard(), familyCard()),
    el("div.stack", controls, modes, menu),
  ];
  const node = el(
    "div.page",
    heading(say("rules.title")),
    el("div.stack", el("div.halves", cards), looks),
  );

  function show(status) {
    showGoal(status.level, status.scheme);
    showKeys(isPerHole(status));
    showControls(status.scheme);
    showLooks(status.theme, status.key_style);
  }

  return { node, show };
}

function paragraphs(...keys) {
  return keys.map((key) => el("p", say(`rules.${key}`)));
}

function goalCard(level, scheme) {
  return card(
    levelName(level.id),
    el("p.quiet", `${levelSize(level)} · ${say("count.codes", { count: codeCount(level) })}`),
    palette(level.colours),
    isPuzzle(level)
      ? [paragraphs("mode.puzzle"), el("p", repeatRule(level))]
      : gameGoal(level, scheme),
  );
}

function gameGoal(level, scheme) {
  // Colour buttons alone fill the holes in turn, and cannot leave one out.
  const empty = scheme === "colours" ? [] : [`empty.${level.empty_holes}`];
  return [
    paragraphs("goal"),
    el("p", repeatRule(level), " ", say("rules.guess_repeats")),
    paragraphs(...empty, "end"),
  ];
}

function keysCard(perHole) {
  const meaning = (kind) => el("p.meaning", el(`i.key.${kind}`), say(`rules.${kind}`));
  const meanings = ["black", "white"].map(meaning);
  const examples = perHole ? PER_HOLE_EXAMPLES : EXAMPLES;
  const once = paragraphs(perHole ? "once_per_hole" : "once");
  return card(say("rules.keys"), meanings, once, examples.map(example));
}

function example(row) {
  const line = (key, drawn) => [el("span.label", say(key)), drawn];
  return el(
    "figure.example",
    { is: { "per-hole": row.holes } },
    el("div", line("board.code", codePicture(row.code)), line("board.guess", rowPicture(row))),
    el("figcaption", say(`rules.example.${row.note}`)),
  );
}

function matchCard() {
  const houseRule = (text) => el("li", badge("warm", "rules", say("rules.house_rule")), " ", text);
  return card(
    say("rules.match"),
    paragraphs("boxed", "house_why"),
    el("ul.house", Object.values(words.rules.house).map(houseRule)),
  );
}

function familyCard() {
  return card(
    say("rules.family"),
    paragraphs(...Object.keys(words.rules.more).map((key) => `more.${key}`)),
  );
}

function modesCard(offered) {
  const mode = (id) => el("div", el("dt", say(`mode.${id}`)), el("dd", say(`rules.mode.${id}`)));
  return card(say("rules.modes"), el("dl.terms", offered.map(mode)));
}

function menuCard(offered) {
  const items = offered.map((item) => el("li", say(`menu.${item}`)));
  return card(say("rules.menu"), paragraphs("menu_how"), el("ol.chips", items));
}

function looksCard(themeInUse, styleInUse, layoutNote) {
  const look = (item, value, inUse, drawn) => {
    const title = `${say(`menu.${item}`)}: ${say(`value.${value}`)} `;
    const mark = value === inUse && badge("good", "good", say("legend.in_use"));
    return el("div", el("h3", title, mark), el("ul.legend", drawn));
  };
  const theme = (name) => look("theme", name, themeInUse, pegLooks(name, legend.colours.length));
  const style = (name) => look("key_style", name, styleInUse, keyLooks(themeInUse, name));
  const styles = Object.keys(legend.themes[themeInUse].keys);
  return card(
    say("legend.title"),
    el("p", say("legend.why")),
    layoutNote,
    el("div.halves.looks", Object.keys(legend.themes).map(theme), styles.map(style)),
  );
}
