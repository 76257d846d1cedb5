// Shows a report that the server has laid out, with a button for each thing that the student can do about it.

import { button } from "./dom.js";
import { markLines, selectLine } from "./editor.js";
import { useInput } from "./input.js";
import { content, say } from "./words.js";
import { draft, languageNamed, openProblem, replaceCode } from "./workspace.js";

/**
 * @param {HTMLElement} place
 * @param {string} html The server has escaped everything in it that came from the user.
 * @param {string} code The source that the report is about.
 */
export function showReport(place, html, code) {
  place.innerHTML = html;
  const named = [];
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (place.querySelectorAll(".part"))) {
    const { input, line, language, variant } = part.dataset;
    const lines = line?.split(" ").map(Number) ?? [];
    const form = Object.entries(content().problems).find(([, it]) => JSON.stringify(it.variant) === variant)?.[0];
    if (input) part.append(button(say("use-input"), () => useInput(input)));
    if (line) part.append(button(say("go-to-line"), () => selectLine(code, lines[0])));
    if (language && languageNamed(language)) {
      part.append(button(`${say("use-language")}: ${language}`, () => replaceCode(draft.code, language)));
    }
    if (form) part.append(button(`${say("use-form")}: ${say(form)}`, () => moveTo(form)));
    named.push(...lines);
  }
  markLines(place.id, code, named);
}

/** @param {string} problem The draft is copied to it. */
function moveTo(problem) {
  const { code, language } = draft;
  openProblem(problem);
  replaceCode(code, language);
}
