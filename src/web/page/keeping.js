// What this browser keeps, as the student sees it: the list of attempts, and the ways to take it along or be rid of it.

import { attempts, isNearlyFull, makeRoom, putBack, removeAttempt, wasSent } from "./attempts.js";
import { button, find, make, notify, redraw, view } from "./dom.js";
import { storedDrafts } from "./drafts.js";
import { download, downloadCode } from "./files.js";
import { forgetEverything } from "./storage.js";
import { restore, stopShowing } from "./verdict.js";
import { locale, say } from "./words.js";
import { draft } from "./workspace.js";

/** @typedef {import("./attempts.js").Attempt} Attempt */

/** @param {Attempt} attempt */
const verdictOf = (attempt) => attempt.judged?.reports[locale].verdict ?? say(wasSent(attempt) ? "no-verdict" : "draft");

/** @param {Attempt} attempt */
const detailsOf = ({ language, time }) =>
  `${language} · ${new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" })}`;

/** @param {Attempt} attempt */
function row(attempt) {
  const { judged } = attempt;
  const verdict = judged ? make("strong", judged.isAccepted ? "good" : "bad") : make("span", "");
  verdict.textContent = verdictOf(attempt);
  const buttons = [
    button(say("restore"), () => restore(attempt)),
    button(say("download"), () => downloadCode(attempt)),
    button(say("delete"), () => remove(attempt)),
  ];
  return make("li", "bar", verdict, make("span", "faint", detailsOf(attempt)), make("span", "buttons", ...buttons));
}

/** @param {Attempt} attempt */
function remove(attempt) {
  removeAttempt(attempt);
  stopShowing(attempt);
  const undo = button(say("undo"), () => {
    putBack(attempt);
    notify();
    redraw();
  });
  notify(say("deleted"), undo);
  redraw();
  find("attempts-title", HTMLElement).focus({ preventScroll: true });
}

function downloadAll() {
  const part = (/** @type {string[]} */ heading, /** @type {string} */ code) => `===== ${heading.join(" · ")} =====\n${code}\n`;
  const drafts = storedDrafts().map(({ problem, language, code }) => part([problem, language, say("draft")], code));
  const listed = attempts.map((it) => part([it.problem, detailsOf(it), verdictOf(it)], it.code));
  download("dragon-code.txt", [...drafts, ...listed].join("\n"));
}

for (const it of document.querySelectorAll(".download-all")) it.addEventListener("click", downloadAll);
find("keeping", HTMLElement).onclick = () => find("kept", HTMLDialogElement).showModal();
find("forget", HTMLElement).onclick = forgetEverything;
find("make-room", HTMLElement).onclick = () => {
  makeRoom();
  redraw();
};
view(
  () => [attempts, draft.problem, locale],
  () => {
    const rows = attempts.filter(({ problem }) => problem === draft.problem).map(row);
    find("attempts", HTMLElement).replaceChildren(...rows);
    find("no-attempts", HTMLElement).hidden = rows.length > 0;
    find("nearly-full", HTMLElement).hidden = !isNearlyFull;
  },
);
