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
 * the action's result, or to undefined if it failed or was cancelled, and takes the option `button`:
 * that button is shown as busy, and pressing it again meanwhile does nothing.
 */
export class Actions {
  #box;
  #region;
  #underWay = new Map(); // the controller of each action, and the function that starts it again
  #lastEnqueued = Promise.resolve();

  /**
   * `box` has role="alert". If it is in a dialog, closing the dialog cancels the actions.
   * `region` is an element to show as busy while any of them is under way.
   */
  constructor(box, { region = null } = {}) {
    this.#box = box;
    this.#region = region;
  }

  get isBusy() {
    return this.#underWay.size > 0;
  }

  /** Runs an action beside the others. */
  run(action, { button } = {}) {
    return this.#start(action, { button, again: () => this.run(action, { button }) });
  }

  /** Cancels the others, whose results are no longer wanted, and runs this one. */
  replace(action, { button } = {}) {
    if (!button?.ariaBusy) this.cancel();
    return this.#start(action, { button, again: () => this.replace(action, { button }) });
  }

  /** Runs an action once those that were enqueued before it have ended. */
  enqueue(action, { button } = {}) {
    const earlier = this.#lastEnqueued;
    const result = this.#start(action, { button, earlier, again: () => this.enqueue(action, { button }) });
    this.#lastEnqueued = Promise.allSettled([earlier, result]).then(() => undefined);
    return result;
  }

  /** Drops every action, and the last problem, because the page has moved on. */
  cancel() {
    for (const controller of this.#underWay.keys()) controller.abort();
    this.#box.replaceChildren();
  }

  /** The user won't wait any longer. Unlike `cancel`, this says so and offers another try. */
  #giveUp() {
    const restarts = [...this.#underWay.values()];
    this.cancel();
    const stopped = new Problem({ code: "no_answer", detail: "Stopped before the service answered." });
    showProblem(this.#box, stopped, () => restarts.forEach((again) => again()));
  }

  async #start(action, { button, earlier, again }) {
    if (button?.ariaBusy) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    this.#track(controller, button, again);
    this.#box.replaceChildren();
    try {
      if (earlier) await earlier;
      signal.throwIfAborted();
      return await action(clientFor(signal));
    } catch (error) {
      if (!(error instanceof Problem) && error !== signal.reason) throw error;
      if (!signal.aborted) showProblem(this.#box, error, again);
      return undefined;
    } finally {
      controller.abort(); // ends the busy state, and any request that the action left behind
    }
  }

  /** Shows that an action is under way, and lets the user cancel it, until its signal is aborted. */
  #track(controller, button, again) {
    const { signal } = controller;
    const dialog = this.#box.closest("dialog");
    const notice = slowNotice(() => this.#giveUp());
    const timer = setTimeout(() => dialog || document.body.append(notice), SLOW_MILLISECONDS);
    const showBusy = () => {
      if (button) button.ariaBusy = signal.aborted ? null : "true";
      if (this.#region) this.#region.ariaBusy = this.isBusy ? "true" : null;
    };
    // "close" comes a moment after the dialog has gone, and an answer could slip in before it.
    for (const type of ["beforetoggle", "close"]) dialog?.addEventListener(type, () => controller.abort(), { signal });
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
