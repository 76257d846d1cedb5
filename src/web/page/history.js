// Undo and Redo. A browser has one history for a whole page, and would apply one text's edits to another.

/** The oldest steps are dropped once a history holds about this much. */
const MOST_CHARACTERS = 10_000_000;
/** Edits of one of these kinds that follow each other are one step. */
const RUNS = ["insertText", "insertCompositionText", "deleteContentBackward", "deleteContentForward"];

/** A text, and all that it has been. */
export class History {
  /** @param {string} text */
  constructor(text) {
    this.texts = [text];
    this.at = 0;
    /** The kind of edit that would still join the last step. */
    this.run = "";
  }

  get text() {
    return this.texts[this.at];
  }

  /**
   * @param {string} text
   * @param {string} kind The `inputType` of the edit.
   */
  record(text, kind = "") {
    if (text === this.text) return;
    if (!RUNS.includes(kind) || kind !== this.run) this.at += 1;
    this.texts.splice(this.at, Infinity, text);
    this.run = kind;
    const excess = Math.max(0, this.at - Math.ceil(MOST_CHARACTERS / (text.length + 1)));
    this.texts.splice(0, excess);
    this.at -= excess;
  }

  /** @param {number} steps */
  move(steps) {
    this.at = Math.max(0, Math.min(this.texts.length - 1, this.at + steps));
    this.run = "";
  }
}

/** @type {Record<string, number>} */
const STEPS = { historyUndo: -1, historyRedo: 1 };

/**
 * -1 for the keys of Undo, 1 for those of Redo, and otherwise 0.
 * @param {KeyboardEvent} event
 */
export function stepOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return 0;
  // While Hangul is being typed, only the place of a key tells its letter.
  const letter = (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? 1 : -1;
  return letter === "y" && ctrlKey ? 1 : 0;
}

/** A text area that edits one history at a time. */
export class Field {
  /**
   * @param {HTMLTextAreaElement} area
   * @param {() => void} edited
   */
  constructor(area, edited) {
    this.area = area;
    this.edited = edited;
    this.history = new History("");
    let caret = 0;
    const endStepIfMoved = () => (area.selectionStart !== caret || area.selectionEnd !== caret) && this.endStep();

    area.addEventListener("compositionstart", endStepIfMoved);
    area.addEventListener("beforeinput", (event) => {
      if (event.inputType in STEPS) {
        event.preventDefault();
        this.move(STEPS[event.inputType]);
      } else if (!event.isComposing) {
        endStepIfMoved();
        if (event.data === " ") this.endStep();
      }
    });
    area.addEventListener("input", (event) => {
      const { inputType } = /** @type {InputEvent} */ (event);
      // Not every way to the browser's own Undo can be prevented, but what it has done can be replaced.
      if (inputType in STEPS) return this.move(STEPS[inputType]);
      this.history.record(area.value, inputType);
      caret = area.selectionEnd;
      edited();
    });
    area.addEventListener("keydown", (event) => {
      if (!stepOf(event) || event.isComposing) return;
      event.preventDefault();
      this.move(stepOf(event));
    });
  }

  /** @param {History} history */
  show(history) {
    this.history = history;
    this.area.value = history.text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
  }

  endStep() {
    this.history.run = "";
  }

  /** @param {string} text Undo takes it back. */
  replace(text) {
    this.#change(() => this.history.record(text));
  }

  /** @param {number} steps */
  move(steps) {
    this.#change(() => this.history.move(steps));
  }

  /** @param {number} line Counted from 1. */
  scrollTo(line) {
    const { area } = this;
    const height = parseFloat(getComputedStyle(area).lineHeight);
    const top = (line - 1) * height;
    if (top < area.scrollTop || top + 2 * height > area.scrollTop + area.clientHeight) {
      area.scrollTop = top - area.clientHeight / 2;
    }
  }

  /**
   * Changes the history, and puts the caret at the end of what has changed.
   * @param {() => void} change
   */
  #change(change) {
    const old = this.history.text;
    change();
    const { text } = this.history;
    if (this.area.value !== text) this.area.value = text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let start = 0;
    while (start < shorter && old[start] === text[start]) start += 1;
    let end = 0;
    while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end += 1;
    this.area.setSelectionRange(text.length - end, text.length - end);
    this.scrollTo(text.slice(0, start).split("\n").length);
    this.edited();
  }
}
