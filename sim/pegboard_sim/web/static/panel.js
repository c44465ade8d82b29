// The LEDs as lit.
//
// The values are linear light, and at the usual brightness far dimmer than a screen's white. One
// fixed curve lifts them, as an eye at the board would, so a higher value always looks brighter.

import { el, onChange, range } from "../../static/js/dom.js";
import { say } from "../../static/js/words.js";
import { bodyOf } from "./device.js";

const GAMMA = 2.2;
const FAINTEST = 0.028;
const EXPOSURE = 4.5;
// The colour of the panel between its LEDs, as in device.css.
const BEZEL = [7, 8, 10, 255];

export function panelView(build) {
  const { nodes, light } = build.layout === "holes" ? holes(build) : matrix(build);
  const attributes = { role: "img", "aria-label": say("sim.panel"), "data-body": bodyOf(build) };
  const draw = onChange((pixels) => {
    if (pixels.length === build.width * build.height * 6)
      light(pixels.match(/.{6}/g).map(channelsOf));
  });
  return { node: el("div.panel", attributes, nodes), show: (view) => draw(view.pixels) };
}

function matrix({ width, height, gaps }) {
  const canvas = (name) => el(`canvas.${name}`, { width, height });
  const [blanks, halo, leds] = ["blanks", "halo", "leds"].map(canvas);

  /** `colours` pairs each place with its red, green, blue and opacity. */
  function paint(target, colours) {
    const image = new ImageData(width, height);
    for (const [at, colour] of colours) image.data.set(colour, at * 4);
    target.getContext("2d").putImageData(image, 0, 0);
  }

  function light(lights) {
    const lit = [...lights.entries()].filter(([, each]) => Math.max(...each));
    const colours = (opacityOf) =>
      lit.map(([at, each]) => [at, [...onScreen(each), 255 * opacityOf(Math.max(...each))]]);
    paint(
      leds,
      colours(() => 1),
    );
    // Near the screen's white, only the glow can still grow.
    paint(halo, colours(Math.sqrt));
  }

  paint(
    blanks,
    gaps.map((at) => [at, BEZEL]),
  );
  return { nodes: [blanks, halo, leds], light };
}

/** A hand-wired board has a hole for each LED. Those right of its empty column are for keys. */
function holes({ width, height, gaps }) {
  const hole = (at) => el("i", { is: { hole: !gaps.includes(at), small: at % width > width / 2 } });
  const nodes = range(0, width * height - 1).map(hole);

  function light(lights) {
    lights.forEach((each, at) => {
      const strongest = Math.max(...each);
      nodes[at].style.setProperty("--light", strongest ? `rgb(${onScreen(each)})` : "");
      nodes[at].style.setProperty("--glow", Math.sqrt(strongest));
    });
  }

  return { nodes, light };
}

function channelsOf(pixel) {
  return pixel.match(/../g).map((value) => parseInt(value, 16) / 255);
}

/** Red, green and blue. The three share one gain, which keeps the hue. */
function onScreen(light) {
  const strongest = Math.max(...light);
  const exposed = Math.max(FAINTEST, 1 - Math.exp(-EXPOSURE * strongest));
  return light.map((value) => 255 * ((value / strongest) * exposed) ** (1 / GAMMA));
}
