// Small pieces that several pages share.

import { el, range } from "./dom.js";
import { icon } from "./icons.js";
import { say, translate } from "./words.js";

const OUTCOMES = { won: ["good", "good"], lost: ["bad", "bad"], abandoned: ["plain", "dash"] };
const MOST_STARS = 3;

export function heading(title, lead, ...tools) {
  const titles = el("div", el("h1", { tabindex: -1 }, title), lead && el("p.lead", lead));
  return el("div.heading", titles, tools);
}

export function card(title, ...contents) {
  return el("section.card", el("h2", title), contents);
}

export function tile(label, value, ...details) {
  return el("div.tile", el("p.label", label), el("p.figure", value), details);
}

/** Only a picture: the figure that it shows is always written beside it. */
export function meter(share) {
  return el("span.meter", { "--share": Math.min(1, Math.max(0, share)) });
}

export function badge(tone, iconName, text) {
  return el(`span.badge.${tone}`, icon(iconName), text);
}

export function outcomeBadge({ outcome }) {
  return badge(...OUTCOMES[outcome], say(`outcome.${outcome}`));
}

/** An open No or Yes, with the answer that the board has on show marked. */
export function questionLine({ text, yes }) {
  const answer = (word, isShown) =>
    el("span.answer", { "aria-current": isShown }, say(`question.${word}`));
  return el("span.question", translate(text), " ", answer("no", !yes), " ", answer("yes", yes));
}

export function stars(count) {
  const star = (nth) => el("span", { is: { earned: nth <= count } }, icon("star"));
  const label = { role: "img", "aria-label": say("count.stars", { count }) };
  return el("span.stars", label, range(1, MOST_STARS).map(star));
}

/** The first cell of each line is its heading. */
export function table(heads, lines) {
  const line = ([first, ...cells]) =>
    el(
      "tr",
      el("th", { scope: "row" }, first),
      cells.map((cell, index) => el("td", { "data-label": heads[index + 1] }, cell)),
    );
  const head = heads.map((text) => el("th.label", { scope: "col" }, text));
  return el("table", el("thead", el("tr", head)), el("tbody", lines.map(line)));
}

export function emptyState(text) {
  return el("div.card.nothing", el("p.holes", el("i"), el("i"), el("i"), el("i")), el("p", text));
}

export function failure(error) {
  return emptyState(say([404, 422].includes(error.status) ? "page.missing" : "page.unavailable"));
}

/** A list to choose from. `options` pairs each value with its text. */
export function dropdown(name, label, options, chosen, onChoose) {
  const option = ([value, text]) => el("option", { value, selected: value === chosen }, text);
  const onchange = (event) => onChoose(event.target.value);
  return el("select", { id: name, "aria-label": label, onchange }, options.map(option));
}

/** Radio buttons in a row. `options` pairs each value with its text. */
export function choice(name, label, options, chosen, onChoose = () => {}) {
  const radio = ([value, text]) => {
    const input = { type: "radio", name, value, checked: value === chosen };
    return el("label", el("input", { ...input, onchange: () => onChoose(value) }), text);
  };
  return el("div.choice", { role: "radiogroup", "aria-label": label }, options.map(radio));
}
