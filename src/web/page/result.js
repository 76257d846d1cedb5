// The part of the page that shows progress, and then a report or an error.

import { button, find, make } from "./dom.js";
import { area, numberLines, selectLine } from "./editor.js";
import { Failure } from "./service.js";
import { say } from "./words.js";

/** @type {Record<string, string>} */
const MESSAGES = {
  Aborted: "cancelled",
  Unauthenticated: "error-token",
  Unavailable: "error-away",
  Cancelled: "error-away",
  ResourceExhausted: "error-busy",
  OutOfRange: "error-large",
  NoCode: "no-code",
};

const [outcome, result, waiting] = ["outcome", "result", "waiting"].map((id) => find(id, HTMLElement));
const input = find("input", HTMLTextAreaElement);
const bar = find("progress", HTMLProgressElement);
/** Shows the result again, in the language that is now chosen. */
export let refresh = () => {};

/** @param {import("./service.js").Progress} progress */
export function showProgress({ progress, done, total }) {
  find("status", HTMLElement).textContent = progress;
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  if (waiting.hidden) show(() => result.replaceChildren(), true);
}

/**
 * @param {() => string} html The server has escaped everything in it that came from the user.
 * @param {string} code The source that the report is about.
 * @param {boolean} isWaiting A fix is still being searched for.
 */
export function showReport(html, code, isWaiting = false) {
  show(() => {
    result.innerHTML = html();
    const parts = /** @type {HTMLElement[]} */ ([...result.querySelectorAll(".part")]);
    for (const part of parts) {
      const { input: failing, line } = part.dataset;
      if (failing) part.append(button(say("use-input"), () => useInput(failing)));
      if (line) part.append(button(say("go-to-line"), () => selectLine(Number(line))));
    }
    if (area.value === code) numberLines(Number(parts.find((part) => part.dataset.line)?.dataset.line ?? 0));
  }, isWaiting);
}

/** @param {unknown} error */
export function showError(error) {
  const { code, message } = error instanceof Failure ? error : new Failure("Unknown", String(error));
  show(() => {
    const text = make("p", code === "Aborted" ? "" : "bad", say(MESSAGES[code] ?? "error-other"));
    text.role = "alert";
    result.replaceChildren(text, ...(message ? [Object.assign(make("p", "faint", message), { lang: "en" })] : []));
  });
}

export function hideResult() {
  outcome.hidden = true;
  refresh = () => {};
}

/** @param {string} text */
export function useInput(text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
  input.focus();
}

/** @param {() => void} fill */
function show(fill, isWaiting = false) {
  refresh = fill;
  fill();
  outcome.hidden = false;
  waiting.hidden = !isWaiting;
  // A student who has gone back to typing is left there.
  if (document.activeElement instanceof HTMLTextAreaElement) return;
  find("result-title", HTMLElement).focus({ preventScroll: true });
  outcome.scrollIntoView({ block: outcome.offsetHeight > innerHeight ? "start" : "nearest" });
}
