// The status page's board, marked up for pointers.js, so that its holes and pegs can be tapped.
//
// A hole of the row being typed is its slot button, or else is selected. A played peg, or the mark
// beside a played row, is copied. Where the board is taller than its place, it scrolls to keep the
// row in play in view, and any row that is highlighted.

import { boardView } from "../../static/js/board.js";
import { el, onChange, svg } from "../../static/js/dom.js";
import { say } from "../../static/js/words.js";
import { shortcutsOf } from "./shortcuts.js";

export function playableBoard(build) {
  const offered = shortcutsOf(build);
  const { node, show: draw } = boardView();
  const all = (selector) => [...node.querySelectorAll(selector)];
  node.tabIndex = 0;
  node.setAttribute("role", "group");
  node.setAttribute("aria-label", say("board.rows"));

  /** The row in play, or else the latest, goes just under the code. */
  function scrollToPlay() {
    const [code, row] = [all(".code")[0], all(".rows li:not(.ahead)").at(-1) ?? all(".rows li")[0]];
    if (!code) return;
    node.style.setProperty("--code-height", `${code.offsetHeight}px`);
    node.scrollTop = node.scrollHeight;
    const hidden = code.getBoundingClientRect().bottom - placeOf(row);
    if (hidden > 0) node.scrollTop -= hidden;
    const highlighted = all(".highlighted")[0]?.getBoundingClientRect();
    if (!highlighted) return;
    // The row in play sticks, so it stays in view above an older one.
    node.scrollTop += Math.max(0, highlighted.bottom - node.getBoundingClientRect().bottom);
    node.scrollIntoView({ block: "nearest" });
  }

  function markHole(peg, index) {
    if (offered.slot) peg.dataset.presses = `slot${index + 1}`;
    if (offered.slot || offered.select) peg.dataset.place = index + 1;
  }

  function markTargets({ phase, rows }) {
    const typed = { guessing: ".current", setting: ".code", revealing: ".code" }[phase];
    if (typed) all(`${typed} .peg`).forEach(markHole);
    if (phase !== "guessing") return;
    all(".rows li")
      .slice(0, rows.length)
      .forEach((line, index) => markCopies(line, index + 1, offered));
  }

  const followRow = onChange(scrollToPlay);
  new ResizeObserver(scrollToPlay).observe(node);

  function show(status, seen) {
    const scrolled = node.scrollTop;
    draw(status, seen);
    markTargets(status);
    node.scrollTop = scrolled;
    followRow(status.level, status.rows.length, status.phase, status.menu, status.highlight);
  }

  return { node, show };
}

export function copyIcon() {
  const path = svg("path", { d: "M9 9h11v11H9zM5 15H4V4h11v1" });
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

function markCopies(line, row, offered) {
  const pegs = offered.peg ? line.querySelectorAll(".peg") : [];
  pegs.forEach((peg, index) => Object.assign(peg.dataset, { row, hole: index + 1 }));
  if (!offered.row || line.querySelector(".copy-mark")) return;
  line.append(el("span.copy-mark", { "data-row": row, title: say("sim.copy_row") }, copyIcon()));
}

/** Where a row's top would be if it did not stick: just above the row before it. */
function placeOf(row) {
  const below = row.previousElementSibling;
  return below ? below.getBoundingClientRect().top - row.offsetHeight : Infinity;
}
