// The one way in which a page does anything that waits for the service.
//
// An action is a function `async (api) => …` that makes its requests and then shows their result.
// Its `api` belongs to it alone: once the action is cancelled, whatever it awaits from that client
// throws, so the lines that would show an old result never run. An action should take its target
// from constants that were set when the user acted, and not from the page's state after an `await`.

import { clientFor, Problem } from "./api.js";
import { el } from "./dom.js";
import { showProblem } from "./problems.js";

const SLOW_MILLISECONDS = 3000;

/**
 * The actions of one part of a page, which show their problems in one box and are cancelled together.
 *
 * `run`, `replace` and `enqueue` differ in what happens to the actions under way. Each resolves to
 * the action's result, or to undefined if it failed or was cancelled, and takes these options:
 * - `button` is shown as busy, and pressing it again meanwhile does nothing;
 * - `background` is for what the user did not ask for, such as polling. It leaves the last problem
 *   in the box, unless that was an outage and its own success shows that the outage is over. Its
 *   own problem is not scrolled into view.
 */
export class Actions {
  #box;
  #region;
  #onChange;
  #underWay = new Map(); // the controller of each action, and the function that starts it again
  #lastEnqueued = Promise.resolve();
  #outageNotice = null;

  /**
   * `box` has role="alert". If it is in a dialog, closing the dialog cancels the actions.
   * `region` is an element to show as busy while any of them is under way.
   * `onChange()` is called whenever one starts or ends.
   */
  constructor(box, { region = null, onChange = null } = {}) {
    this.#box = box;
    this.#region = region;
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#underWay.size > 0;
  }

  /** Runs an action beside the others. */
  run(action, options = {}) {
    return this.#start(action, { ...options, again: () => this.run(action, options) });
  }

  /** Cancels the others, whose results are no longer wanted, and runs this one. */
  replace(action, options = {}) {
    if (!options.button?.ariaBusy) this.#abortAll();
    return this.#start(action, { ...options, again: () => this.replace(action, options) });
  }

  /** Runs an action once those that were enqueued before it have ended. */
  enqueue(action, options = {}) {
    const earlier = this.#lastEnqueued;
    const result = this.#start(action, { ...options, earlier, again: () => this.enqueue(action, options) });
    this.#lastEnqueued = Promise.allSettled([earlier, result]).then(() => undefined);
    return result;
  }

  /** Drops every action, and the last problem, because the page has moved on. */
  cancel() {
    this.#abortAll();
    this.#box.replaceChildren();
  }

  #abortAll() {
    for (const controller of [...this.#underWay.keys()]) controller.abort();
  }

  /** The user won't wait any longer. Unlike `cancel`, this says so and offers another try. */
  #giveUp() {
    const restarts = [...this.#underWay.values()];
    this.#abortAll();
    const stopped = new Problem({ code: "no_answer", detail: "Stopped before the service answered." });
    this.#report(stopped, () => restarts.forEach((again) => again()));
  }

  async #start(action, { button, background, earlier, again }) {
    if (button?.ariaBusy) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    if (!background) this.#box.replaceChildren();
    this.#track(controller, { button, background, again });
    try {
      if (earlier) await earlier;
      signal.throwIfAborted();
      const result = await action(clientFor(signal));
      if (background) this.#outageNotice?.remove();
      return result;
    } catch (error) {
      if (!(error instanceof Problem) && error !== signal.reason) throw error;
      const isSaidAlready = background && error.isTemporary && this.#outageNotice?.isConnected;
      if (!signal.aborted && !isSaidAlready) this.#report(error, again, { background });
      return undefined;
    } finally {
      controller.abort(); // ends the busy state, and any request that the action left behind
    }
  }

  #report(problem, retry, { background = false } = {}) {
    showProblem(this.#box, problem, () => {
      this.#box.replaceChildren();
      retry();
    });
    this.#outageNotice = problem.isTemporary ? this.#box.firstChild : null;
    // The page must not move while someone types, or is busy with something else.
    const isInField = document.activeElement.matches("textarea, select, input");
    if (!background && !isInField) this.#box.scrollIntoView({ block: "nearest" });
  }

  /** Shows that an action is under way, and lets the user cancel it, until its signal is aborted. */
  #track(controller, { button, background, again }) {
    const { signal } = controller;
    const dialog = this.#box.closest("dialog");
    const notice = slowNotice(() => this.#giveUp());
    const timer = dialog || background ? null : setTimeout(() => document.body.append(notice), SLOW_MILLISECONDS);
    const showBusy = () => {
      if (button) button.ariaBusy = signal.aborted ? null : "true";
      if (this.#region) this.#region.ariaBusy = this.isBusy ? "true" : null;
      this.#onChange?.();
    };
    // "close" comes a moment after the dialog has gone, and an answer could slip in before it.
    const abortUnlessOpening = ({ newState }) => newState === "open" || controller.abort();
    for (const type of ["beforetoggle", "close"]) dialog?.addEventListener(type, abortUnlessOpening, { signal });
    signal.addEventListener("abort", () => {
      this.#underWay.delete(controller);
      clearTimeout(timer);
      notice.remove();
      showBusy();
    });
    this.#underWay.set(controller, again);
    showBusy();
  }
}

function slowNotice(onclick) {
  const stop = el("button", { type: "button", onclick }, "Stop waiting");
  return el("div", { class: "banner slow", role: "status" }, el("div", { class: "notice" }, "Still working…", stop));
}
