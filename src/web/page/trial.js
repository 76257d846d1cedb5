// One run on the student's own input, or only the right output for it.

import { find, redraw, view } from "./dom.js";
import { input } from "./input.js";
import { Pane } from "./pane.js";
import { showReport } from "./report.js";
import { call } from "./service.js";
import { locale } from "./words.js";
import { draft, editor, isBuiltIn, isInEditor, program, variantOf } from "./workspace.js";

const pane = new Pane("trial");
const answer = find("answer", HTMLButtonElement);
/** @type {Map<string, {html: string, code: string, isCurrent: () => boolean}>} By problem and locale, since a run is worded only once. */
const trials = new Map();
const key = () => `${locale}/${draft.problem}`;

/**
 * @param {"run" | "answer"} route
 * @param {() => object} request
 */
function start(route, request) {
  const { code, language } = draft;
  const { text } = input.history;
  const asked = key();
  pane.start([route, code, language, text], "running", async (signal) => {
    trials.delete(asked);
    const { html } = await call(route, { ...request(), input: text }, signal);
    const isCurrent = () => input.history.text === text && (route === "answer" || isInEditor({ code, language }));
    trials.set(asked, { html, code, isCurrent });
  });
}

find("run", HTMLElement).onclick = () => start("run", program);
answer.onclick = () => start("answer", () => ({ variant: variantOf(draft.problem) }));
find("close-trial", HTMLElement).onclick = () => {
  trials.delete(key());
  pane.cancel();
  pane.clearError();
  redraw();
  editor.area.focus();
};
view(
  () => [key(), trials.get(key()), pane.pending, pane.error],
  () => {
    const trial = trials.get(key());
    answer.hidden = !isBuiltIn(draft.problem);
    pane.section.hidden = !(trial || pane.pending || pane.error);
    showReport(pane.body, trial?.html ?? "", trial?.code ?? "");
  },
);
view(
  () => [trials.get(key())?.isCurrent()],
  () => (find("earlier-trial", HTMLElement).hidden = trials.get(key())?.isCurrent() ?? true),
);
