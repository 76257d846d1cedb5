// The fix of the attempt that is shown. It is given away a step at a time, so that the student can still find it.

import { find, redraw, view } from "./dom.js";
import { markLines, revealLine } from "./editor.js";
import { shownAttempt } from "./verdict.js";
import { locale, say } from "./words.js";
import { draft, editor, isInEditor } from "./workspace.js";

/** What the button says after each step. */
const NEXT = ["fix-show-line", "fix-show-change", "fix-apply"];

const [card, steps, status, next] = ["fix", "fix-steps", "fix-status", "fix-next"].map((id) => find(id, HTMLElement));
/** @type {Map<number, number>} The last step that was asked for, by the time of its attempt. */
const reached = new Map();
/** @type {{code: string, language: string} | undefined} What Apply has last refused to change. */
let refused;

function shownFix() {
  const attempt = shownAttempt();
  if (!attempt?.judged?.edits) return undefined;
  const { edits, reports } = attempt.judged;
  return { ...attempt, edits, texts: reports[locale].fix ?? [], step: reached.get(attempt.time) ?? 0 };
}

/** @param {{code: string, language: string, edits: import("./service.js").Edit[]}} fix */
function applied({ code, language, edits }) {
  const edited = (/** @type {string} */ text, /** @type {number} */ index) => {
    const after = edits.find(({ line }) => line === index + 1)?.after;
    return after === "" ? [] : [after ?? text];
  };
  return { code: code.split("\n").flatMap(edited).join("\n"), language };
}

next.onclick = () => {
  const fix = shownFix();
  if (!fix) return;
  if (fix.step < NEXT.length - 1) {
    reached.set(fix.time, fix.step + 1);
    revealLine(fix.code, fix.edits[0].line);
  } else if (isInEditor(fix)) editor.replace(applied(fix).code);
  else if (isInEditor(applied(fix))) editor.replace(fix.code);
  else refused = { code: draft.code, language: draft.language };
  redraw();
};
view(
  () => [shownFix()?.time, shownFix()?.step, locale],
  () => {
    const fix = shownFix();
    card.hidden = !fix;
    refused = undefined;
    // The invitation makes way for the steps, so that the hint below stays in view.
    steps.innerHTML = fix?.texts.slice(Math.min(fix.step, 1), fix.step + 1).join("") ?? "";
    markLines(card.id, fix?.code ?? "", fix?.step ? fix.edits.map(({ line }) => line) : []);
  },
);
view(
  () => [shownFix()?.time, shownFix()?.step, locale, draft, draft.code, refused],
  () => {
    const fix = shownFix();
    if (!fix) return;
    const isApplied = fix.step === NEXT.length - 1 && isInEditor(applied(fix));
    next.textContent = say(isApplied ? "undo" : NEXT[fix.step]);
    status.className = isApplied ? "good" : "bad";
    status.textContent = (isApplied && say("fix-applied")) || (isInEditor(refused) && say("fix-stale")) || "";
  },
);
