// What surrounds every page: the name, the links, the language, and whether the board answers.

import { el, fill, onChange, setText } from "./dom.js";
import { icon } from "./icons.js";
import { get } from "./requests.js";
import { chooseLanguage, language, languages, say } from "./words.js";

export class Frame {
  main = el("main");
  #header = el("header.top");
  #lamp = el("p.lamp");
  #alert = el("p.alert", { role: "alert" });
  #voice = el("div.unseen", { "aria-live": "polite", id: "voice" });
  #link = null;
  #name = el("small");
  #title = "";
  #simulator = el("a.simulator", { href: "sim", hidden: "" });

  /** `redraw` is called once another language has been chosen. */
  constructor(redraw, { linksToSimulator = false } = {}) {
    this.redraw = redraw;
    this.linksToSimulator = linksToSimulator;
    fill(document.body, this.#header, this.#alert, this.main, this.#voice);
    this.#learnName();
  }

  /** Each link has a `name`, an `href`, and perhaps `isCurrent`. */
  draw(title, links) {
    this.#title = title;
    this.#showTitle();
    const nav = links.length > 0 && el("nav", links.map(navLink));
    const simulator = this.linksToSimulator && fill(this.#simulator, say("page.simulator"));
    fill(this.#header, brand(this.#name), nav, this.#lamp, this.#languagePicker(), simulator);
    this.#showLink(this.#link, language);
  }

  setLink(link) {
    // A board that comes back may have been given another name.
    if (link === "live" && this.#link !== "live") this.#learnName();
    this.#link = link;
    this.#showLink(link, language);
  }

  /** For screen readers. Each line is added, so that a quick second does not cut off the first. */
  announce(text) {
    this.#voice.append(el("p", text));
    if (this.#voice.childElementCount > 5) this.#voice.firstChild.remove();
  }

  forgetAnnouncements() {
    fill(this.#voice);
  }

  /** The simulator's self-test has no name to give. */
  async #learnName() {
    const vitals = await get("api/vitals").catch(() => null);
    if (vitals) {
      setText(this.#name, vitals.name);
      this.#simulator.hidden = !vitals.simulator;
      this.#header.classList.toggle("simulated", this.linksToSimulator && vitals.simulator);
    }
    this.#showTitle();
  }

  #showTitle() {
    document.title = `${this.#title} · ${this.#name.textContent || "Pegboard"}`;
  }

  #showLink = onChange((link) => {
    if (link === null) return;
    const isFault = link !== "live" && link !== "connecting";
    document.body.dataset.link = link;
    fill(this.#lamp, isFault ? icon("warning") : el("i"), say(`link.${isFault ? "away" : link}`));
    setText(this.#alert, isFault ? say(`link.${link}`) : "");
  });

  #languagePicker() {
    const options = Object.entries(languages).map(([code, name]) =>
      el("option", { value: code, lang: code, selected: code === language }, name),
    );
    const onchange = (event) => this.#switchTo(event.target.value);
    return el("select", { id: "language", "aria-label": say("page.language"), onchange }, options);
  }

  async #switchTo(code) {
    await chooseLanguage(code);
    this.redraw();
    document.getElementById("language").focus();
  }
}

function brand(name) {
  const title = el("span", "Pegboard", name);
  return el("p.brand", el("img", { src: "static/icon.svg", alt: "" }), title);
}

function navLink({ name, href, isCurrent }) {
  return el("a", { href, "aria-current": isCurrent && "page" }, icon(name), say(`nav.${name}`));
}
