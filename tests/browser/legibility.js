// Finds text that cannot be read: cut off, or on top of other text. Also lists all that is said.
() => {
  const pieces = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    const [text, parent] = [node.data.trim(), node.parentElement];
    // The simulator's board scrolls, and its legend leaves the colours' names to screen readers.
    if (!text || parent.closest(".unseen, option, .game .stage, .help .legend .name")) continue;
    range.selectNode(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const spare = (bottom - top) / 4;
      const box = { left, right, top: top + spare, bottom: bottom - spare };
      if (right > left) pieces.push({ node, text, parent, ...box });
    }
  }

  const isOutside = (piece, box) =>
    piece.left < box.left - 1 ||
    piece.right > box.right + 1 ||
    piece.top < box.top - 1 ||
    piece.bottom > box.bottom + 1;

  function isClipped(piece) {
    for (let box = piece.parent; box !== document.body; box = box.parentElement) {
      const bounds = box.matches(".card, .tile, .badge, a, button, td, th, li, svg");
      const clips = getComputedStyle(box).overflowX !== "visible";
      if ((bounds || clips) && isOutside(piece, box.getBoundingClientRect())) return true;
    }
    return piece.left < 0 || piece.right > document.documentElement.clientWidth + 1;
  }

  /** The links along the bottom float over the page, and a table's columns need a gap. */
  function collide(one, other) {
    const [cell, otherCell] = [one, other].map(({ parent }) => parent.closest("td, th"));
    const gap = cell && otherCell && cell !== otherCell ? 12 : -1;
    return (
      one.node !== other.node &&
      one.parent.closest("nav") === other.parent.closest("nav") &&
      Math.max(one.left, other.left) - Math.min(one.right, other.right) < gap &&
      Math.max(one.top, other.top) < Math.min(one.bottom, other.bottom)
    );
  }

  /** A list's own text has no box, so it is set again with nothing to narrow it. */
  function isNarrowed(select) {
    const free = select.cloneNode();
    free.append(select.selectedOptions[0].cloneNode(true));
    Object.assign(free.style, { position: "absolute", minWidth: 0, maxWidth: "none" });
    select.after(free);
    const needed = free.offsetWidth;
    free.remove();
    return needed > select.offsetWidth + 1;
  }

  function isStruck(count) {
    const { x, y, width, height } = count.getBBox();
    const across = Array.from({ length: width }, (_, step) => new DOMPoint(x + step, y + height / 2));
    const lines = [...count.parentNode.querySelectorAll("path")];
    return lines.some((line) => across.some((point) => line.isPointInStroke(point)));
  }

  const all = (selector) => [...document.querySelectorAll(selector)];
  const overlaps = pieces.flatMap((one, index) =>
    pieces.slice(0, index).filter((other) => collide(one, other)).map((other) => [other, one]),
  );
  const faults = [
    ...pieces.filter(isClipped).map(({ text }) => `clipped: ${text}`),
    ...all("select").filter(isNarrowed).map((list) => `clipped: ${list.selectedOptions[0].text}`),
    ...overlaps.map(([one, other]) => `overlapping: ${one.text} / ${other.text}`),
    ...all(".histogram .count").filter(isStruck).map((count) => `struck: ${count.textContent}`),
  ];
  const said = [
    document.title,
    ...pieces.map(({ text }) => text),
    ...all("option, svg title").map((node) => node.textContent),
    ...all("[aria-label], [title]").map((node) => node.ariaLabel ?? node.title),
  ];
  return { faults, said: [...new Set(said)] };
}
