// The simulator's page. It stands for the board itself, so it sees what a player there would.
// On another machine, such as a phone, it gets only what is public.

import { el, fill, onChange } from "../../static/js/dom.js";
import { follow } from "../../static/js/feed.js";
import { Frame } from "../../static/js/frame.js";
import { loadLegend } from "../../static/js/pegs.js";
import { get, insist } from "../../static/js/requests.js";
import { narrator } from "../../static/js/story.js";
import { loadWords, say } from "../../static/js/words.js";
import { adviceView } from "./advice.js";
import { Buttons } from "./buttons.js";
import { bodyOf, deviceView, ledsAlone } from "./device.js";
import { gameView } from "./game.js";
import { helpView } from "./help.js";
import { listenToKeys } from "./keyboard.js";
import { panelView } from "./panel.js";
import { followLink } from "./picker.js";
import { listenToPointers } from "./pointers.js";
import { shortcutsOf } from "./shortcuts.js";
import { piezo } from "./sound.js";

const LINKS = [
  { name: "watch", href: "./" },
  { name: "rules", href: "./#rules" },
];
// Here the LEDs and the true colours do not both fit beside the buttons, so they take turns.
const smallScreen = matchMedia("(max-width: 55.99rem), (max-height: 35.99rem)");

let [build] = await Promise.all([insist("sim/build"), loadWords(), loadLegend()]);
let parts = [];
let view = null;
// Any build but the kit is here to be tried, so its own LEDs come first.
let showsLeds = bodyOf(build) !== "case";

const frame = new Frame(draw);
const buttons = new Buttons(holdMs);
const narrate = narrator((text) => frame.announce(text));
const sound = piezo();
// What was read out of a daily's pegs would still be there for the next player.
const forgetIfCovered = onChange((isCovered) => isCovered && frame.forgetAnnouncements());

draw();
smallScreen.addEventListener("change", draw);
listenToKeys(buttons, () => ({ build, view }));
listenToPointers(buttons, canDrag);
follow(build.from_afar ? "sim/public" : "sim/events", onView, onChange(onLink));

function holdMs(control) {
  return control.startsWith("colour") ? build.colour_hold_ms : build.hold_ms;
}

function canDrag() {
  const isTyping = view?.gestures.some(({ action }) => action === "place");
  return isTyping && shortcutsOf(build).drag;
}

function toggleLeds() {
  showsLeds = !showsLeds;
  draw();
  document.querySelector(".swap").focus();
}

function draw() {
  const hasGame = build.levels.length > 0;
  const isCompact = hasGame && smallScreen.matches;
  const title = say(hasGame ? "sim.title" : "sim.selftest");
  buttons.releaseAll();
  const [panel, advice] = [panelView(build), adviceView()];
  const leds = isCompact && showsLeds && ledsAlone(build, panel.node);
  const device = deviceView(build, buttons, !isCompact && panel.node);
  const swap = isCompact ? { areShown: showsLeds, toggle: toggleLeds } : null;
  const game = hasGame && gameView(build, swap);
  const help = hasGame && helpView(build, buttons);
  parts = [panel, advice, device, game, help].filter(Boolean);
  const layout = el(
    "div.layout.perishable",
    { is: { bare: !hasGame }, "--width": build.width, "--height": build.height },
    el("div.play", el("div.console", device.node, advice.node), game.node, leds),
    help.node,
  );
  document.body.classList.toggle("compact", isCompact);
  document.body.classList.toggle("lit", Boolean(leds));
  frame.draw(title, hasGame ? LINKS : []);
  fill(frame.main, el("h1.unseen", title), layout);
  measure(layout);
  if (view) showView();
}

/** All the sizes of the LEDs' housing follow its width, so its shape says how wide it may be. */
function measure(layout) {
  const housing = layout.querySelector(".mount")?.parentElement;
  if (housing) layout.style.setProperty("--tall", housing.offsetHeight / housing.offsetWidth);
}

function onView(seen) {
  view = seen;
  showView();
  sound(view.sound);
  if (!view.status) return;
  narrate(view.status);
  forgetIfCovered(view.is_covered);
  followLink(view.status, build, buttons);
}

function showView() {
  for (const part of parts) part.show(view);
  document.body.classList.toggle("unwell", view.status?.health.ok === false);
}

/** A simulator that comes back may be another build. */
async function onLink(link) {
  frame.setLink(link);
  if (link !== "live") return sound(null);
  const found = await get("sim/build").catch(() => build);
  if (JSON.stringify(found) === JSON.stringify(build)) return;
  build = found;
  showsLeds = bodyOf(build) !== "case";
  draw();
}
