// Fills in the header that the pages share, and adds the live region behind `announce`.
// A play link's page has no header, so that it leads nowhere else.

import { el } from "./dom.js";
import { changeKeyButton } from "./key.js";
import { urlOf } from "./root.js";

const PAGES = { Play: "./", Solve: "solve", Make: "make", Library: "library", Rover: "rover", API: "docs" };

function fill(header) {
  const links = Object.entries(PAGES).map(([name, path]) =>
    el("a", { href: urlOf(path), "aria-current": name === header.dataset.page && "page" }, name),
  );
  const brand = el(
    "a",
    { class: "brand", href: urlOf("./"), "aria-label": "wordsearch" },
    el("img", { src: urlOf("assets/common/icon.svg"), alt: "", width: 28, height: 28 }),
    el("span", {}, "wordsearch"),
  );
  header.append(el("div", {}, brand, el("nav", { "aria-label": "Pages" }, links, changeKeyButton({ class: "quiet" }))));
}

document.querySelectorAll(".site-header").forEach(fill);
document.body.append(el("div", { id: "announcer", class: "visually-hidden", "aria-live": "polite" }));
