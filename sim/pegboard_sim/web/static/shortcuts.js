// Which of the page's shortcuts a build has the buttons for.

export function shortcutsOf({ scheme, buttons }) {
  const has = (control) => buttons.includes(control);
  const isSelecting = has("slot1") && scheme !== "cycle";
  const select = isSelecting || has("left") || scheme === "knob";
  return {
    slot: has("slot1"),
    select: select && !has("slot1"),
    drag: select && has("colour1") && scheme !== "colours",
    peg: has("colour1") || (isSelecting && has("copy")),
    row: has("copy"),
    takeBack: !has("back") && (isSelecting || scheme === "colours"),
  };
}
