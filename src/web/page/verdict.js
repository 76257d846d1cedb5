// Submitting, and the verdict that is shown: that of the problem's last attempt, or of one that was opened again.

import { addAttempt, addVerdict, attempts, wasSent } from "./attempts.js";
import { find, notify, redraw, view } from "./dom.js";
import { Pane } from "./pane.js";
import { showReport } from "./report.js";
import { call } from "./service.js";
import { locale, say } from "./words.js";
import { draft, isInEditor, offer, program, replaceCode } from "./workspace.js";

/** @typedef {import("./attempts.js").Attempt} Attempt */

const pane = new Pane("result");
const [earlierCode, fix] = ["earlier-code", "fix"].map((id) => find(id, HTMLElement));
/** @type {Map<string, Attempt>} By problem. */
const chosen = new Map();

export const shownAttempt = () => chosen.get(draft.problem) ?? attempts.find((it) => it.problem === draft.problem && wasSent(it));
const shownHtml = () => shownAttempt()?.judged?.reports[locale].html;

/** @param {Attempt} attempt */
export function restore(attempt) {
  replaceCode(attempt.code, attempt.language);
  if (attempt.judged && !pane.pending) {
    chosen.set(attempt.problem, attempt);
    pane.clearError();
    pane.section.scrollTop = 0;
  }
  redraw();
}

/** @param {Attempt} attempt One that was deleted. */
export function stopShowing({ problem, time }) {
  if (chosen.get(problem)?.time === time) chosen.delete(problem);
}

function submit() {
  const { problem, language, code } = draft;
  pane.start([language, code], "sending", async (signal, watch) => {
    const request = program();
    const sent = { problem, language, code, isSent: true };
    const listed = addAttempt(sent);
    if (!listed) notify(say("too-large-to-list"));
    /** @type {Attempt} */
    const attempt = listed ?? { ...sent, time: Date.now() };
    chosen.set(problem, attempt);
    const keep = (/** @type {import("./service.js").Judged} */ judged) => {
      attempt.judged = judged;
      addVerdict(attempt.time, judged);
    };
    const judging = call("judge", request, signal, (progress) => {
      if (progress.judged) keep(progress.judged);
      watch(progress);
      if (progress.judged && problem === draft.problem) pane.announce();
    });
    // The verdict stands if the search for a fix is cancelled, or breaks off.
    keep(await judging.catch((error) => attempt.judged ?? Promise.reject(error)));
  });
}

find("submit", HTMLElement).onclick = submit;
view(
  () => [shownHtml(), shownAttempt()?.time, offer],
  () => {
    pane.body.after(earlierCode, fix);
    showReport(pane.body, shownHtml() ?? "", shownAttempt()?.code ?? "");
    pane.body.querySelector(".headline")?.after(earlierCode, fix);
  },
);
view(
  () => [shownHtml(), isInEditor(shownAttempt()), pane.pending, pane.error],
  () => {
    find("no-result", HTMLElement).hidden = Boolean(shownHtml() || pane.pending || pane.error);
    earlierCode.hidden = !shownHtml() || isInEditor(shownAttempt());
  },
);
