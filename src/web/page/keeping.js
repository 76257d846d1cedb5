// What this browser keeps, as the student sees it: the list of attempts, and the ways to take it along or be rid of it.

import { attempts, isNearlyFull, makeRoom, newestFirst, putBack, removeAttempt, wasSent } from "./attempts.js";
import { button, find, make, redraw, view } from "./dom.js";
import { storedDrafts } from "./drafts.js";
import { download, downloadCode } from "./files.js";
import { forgetEverything } from "./storage.js";
import { restore, stopShowing } from "./verdict.js";
import { locale, say } from "./words.js";
import { draft, replaceCode } from "./workspace.js";

/** @typedef {import("./attempts.js").Attempt} Attempt */

/** @param {Attempt} attempt */
const verdictOf = (attempt) => attempt.judged?.reports[locale].verdict ?? say(wasSent(attempt) ? "no-verdict" : "draft");

/** @param {Attempt} attempt */
function detailsOf({ language, code, time }) {
  const when = new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "medium" });
  return `${language} · ${new Blob([code]).size} B · ${when}`;
}

/** @type {Attempt[]} Their rows stay until the page is left, so that no other row moves under the pointer. */
let deleted = [];

/**
 * @param {HTMLElement} title
 * @param {string} details
 * @param {HTMLElement[]} buttons
 */
const row = (title, details, ...buttons) =>
  make("li", "bar", title, make("span", "faint", details), make("span", "buttons", ...buttons));

/** @param {Attempt} attempt */
function rowOf(attempt) {
  const { judged } = attempt;
  const change = button(say(deleted.includes(attempt) ? "undo" : "delete"), () => deleteOrPutBack(attempt));
  change.id = `change-${attempt.time}`;
  if (deleted.includes(attempt)) return row(make("span", "", say("deleted")), detailsOf(attempt), change);
  const title = judged ? make("strong", judged.isAccepted ? "good" : "bad") : make("span", "");
  title.textContent = verdictOf(attempt);
  const open = button(say("restore"), () => restore(attempt));
  return row(title, detailsOf(attempt), open, button(say("download"), () => downloadCode(attempt)), change);
}

/** @param {Attempt} attempt */
function deleteOrPutBack(attempt) {
  if (deleted.includes(attempt)) {
    deleted = deleted.filter((it) => it !== attempt);
    putBack(attempt);
  } else {
    deleted = [...deleted, attempt];
    removeAttempt(attempt);
    stopShowing(attempt);
  }
  redraw();
  document.getElementById(`change-${attempt.time}`)?.focus();
}

function showList() {
  const { problem, language, rival } = draft;
  // This tab's own text is in the editor. What it cannot see there is the other tab's.
  const isShown = (/** @type {Attempt} */ it) => it.problem === problem && (wasSent(it) || it !== draft.waiting());
  const rows = [...attempts, ...deleted].filter(isShown).sort(newestFirst).map(rowOf);
  if (rival.trim()) {
    rows.unshift(row(make("span", "", say("other-tabs-draft")), language, button(say("restore"), () => replaceCode(rival))));
  }
  find("attempts", HTMLElement).replaceChildren(...rows);
  find("no-attempts", HTMLElement).hidden = rows.length > 0;
  find("nearly-full", HTMLElement).hidden = !isNearlyFull;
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
view(() => [attempts, draft, draft.rival, locale], showList);
