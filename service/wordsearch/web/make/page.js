// A page exactly as it will be printed, with buttons to turn it. Whatever would stop the printing,
// such as a letter that no font has, shows as this preview's problem.

import { Actions } from "../common/actions.js";
import { el } from "../common/dom.js";

const DOTS_PER_INCH = 96;

export class PagePreview {
  #image = el("img", { alt: "The printed page", hidden: true });
  #position = el("span", { class: "small number", "aria-live": "polite" });
  #turners = [this.#turner("Previous page", "←", -1), this.#turner("Next page", "→", 1)];
  #actions;
  #onWarnings;
  #warnedOf = null; // the options whose warnings are shown; turning a page keeps them
  #shown = null;

  /** `onWarnings` is given the work's warnings, whenever another work or other options are shown. */
  constructor(element, problemBox, onWarnings) {
    this.#onWarnings = onWarnings;
    const [previous, next] = this.#turners;
    element.append(this.#image, el("div", { class: "row" }, previous, this.#position, next));
    this.#actions = new Actions(problemBox, { region: element });
    this.clear();
  }

  /** `options` are the query parameters for printing. */
  show(work, options, number = 1) {
    if (this.#warnedOf !== options) this.#onWarnings([]);
    this.#actions.replace(async (api) => {
      const query = { ...options, to: "png", dpi: DOTS_PER_INCH, page_number: number };
      const file = await work.render(api, query).catch((problem) => {
        if (!api.signal.aborted) this.#display(null); // the old page is not this work's
        throw problem;
      });
      this.#display({ work, options, number, count: file.pageCount, url: URL.createObjectURL(file) });
      if (this.#warnedOf !== options) this.#onWarnings(await work.warningsOf(api, options, file));
      this.#warnedOf = options;
    });
  }

  clear() {
    this.#actions.cancel();
    this.#display(null);
  }

  #display(page) {
    if (this.#shown) URL.revokeObjectURL(this.#shown.url);
    this.#shown = page;
    this.#image.hidden = !page;
    if (page) this.#image.src = page.url;
    this.#position.parentElement.hidden = !(page?.count > 1);
    this.#position.textContent = page ? `Page ${page.number} of ${page.count}` : "";
    const [previous, next] = this.#turners;
    previous.ariaDisabled = String(page?.number === 1);
    next.ariaDisabled = String(page?.number === page?.count);
  }

  #turner(label, arrow, step) {
    const onclick = () => {
      const { work, options, number, count } = this.#shown;
      if (number + step >= 1 && number + step <= count) this.show(work, options, number + step);
    };
    return el("button", { type: "button", "aria-label": label, onclick }, arrow);
  }
}
