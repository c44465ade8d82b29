// Dragging a colour from its button to a hole.
//
// The button went down as the drag began, and so has placed its peg already. A hold takes that
// back, so the drop lets go as a hold does, and then asks for the colour in the right hole.

import { el } from "../../static/js/dom.js";
import { colourPeg } from "../../static/js/pegs.js";

const START_PIXELS = 20;

export class Drags {
  #drags = new Map();

  /** `canDrag` says whether the build can put a colour in any hole just now. */
  constructor(buttons, canDrag) {
    this.buttons = buttons;
    this.canDrag = canDrag;
    // Or a finger that has rested on a colour would scroll the page.
    const keepStill = (event) => this.#drags.size && event.cancelable && event.preventDefault();
    addEventListener("touchmove", keepStill, { passive: false });
  }

  /** Is told each press that a pointer makes. */
  begin({ pointerId, clientX, clientY }, control) {
    const colour = Number(control.match(/^colour(\d+)$/)?.[1]);
    if (colour && this.canDrag()) this.#drags.set(pointerId, { colour, x: clientX, y: clientY });
  }

  move({ pointerId, clientX, clientY }) {
    const drag = this.#drags.get(pointerId);
    if (!drag) return;
    if (!drag.ghost && Math.hypot(clientX - drag.x, clientY - drag.y) < START_PIXELS) return;
    drag.ghost ??= document.body.appendChild(el("div.dragged", colourPeg(drag.colour)));
    drag.ghost.style.translate = `${clientX}px ${clientY}px`;
  }

  end({ type, pointerId, clientX, clientY }) {
    const drag = this.#drags.get(pointerId);
    this.#drags.delete(pointerId);
    drag?.ghost?.remove();
    const hole = drag?.ghost && type === "pointerup" && holeAt(clientX, clientY);
    if (!hole) return;
    this.buttons.releaseAsHold(pointerId);
    this.buttons.place(hole, drag.colour);
  }
}

/** A hole of the row being typed, or its slot button. Holes count from 1. */
function holeAt(x, y) {
  const { place, control } =
    document.elementFromPoint(x, y)?.closest("[data-place], .slot")?.dataset ?? {};
  return Number(place ?? control?.replace("slot", ""));
}
