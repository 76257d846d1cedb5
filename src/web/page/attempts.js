// The list of what was submitted from this browser.

import { button, find, make } from "./dom.js";
import { recall, remember } from "./storage.js";
import { locale, say } from "./words.js";

/** @typedef {{time: number, problem: string, language: string, code: string, judged?: import("./service.js").Judged}} Attempt */

/** The oldest attempts are dropped past these. A browser stores about five million characters. */
const MOST_ATTEMPTS = 50;
const MOST_CHARACTERS = 2_000_000;

/** @returns {Attempt[]} */
const all = () => recall("attempts", []);

/**
 * Lists an attempt. One with no verdict is a draft that is about to be replaced, and is listed only once.
 * @param {Omit<Attempt, "time">} attempt
 */
export function addAttempt(attempt) {
  const isListed = all().some(({ problem, code }) => problem === attempt.problem && code === attempt.code);
  if (!attempt.judged && (isListed || !attempt.code.trim())) return;
  // No solution is this large, and it would push all the others out.
  if (attempt.code.length > MOST_CHARACTERS / 4) return;
  const attempts = [{ ...attempt, time: Date.now() }, ...all()].slice(0, MOST_ATTEMPTS);
  while (attempts.length > 1 && JSON.stringify(attempts).length > MOST_CHARACTERS) attempts.pop();
  remember("attempts", attempts);
}

/**
 * @param {string} problem
 * @param {(attempt: Attempt) => void} restore
 */
export function showAttempts(problem, restore) {
  const rows = all()
    .filter((attempt) => attempt.problem === problem)
    .map((attempt) => {
      const { judged, language, time } = attempt;
      const when = new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
      const verdict = judged
        ? make("strong", judged.isAccepted ? "good" : "bad", judged.reports[locale].verdict)
        : make("span", "", say("draft"));
      const details = make("span", "faint", `${language} · ${when}`);
      return make("li", "bar", verdict, details, button(say("restore"), () => restore(attempt)));
    });
  find("attempts", HTMLElement).replaceChildren(...rows);
  find("no-attempts", HTMLElement).hidden = rows.length > 0;
}
