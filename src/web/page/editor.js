// A text area with line numbers and indentation.

import { find, make } from "./dom.js";

const INDENT = "    ";

export const area = find("code", HTMLTextAreaElement);
const gutter = find("gutter", HTMLElement);
/** After Escape, the next Tab moves the focus as it does everywhere else. */
let letsTabOut = false;

/** @param {string} code */
export function setCode(code) {
  area.value = code;
  area.setSelectionRange(0, 0);
  area.scrollTo(0, 0);
  numberLines();
}

/** Numbers the lines, and marks one of them unless it is 0. */
export function numberLines(marked = 0) {
  const numbers = area.value.split("\n").map((_, index) => index + 1);
  const at = numbers.includes(marked) ? marked : 0;
  const parts = [numbers.slice(0, Math.max(at - 1, 0)), at ? [at] : [], numbers.slice(at)];
  gutter.replaceChildren(...parts.map((part, index) => make(index === 1 ? "mark" : "span", "", part.join("\n"))));
  gutter.scrollTop = area.scrollTop;
}

/** @param {number} number */
export function selectLine(number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  area.scrollTo(0, (number - 1) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2);
  area.scrollIntoView({ block: "center" });
  numberLines(number);
}

/**
 * Replaces the selection. Only this old command leaves the change where Undo finds it.
 * @param {string} text
 */
function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @param {number} at */
const startOfLine = (at) => (at === 0 ? 0 : area.value.lastIndexOf("\n", at - 1) + 1);

/** @param {boolean} outwards */
function indent(outwards) {
  const { selectionStart, selectionEnd, value } = area;
  // Code that is indented with tabs goes on so, since Python refuses a mixture.
  const unit = /^\t/m.test(value) ? "\t" : INDENT;
  if (!outwards && selectionStart === selectionEnd) return type(unit);
  const start = startOfLine(selectionStart);
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const old = value.slice(start, end);
  const changed = outwards ? old.replace(/^(\t| {1,4})/gm, "") : old.replace(/^(?=.)/gm, unit);
  if (changed === old) return;
  area.setSelectionRange(start, end);
  type(changed);
  const caret = Math.max(start, selectionStart + changed.length - old.length);
  if (selectionStart === selectionEnd) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(start, start + changed.length);
}

function newLine() {
  const line = area.value.slice(startOfLine(area.selectionStart), area.selectionStart);
  const margin = /^[ \t]*/.exec(line)?.[0] ?? "";
  const unit = /^\t/m.test(area.value) ? "\t" : INDENT;
  type(`\n${margin}${/[:{]\s*$/.test(line) ? unit : ""}`);
}

/** A closing brace that is alone on its line goes one level back. */
function closeBrace() {
  if (/^[ \t]+$/.test(area.value.slice(startOfLine(area.selectionStart), area.selectionEnd))) indent(true);
  type("}");
}

area.addEventListener("keydown", (event) => {
  // Hangul is composed from several keys, and the last of them may be Enter or Tab.
  if (event.isComposing || event.ctrlKey || event.altKey || event.metaKey || event.key === "Shift") return;
  /** @type {Record<string, (() => void) | false>} */
  const actions = { Tab: !letsTabOut && (() => indent(event.shiftKey)), Enter: newLine, "}": closeBrace };
  const action = actions[event.key];
  letsTabOut = event.key === "Escape";
  if (!action) return;
  event.preventDefault();
  action();
});
area.addEventListener("input", () => numberLines());
area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
