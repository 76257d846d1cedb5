// What the text area lacks of a code editor: colours, line numbers, marks and indentation.
//
// Its own text is transparent, and the lines that are in view are painted beneath it. So the caret, the
// selection and Hangul input are still the browser's.

import { coloured } from "./colours.js";
import { find, make, notify, view } from "./dom.js";
import { say } from "./words.js";
import { draft, editor, suffixOf } from "./workspace.js";

const INDENT = "    ";

const { area } = editor;
const [gutter, painted] = ["gutter", "lines"].map((id) => find(id, HTMLElement));
/** @type {import("./colours.js").Part[][]} */
let lines = [];
/** @type {Map<string, {code: string, numbers: number[]}>} The lines that each report names, in the code that it is about. */
const named = new Map();
/** @type {Set<number | undefined>} Where those lines are now. */
let marked = new Set();
/** After Escape, the next Tab moves the focus as it does everywhere else. */
let letsTabOut = false;

/**
 * Where a line of earlier code is in the draft, unless it has been changed.
 * @param {string} code
 * @param {number} number
 */
function lineNow(code, number) {
  const text = code.split("\n")[number - 1];
  const places = (/** @type {string} */ all) => all.split("\n").flatMap((line, index) => (line === text ? [index + 1] : []));
  const [before, now] = [code, draft.code].map(places);
  return before.length === now.length ? now[before.indexOf(number)] : undefined;
}

/**
 * @param {string} report Its earlier marks go.
 * @param {string} code
 * @param {number[]} numbers
 */
export function markLines(report, code, numbers) {
  named.set(report, { code, numbers });
  placeMarks();
}

function placeMarks() {
  marked = new Set([...named.values()].flatMap(({ code, numbers }) => numbers.map((it) => lineNow(code, it))));
  paint();
}

/**
 * Brings a line of earlier code into the editor's view.
 * @param {string} code
 * @param {number} number
 */
export function revealLine(code, number) {
  const now = lineNow(code, number);
  if (now) editor.scrollTo(now);
}

/**
 * @param {string} code
 * @param {number} number
 */
export function selectLine(code, number) {
  const now = lineNow(code, number);
  if (!now) return notify(say("line-changed"));
  const texts = draft.code.split("\n");
  const start = texts.slice(0, now - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.setSelectionRange(start, start + texts[now - 1].length);
  area.focus();
  area.scrollIntoView({ block: "nearest" });
  editor.scrollTo(now);
}

function paint() {
  const height = parseFloat(getComputedStyle(area).lineHeight);
  const first = Math.max(0, Math.floor(area.scrollTop / height) - 1);
  const shown = lines.slice(first, first + Math.ceil(area.clientHeight / height) + 2);
  const row = (/** @type {number} */ index, /** @type {(Node | string)[]} */ parts) =>
    make(marked.has(first + index + 1) ? "mark" : "div", "", ...parts);
  gutter.replaceChildren(...shown.map((_, index) => row(index, [String(first + index + 1)])));
  painted.replaceChildren(...shown.map((parts, index) => row(index, parts.map((it) => make("span", it.kind, it.text)))));
  const top = first * height - area.scrollTop;
  gutter.style.translate = `0 ${top}px`;
  painted.style.translate = `${-area.scrollLeft}px ${top}px`;
}

/**
 * Replaces the selection. Only this old command does so just as typing does, with its event and its scrolling.
 * @param {string} text
 */
function type(text) {
  editor.endStep();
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
area.addEventListener("scroll", paint);
new ResizeObserver(paint).observe(area);
view(
  () => [draft.code, suffixOf(draft.language)],
  () => {
    lines = coloured(draft.code, suffixOf(draft.language));
    placeMarks();
  },
);
