// The input box. Each problem has its own text there, which starts as its first example.

import { button, find, redraw, view } from "./dom.js";
import { Field, History } from "./history.js";
import { stated } from "./statement.js";
import { recall, remember } from "./storage.js";
import { locale, say } from "./words.js";
import { draft } from "./workspace.js";

/** A larger input came from a file, and would take the room that the code needs. */
const MOST_STORED = 50_000;

/** @type {Map<string, History>} */
const histories = new Map();
const key = () => `input/${draft.problem}`;

export const input = new Field(find("input", HTMLTextAreaElement), () => {
  const { text } = input.history;
  histories.set(draft.problem, input.history);
  remember(key(), text.length > MOST_STORED ? undefined : text);
  redraw();
});

/** @param {string} text */
export function useInput(text) {
  input.replace(text);
  input.area.focus();
}

view(
  () => [draft.problem, stated, locale],
  () => {
    const examples = stated?.examples ?? [];
    const history = histories.get(draft.problem) ?? new History(recall(key(), examples[0] ?? ""));
    if (history !== input.history) input.show(history);
    const buttons = examples.map((text, index) => button(`${say("example")} ${index + 1}`, () => useInput(text)));
    find("examples", HTMLElement).replaceChildren(...buttons);
  },
);
