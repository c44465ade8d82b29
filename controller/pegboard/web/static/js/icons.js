import { svg } from "./dom.js";

const PATHS = {
  live: "M4 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M14 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M4 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0M14 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  leds: "M4 4h16v16H4zM8 8v.1M12 8v.1M16 8v.1M8 12v.1M12 12v.1M16 12v.1M8 16v.1M12 16v.1M16 16v.1",
  watch: "M3 5h18v12H3zM8 21h8",
  history: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M12 7v5l3.5 2",
  stats: "M5 20v-7M12 20V4M19 20V9",
  rules: "M12 6v14M12 6c-2-2-6-2-9-1v13c3-1 7 0 9 2c2-2 6-3 9-2V5c-3-1-7-1-9 1",
  health: "M2 12h5l3-7l4 14l3-7h5",
  good: "M5 12.5l5 5L19 7",
  bad: "M6 6l12 12M18 6L6 18",
  warning: "M12 3L2 20h20zM12 10v4M12 17v.1",
  dash: "M6 12h12",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  guest: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21a8 7 0 0 1 16 0",
  star: "M12 3l2.8 5.9l6.2.8l-4.6 4.4l1.2 6.4L12 17.4l-5.6 3.1l1.2-6.4L3 9.7l6.2-.8z",
  hash: "M5 9h15M4 15h15M10 4L8 20M16 4l-2 16",
  next: "M9 5l7 7l-7 7",
  back: "M15 5l-7 7l7 7",
};

export function icon(name) {
  const path = svg("path", { d: PATHS[name] });
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
