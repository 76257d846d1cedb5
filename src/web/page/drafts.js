// The code that is being written: one draft for each problem and language.
//
// A tab that has not edited a draft follows the other tabs. Where two have edited it, each keeps its own text.
// The last that was typed is the stored draft, and the other waits among the attempts until its tab goes on with it.

import { attempts, removeAttempt, shelve, wasSent } from "./attempts.js";
import { notify } from "./dom.js";
import { History } from "./history.js";
import { keys, recall, remember, whenAnotherTabStores } from "./storage.js";
import { say } from "./words.js";

const PREFIX = "draft/";

/** @type {Map<string, Draft>} */
const opened = new Map();

export class Draft {
  /**
   * @param {string} problem
   * @param {string} language
   */
  static of(problem, language) {
    const key = `${PREFIX}${problem}/${language}`;
    const draft = opened.get(key) ?? new Draft(key, problem, language);
    opened.set(key, draft);
    return draft;
  }

  /**
   * @param {string} key
   * @param {string} problem
   * @param {string} language
   */
  constructor(key, problem, language) {
    this.key = key;
    this.problem = problem;
    this.language = language;
    /** The text that this tab has last read or written. If another is stored, that is another tab's. */
    this.known = this.waiting()?.code ?? recall(key, "");
    this.history = new History(this.known);
    this.isEdited = Boolean(this.waiting());
    /** The stored draft, while that is another tab's text. */
    this.rival = this.known === recall(key, "") ? "" : recall(key, "");
    /** It is still just what was carried over from another language. */
    this.isCopy = false;
  }

  get code() {
    return this.history.text;
  }

  save() {
    const stored = recall(this.key, "");
    if (stored !== this.known && stored !== this.code) shelve({ ...this, code: stored });
    remember(this.key, this.code);
    const waiting = this.waiting();
    if (waiting && !wasSent(waiting) && waiting.code !== stored) removeAttempt(waiting);
    remember(this.key, undefined, "sessionStorage");
    this.known = this.code;
    this.rival = "";
    this.isEdited = true;
    this.isCopy = false;
  }

  /** Lists the code for good, before something else takes its place. Gives whether there was any. */
  setAside() {
    remember(this.key, undefined, "sessionStorage");
    return Boolean(shelve(this));
  }

  /** @param {string} code */
  startAsCopy(code) {
    this.history = new History(code);
    this.save();
    this.isCopy = true;
  }

  /** A student who only passes through a language leaves no draft in it. */
  dropIfCopy() {
    if (!this.isCopy || recall(this.key, "") !== this.code) return;
    remember(this.key, undefined);
    opened.delete(this.key);
  }

  storedByAnotherTab() {
    const stored = recall(this.key, "");
    if (!this.isEdited && stored !== this.code) this.history = new History(stored);
    this.rival = stored === this.code ? "" : stored;
    if (stored === this.code) this.known = stored;
    else if (!this.waiting() && this.code.trim()) {
      remember(this.key, shelve(this)?.time, "sessionStorage");
      notify(say("other-tab"));
    }
  }

  /** This tab's own text, while another tab's is the stored draft. */
  waiting() {
    const time = recall(this.key, 0, "sessionStorage");
    return attempts.find((it) => it.time === time);
  }
}

/** @returns {import("./attempts.js").Code[]} Every stored draft that has some code. */
export function storedDrafts(prefix = "") {
  const read = (/** @type {string} */ key) => {
    const slash = key.lastIndexOf("/");
    return { problem: key.slice(PREFIX.length, slash), language: key.slice(slash + 1), code: recall(key, "") };
  };
  const all = keys().filter((key) => key.startsWith(PREFIX + prefix));
  return all.map(read).filter(({ code }) => code.trim());
}

whenAnotherTabStores((key) => opened.get(key)?.storedByAnotherTab());
