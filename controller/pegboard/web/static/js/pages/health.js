// Each fault with its fix, the state of each part, and the board's running figures.

import { el, fill, onChange } from "../dom.js";
import { icon } from "../icons.js";
import { badge, heading, meter, tile } from "../parts.js";
import { get } from "../requests.js";
import { isVeiled } from "../veil.js";
import { number, say, words } from "../words.js";

const POLL_MS = 2000;
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];
const PRINTED_NAMES = { ok: "OK", copy: "Copy", hint: "Hint", menu: "Menu" };
const PARTS = {
  leds: /^(leds|link)_/,
  buttons: /button|^link_/,
  storage: /^(storage|games?)_/,
  solver: /^solver_/,
};

export function healthPage() {
  const [verdict, parts, figures] = [el("div.stack"), el("div.tiles.four"), el("div.tiles.four")];
  figures.classList.add("perishable");
  const known = { faults: null, link: null };
  let [vitals, isCovered] = [null, true];
  // Null is for a board that does not answer.
  const showFaults = onChange((faults, link) => {
    fill(verdict, !faults ? unknown(link) : faults.length ? faults.map(problem) : allWell());
    fill(
      parts,
      Object.keys(PARTS).map((part) => partTile(part, faults)),
    );
  });
  const learn = (news) =>
    showFaults(Object.assign(known, news).link === "live" ? known.faults : null, known.link);
  const draw = () => fill(figures, vitals && vitalTiles(vitals, isCovered));
  const refresh = async () => {
    vitals = await get("api/vitals").catch(() => null);
    draw();
  };
  const poll = setInterval(() => document.hidden || refresh(), POLL_MS);
  const body = el("div.stack", verdict, parts, figures);
  refresh();
  return {
    node: el("div.page", heading(say("nav.health")), body, links()),
    show(status) {
      isCovered = isVeiled(status);
      learn({ faults: status.health.faults });
      draw();
    },
    showLink: (link) => learn({ link }),
    close: () => clearInterval(poll),
    refresh,
  };
}

function allWell() {
  return notice("good", "good", say("health.well"), el("p", say("health.nothing_to_do")));
}

function unknown(link) {
  const why = say(link === "connecting" ? "link.connecting" : "health.no_answer");
  return notice("plain", "dash", say("health.unknown"), el("p", why));
}

/** A stuck button's detail is its name in the settings, such as `colour3`. */
function buttonName(control) {
  const [, kind, digits] = control.match(/^([a-z]*)(\d*)/);
  const number = Number(digits);
  if (kind === "slot") return say("health.slot_button", { number });
  if (kind !== "colour") return PRINTED_NAMES[control] ?? control;
  return say("health.colour_button", { number, name: words.colours.names[number] });
}

function problem({ word, detail }) {
  const fix = el("p", say(`fault.${word}.fix`));
  return notice(
    "bad",
    "warning",
    say(`fault.${word}.problem`),
    word === "stuck_button" ? el("b", buttonName(detail)) : detail ? el("code", detail) : null,
    fix,
  );
}

function notice(tone, iconName, title, ...lines) {
  return el(`section.verdict.${tone}`, icon(iconName), el("div", el("h2", title), lines));
}

function partTile(part, faults) {
  return el("div.tile", el("p.label", say(`health.${part}`)), el("p", partState(part, faults)));
}

function partState(part, faults) {
  if (!faults) return badge("plain", "dash", say("health.unknown"));
  return faults.some(({ word }) => PARTS[part].test(word))
    ? badge("bad", "warning", say("health.faulty"))
    : badge("good", "good", say("health.working"));
}

/** The current follows the colours on the LEDs, so it is covered with a daily game. */
function vitalTiles(vitals, isCovered) {
  const { driver, milliamps, max_milliamps: limit, counters, version, uptime_seconds } = vitals;
  const link = say(
    { serial: "health.by_pico", wled: "health.by_network" }[driver] ?? "health.by_pins",
  );
  const current = [`${number(milliamps)} mA `, el("small", say("page.of", { total: limit }))];
  return [
    tile(say("health.driver"), driver, el("p.quiet", link)),
    isCovered
      ? tile(say("health.current"), "–", el("p.quiet", say("daily.veiled")))
      : tile(say("health.current"), current, meter(milliamps / limit)),
    tile(say("health.uptime"), duration(uptime_seconds)),
    tile(say("health.version"), version),
    Object.entries(counters).map(([name, total]) =>
      tile(words.counter[name] ?? name, number(total)),
    ),
  ];
}

/** In its two largest units. */
function duration(seconds) {
  const amounts = UNITS.map(([unit, size], index) => {
    const within = index ? seconds % UNITS[index - 1][1] : seconds;
    return { unit, amount: Math.floor(within / size) };
  });
  const first = amounts.findIndex(({ amount, unit }) => amount || unit === "second");
  const written = ({ unit, amount }) => number(amount, { style: "unit", unit });
  return amounts
    .slice(first, first + 2)
    .map(written)
    .join(" ");
}

function links() {
  const titles = { plain: "page.plain", docs: "docs.title", metrics: "health.metrics" };
  const link = ([href, key]) => el("a", { href }, say(key));
  return el("p.links", Object.entries(titles).map(link));
}
