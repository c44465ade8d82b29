// The keys. Each is a button: down while the key is down, so that holds work too.

import { el } from "../../static/js/dom.js";

const SLOT_KEYS = "qwertyu";
const NAMED_KEYS = {
  ok: "Enter",
  copy: "C",
  hint: "H",
  menu: "M",
  left: "ArrowLeft",
  right: "ArrowRight",
  up: "ArrowUp",
  down: "ArrowDown",
  back: "Backspace",
  power_off: "P",
};
const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Backspace: "⌫" };
const ITEM_KEYS = ["ArrowUp", "ArrowDown"];
const TURNS = { ArrowLeft: -1, ArrowRight: 1 };
// With the focus on one of these, Enter, Space and the arrows keep their usual meanings.
const WIDGETS = "a, button, input, select, summary";

export function keyFor(control) {
  const [, kind, number] = control.match(/^([a-z_]+)(\d*)$/);
  if (kind === "slot") return SLOT_KEYS[number - 1].toUpperCase();
  return kind === "colour" ? String(number % 10) : NAMED_KEYS[control];
}

/** The keys that make a gesture of the board's table. */
export function keysOf({ how, controls }) {
  return how === "turn" ? Object.keys(TURNS) : controls.map(keyFor);
}

export function keyCaps(keys) {
  const caps = keys.map((key) => el("kbd", SIGNS[key] ?? key));
  return caps.length > 3 ? [caps[0], "…", caps.at(-1)] : caps;
}

/** `scene` gives the `build` and the latest `view`. */
export function listenToKeys(buttons, scene) {
  addEventListener("keydown", (event) => {
    // macOS sends no keyup for any key while Command is down.
    if (event.metaKey) buttons.releaseAll();
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (document.querySelector("dialog")) return;
    const act = meaningOf(event, buttons, scene());
    if (!act) return;
    event.preventDefault();
    if (!event.target.closest(".device")) focusDevice();
    if (!event.repeat || event.key in TURNS) act();
  });
  addEventListener("keyup", (event) => buttons.release(event.code, event.timeStamp));
}

/** So that the next Enter is OK, and not whatever was last clicked. */
export function focusDevice() {
  document.querySelector(".device").focus({ preventScroll: true });
}

function meaningOf(event, buttons, { build, view }) {
  const { key, target } = event;
  if (key === "Escape" && target.matches(WIDGETS)) return focusDevice;
  // A list takes letters and digits too, to find its entries by.
  if (target.matches("select") || (key.startsWith("Arrow") && target.matches("input"))) return null;
  const control =
    focusedControl(event) ??
    build.buttons.find((name) => isKeyFor(name, event)) ??
    menuControl(event, build, view);
  if (control) return () => buttons.press(event.code, control, event.timeStamp);
  return shortcut(key, buttons, build, view);
}

/** What a key does where the build has no button for it. */
function shortcut(key, buttons, build, view) {
  const isInMenu = view?.status?.menu;
  if (key === "Backspace") return () => buttons.takeBack();
  if (key.toUpperCase() === "M" || (key === "Escape" && isInMenu))
    return () => buttons.toggleMenu();
  if (!build.encoder) return null;
  if (key in TURNS) return () => buttons.turn(TURNS[key]);
  return isInMenu && ITEM_KEYS.includes(key) && (() => buttons.turn(key === "ArrowUp" ? -1 : 1));
}

function focusedControl({ key, target }) {
  return key === "Enter" || key === " " ? target.dataset.control : undefined;
}

function menuControl({ key }, build, view) {
  if (!view?.status?.menu) return undefined;
  if (key === "Escape") return build.buttons.find((control) => control === "menu");
  const stepsItems = ({ action }) => action === "change_item" || action === "edit_number";
  return view.gestures.find(stepsItems)?.controls[ITEM_KEYS.indexOf(key)];
}

function isKeyFor(control, { key, code, target }) {
  if (key === "Enter") return control === "ok" && !target.matches(WIDGETS);
  // Digits go by their place, as some layouts shift them, and QWERTZ has its Z where Y would be.
  const digit = code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  const meant = digit ?? (code === "KeyY" ? "y" : key);
  return meant.toUpperCase() === keyFor(control).toUpperCase();
}
