// The history: ended games, whole matches and each day's ranking, at `#history`, `#history/matches`
// and `#history/daily`. Any other part of the address is the id of a game to review.

import { el, fill, onChange } from "../dom.js";
import { heading } from "../parts.js";
import { get } from "../requests.js";
import { language, say } from "../words.js";
import { keptFresh } from "./archive.js";
import { dailyView } from "./daily.js";
import { gamesView } from "./games.js";
import { matchesView } from "./matches.js";
import { reviewPage } from "./review.js";

// `mode` is what must have been played before the view is offered.
const VIEWS = new Map([
  ["", { make: gamesView, title: "history.games" }],
  ["matches", { make: matchesView, title: "history.matches", mode: "duel" }],
  ["daily", { make: dailyView, title: "mode.daily", mode: "daily" }],
]);

// The latest list is kept, with the reader's place in it, for their return from a review.
let kept = null;

export function historyPage(part = "", query) {
  if (!VIEWS.has(part)) return reviewPage(part, kept?.address() ?? "#history");
  const isKept = kept?.address() === location.hash && kept.language === language;
  return (kept = isKept ? kept : listPage(part, query));
}

function listPage(part, query) {
  const view = VIEWS.get(part).make(query);
  const tabs = el("div");
  const showTabs = onChange((modes) => fill(tabs, tabLinks(part, modes)));
  const played = async () => (await get("api/games?limit=1")).played.modes;
  const modes = keptFresh(played, showTabs, () => {});
  const lead = say("history.lead");
  const node = el("div.page.narrow", heading(say("nav.history"), lead, tabs), view.node);
  const opened = location.hash;
  let [leftAt, followed] = [null, null];

  node.addEventListener("click", ({ target }) => (followed = target.closest("a")?.hash));
  return {
    node,
    language,
    address: () => view.address?.() ?? opened,
    show: (status) => [view, modes].forEach((each) => each.show(status)),
    refresh: () => [view, modes].forEach((each) => each.refresh()),
    redraw: () => view.redraw?.(),
    close: () => (leftAt = scrollY),
    resume() {
      if (leftAt === null) return false;
      view.redraw?.();
      scrollTo(0, leftAt);
      const link = node.querySelector(`[href="${followed}"]`) ?? node.querySelector("h1");
      link.focus({ preventScroll: true });
      view.refresh();
      return true;
    },
  };
}

function tabLinks(current, modes) {
  const offered = [...VIEWS].filter(
    ([part, { mode }]) => !mode || modes.includes(mode) || part === current,
  );
  const link = ([part, { title }]) => {
    const href = part ? `#history/${part}` : "#history";
    return el("a", { href, "aria-current": part === current && "true" }, say(title));
  };
  return offered.length > 1 && el("p.choice.tabs", offered.map(link));
}
