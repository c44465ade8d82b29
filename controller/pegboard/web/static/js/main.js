// The status page: one frame, one feed, and the page that the address names.

import { fill } from "./dom.js";
import { follow } from "./feed.js";
import { Frame } from "./frame.js";
import { healthPage } from "./pages/health.js";
import { historyPage } from "./pages/history.js";
import { livePage } from "./pages/live.js";
import { rulesPage } from "./pages/rules.js";
import { statsPage } from "./pages/stats.js";
import { loadLegend } from "./pegs.js";
import { narrator } from "./story.js";
import { coverIfAnotherStarts, veiled } from "./veil.js";
import { loadWords, say } from "./words.js";

// An address is `#page/part?query`, and a page is made from its part and its query. It gives a
// `node`, and may give `show(status)`, `showLink(link)`, `refresh()`, `redraw()`, `resume()` and
// `close()`.
const PAGES = new Map([
  ["live", livePage],
  ["history", historyPage],
  ["stats", statsPage],
  ["rules", rulesPage],
  ["health", healthPage],
]);

// Without this, fallback.js leaves for the plain board.
document.documentElement.dataset.started = "";
// The browser would restore a place before the page that it belongs to is back.
history.scrollRestoration = "manual";
await Promise.all([loadWords(), loadLegend()]);

const frame = new Frame(open, { linksToSimulator: true });
const narrate = narrator((text) => frame.announce(text));
let page = null;
let latest = null;
let link = "connecting";

open();
addEventListener("hashchange", turnPage);
follow("api/events", onStatus, onLink);

function open() {
  const [path, query] = location.hash.slice(1).split("?");
  const [asked, part] = path.split("/");
  const current = PAGES.has(asked) ? asked : "live";
  const navLink = (name) => ({ name, href: `#${name}`, isCurrent: name === current });
  page?.close?.();
  page = PAGES.get(current)(part, new URLSearchParams(query));
  frame.draw(say(`nav.${current}`), [...PAGES.keys()].map(navLink));
  fill(frame.main, page.node);
  page.showLink?.(link);
  if (latest) page.show?.(latest);
}

function turnPage() {
  open();
  if (page.resume?.()) return;
  scrollTo(0, 0);
  frame.main.querySelector("h1")?.focus({ preventScroll: true });
}

function onStatus(status) {
  const wasCutOff = latest !== null && link !== "live";
  latest = status;
  if (coverIfAnotherStarts(status)) {
    frame.forgetAnnouncements();
    page.redraw?.();
  }
  narrate(veiled(status));
  page.show?.(status);
  // Games may have ended while the board was out of reach, so the page asks again.
  if (wasCutOff) page.refresh?.();
}

function onLink(now) {
  link = now;
  frame.setLink(link);
  page.showLink?.(link);
}
