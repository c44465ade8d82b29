// Games by the rows that they needed, with upright lines for the means.

import { range, svg } from "./dom.js";
import { number } from "./words.js";

const [WIDTH, HEIGHT] = [340, 150];
const [TOP, BASE] = [26, 128];
const [DIGIT_WIDTH, LABEL_HEIGHT] = [8, 18];
const FEWEST_BARS = 8;
const MOST_LABELS = 15;

/** `games` maps rows to a count, and `marks` pairs each line's class with its rows. */
export function histogram(games, marks, mostRows, label) {
  const longest = Math.max(...Object.keys(games), ...marks.map(([, rows]) => Math.ceil(rows)));
  const last = Math.max(longest, Math.min(mostRows, FEWEST_BARS));
  const scale = { step: WIDTH / last, tallest: Math.max(...Object.values(games)) };
  const labelled = range(1, last).filter((rows) => last <= MOST_LABELS || rows % 2 === 0);
  return svg(
    "svg.histogram",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    Object.entries(games).map(([rows, count]) => bar(scale, rows, count)),
    marks.map(([kind, rows]) => svg(`path.${kind}`, { d: upright(scale, rows, games) })),
    Object.entries(games).map(([rows, count]) => barLabel(scale, rows, count)),
    svg("path.axis", { d: `M0 ${BASE}H${WIDTH}` }),
    labelled.map((rows) => svg("text", { x: middle(scale, rows), y: BASE + 16 }, rows)),
  );
}

/** The line has a gap where it would cross a bar's count. */
function upright(scale, rows, games) {
  const [x, nearest] = [middle(scale, rows), Math.round(rows)];
  const count = games[nearest];
  const reach = count && (number(count).length * DIGIT_WIDTH) / 2 + 3;
  if (!count || Math.abs(x - middle(scale, nearest)) > reach) return `M${x} 2V${BASE}`;
  return `M${x} 2V${top(scale, count) - LABEL_HEIGHT}M${x} ${top(scale, count)}V${BASE}`;
}

function bar(scale, rows, count) {
  const width = Math.min(scale.step * 0.72, 40);
  const y = top(scale, count);
  return svg("rect", { x: middle(scale, rows) - width / 2, y, width, height: BASE - y, rx: 2 });
}

function barLabel(scale, rows, count) {
  return svg("text.count", { x: middle(scale, rows), y: top(scale, count) - 5 }, number(count));
}

function middle({ step }, rows) {
  return (rows - 0.5) * step;
}

function top({ tallest }, count) {
  return BASE - (count / tallest) * (BASE - TOP);
}
