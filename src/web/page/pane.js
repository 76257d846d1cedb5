// A place for the result of a call. Each problem has its own call there, so none shows under another problem.

import { button, find, make, redraw, view } from "./dom.js";
import { explain } from "./service.js";
import { locale, say } from "./words.js";
import { draft, editor } from "./workspace.js";

/**
 * @typedef {import("./service.js").Progress} Progress
 * @typedef {{key: string, controller: AbortController, waitingFor: string, progress?: Progress}} Pending
 */

export class Pane {
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  /** @type {Map<string, unknown>} */
  #errors = new Map();

  /** @param {string} id That of the element which has the result. */
  constructor(id) {
    this.body = find(id, HTMLElement);
    this.section = find(`${id}-pane`, HTMLElement);
    this.title = find(`${id}-title`, HTMLElement);
    const status = Object.assign(make("p", ""), { id: `${id}-status`, role: "status" });
    const bar = document.createElement("progress");
    bar.setAttribute("aria-labelledby", status.id);
    const cancel = button("", () => {
      this.cancel();
      this.title.focus();
    });
    const waiting = make("div", "waiting bar", status, bar, cancel);
    const error = make("div", "");
    this.body.before(waiting, error);

    view(
      () => [this.pending, this.pending?.progress, locale],
      () => {
        waiting.hidden = !this.pending;
        if (!this.pending) return;
        const { progress, waitingFor } = this.pending;
        status.textContent = progress?.progress[locale] ?? say(waitingFor);
        cancel.textContent = say("cancel");
        if (progress?.total) Object.assign(bar, { max: progress.total, value: progress.done });
        else bar.removeAttribute("value");
      },
    );
    view(
      () => [this.error, locale],
      () => error.replaceChildren(...(this.error ? [explain(this.error)] : [])),
    );
  }

  get pending() {
    return this.#pending.get(draft.problem);
  }

  get error() {
    return this.#errors.get(draft.problem);
  }

  cancel() {
    this.pending?.controller.abort();
  }

  clearError() {
    this.#errors.delete(draft.problem);
  }

  /**
   * Starts a call in place of this problem's last, unless that one is the same and is still under way.
   * @param {unknown[]} request What tells one call from another.
   * @param {string} waitingFor
   * @param {(signal: AbortSignal, watch: (progress: Progress) => void) => Promise<void>} work
   */
  async start(request, waitingFor, work) {
    const { problem } = draft;
    /** @type {Pending} */
    const pending = { key: JSON.stringify(request), controller: new AbortController(), waitingFor };
    if (this.pending?.key === pending.key) return;
    this.cancel();
    this.clearError();
    this.#pending.set(problem, pending);
    const working = work(pending.controller.signal, (progress) => {
      pending.progress = progress;
      redraw();
    });
    redraw();
    this.section.scrollTop = 0;
    // A student who is typing is left there, if the result is beside the editor.
    const isBeside = this.section.getBoundingClientRect().left >= editor.area.getBoundingClientRect().right;
    if (!(document.activeElement instanceof HTMLTextAreaElement && isBeside)) this.title.focus();
    const error = await working.catch((/** @type {unknown} */ it) => it);
    if (this.#pending.get(problem) !== pending) return;
    this.#pending.delete(problem);
    this.#errors.set(problem, error);
    redraw();
    if (problem === draft.problem && !error) this.announce();
  }

  /** Tells a screen reader the result, and brings it onto a narrow screen if the student is waiting for it. */
  announce() {
    find("spoken", HTMLElement).textContent = this.body.querySelector(".headline")?.textContent ?? "";
    if (document.activeElement === this.title) this.section.scrollIntoView({ block: "start" });
  }
}
