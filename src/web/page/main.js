// Ties the page together: the choices of problem and language, the drafts, and the calls.

import { addAttempt, showAttempts } from "./attempts.js";
import { button, find } from "./dom.js";
import { area, setCode } from "./editor.js";
import { hideResult, refresh, showError, showProgress, showReport, useInput } from "./result.js";
import { Failure, call, takeTokenFromLink } from "./service.js";
import { recall, remember } from "./storage.js";
import { content, locale, say, showWords, switchLocale } from "./words.js";

/** No solution is as large as this, and no server takes one. */
const MOST_FILE_BYTES = 2 << 20;

const [problem, language] = ["problem", "language"].map((id) => find(id, HTMLSelectElement));
const [submit, run, answer] = ["submit", "run", "answer"].map((id) => find(id, HTMLButtonElement));
const input = find("input", HTMLTextAreaElement);
const picker = find("file", HTMLInputElement);
const tokenForm = find("token-form", HTMLFormElement);

/** Until the server has said which it has, all are offered. */
let languages = content().languages;
/** @type {typeof languages} The same with their limits for the chosen problem, if it has its own. */
let ownLimits = [];
let canJudge = true;
/** @type {AbortController | undefined} */
let pending;

const draftKey = () => `draft/${problem.value}/${language.value}`;
const chosenLanguage = () => languages.find(({ name }) => name === language.value) ?? languages[0];
/** What the list's value begins with for a problem of the server's folder. */
const FOLDER = "folder/";
const isFolder = () => problem.value.startsWith(FOLDER);
const current = () => ({ problem: problem.value, language: language.value, code: area.value });
const request = () => ({
  variant: isFolder() ? { problemName: problem.value.slice(FOLDER.length) } : content().problems[problem.value].variant,
  language: chosenLanguage(),
  code: area.value,
  input: input.value,
  locale,
});

/** Shows everything that depends on the problem or on the page's language. */
async function showProblem() {
  showWords();
  showAttempts(problem.value, restore);
  answer.hidden = isFolder();
  if (!isFolder()) return showStatement({ ...content().problems[problem.value], languages: [] });
  showStatement({ statement: "", examples: [], languages: [] });
  const asked = [problem.value, locale].join();
  const stated = await call("problem", { variant: request().variant, locale }).catch(showError);
  if (stated && asked === [problem.value, locale].join()) showStatement(stated);
}

/** @param {import("./service.js").Replies["problem"]} stated */
function showStatement({ statement, examples, languages: limited }) {
  find("statement", HTMLElement).innerHTML = statement;
  const slider = /** @type {HTMLInputElement | null} */ (document.querySelector("#generations input"));
  if (slider) {
    const figures = find("generations", HTMLElement).querySelectorAll("figure");
    const step = () => figures.forEach((it, index) => (it.hidden = index !== slider.valueAsNumber));
    slider.oninput = step;
    step();
  }
  const buttons = examples.map((text, index) => button(`${say("example")} ${index + 1}`, () => useInput(text)));
  find("examples", HTMLElement).replaceChildren(...buttons);
  input.value = recall(`input/${problem.value}`, examples[0] ?? "");
  ownLimits = limited;
  showLimits();
}

function showLimits() {
  const { cpuSeconds, memoryMib, version } = ownLimits.find(({ name }) => name === language.value) ?? chosenLanguage();
  language.title = version ?? "";
  find("limits", HTMLElement).textContent = `${say("time-limit")}: ${cpuSeconds} · ${say("memory-limit")}: ${memoryMib}`;
}

function showDraft() {
  setCode(recall(draftKey(), ""));
  showLimits();
}

function showLanguages() {
  const before = language.value;
  language.replaceChildren(...languages.map(({ name }) => new Option(name)));
  language.value = before || recall("language", "c++");
  if (!language.value) language.selectedIndex = 0;
  if (language.value === before) return showLimits();
  // What was typed for a language that the server lacks stays within reach.
  if (before) addAttempt({ ...current(), language: before });
  showAttempts(problem.value, restore);
  showDraft();
}

function enableButtons() {
  submit.disabled = run.disabled = !canJudge || Boolean(pending);
  answer.disabled = Boolean(pending);
}

/**
 * Puts code in the editor. The draft that it replaces goes into the list of attempts.
 * @param {string} code
 * @param {string | null} name Its language, if that is known.
 */
function replaceCode(code, name) {
  if (languages.some((it) => it.name === name)) language.value = name ?? "";
  remember("language", language.value);
  addAttempt({ ...current(), code: recall(draftKey(), "") });
  remember(draftKey(), code);
  showDraft();
  showAttempts(problem.value, restore);
}

/** @param {import("./attempts.js").Attempt} attempt */
function restore({ code, language: name, judged }) {
  replaceCode(code, name);
  area.focus();
  if (judged && !pending) showReport(() => judged.reports[locale].html, code);
}

/** Asks the server which languages it has, and so learns whether it takes the token. */
async function connect() {
  try {
    const offered = (await call("languages", { variant: content().problems.squares.variant })).languages;
    canJudge = offered.length > 0;
    languages = canJudge ? offered : languages;
    tokenForm.hidden = true;
    find("cannot-judge", HTMLElement).hidden = canJudge;
    showLanguages();
    enableButtons();
    await listFolders();
  } catch (error) {
    if (!askForToken(error)) showError(error);
  }
}

/** Adds the problems of the server's folder to the list, and returns to the one that was chosen last. */
async function listFolders() {
  const { problems } = await call("problems", { locale });
  if (isFolder() || problem.querySelector(`[value^="${FOLDER}"]`)) return;
  problem.append(...problems.map(({ name, title }) => new Option(title === name ? name : `${name}: ${title}`, FOLDER + name)));
  if (!chooseLast() || !isFolder()) return;
  showProblem();
  showDraft();
}

/** Chooses the problem that was chosen last, if the list has it. */
function chooseLast() {
  const last = Array.from(problem.options).find(({ value }) => value === recall("problem", ""));
  if (last) last.selected = true;
  return Boolean(last);
}

/** @param {unknown} error */
function askForToken(error) {
  if (!(error instanceof Failure && error.code === "Unauthenticated")) return false;
  tokenForm.hidden = false;
  find("token-wrong", HTMLElement).hidden = !recall("token", "");
  return true;
}

/**
 * Makes one call at a time, which can be cancelled.
 * @param {string} waitingFor
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
async function attempt(waitingFor, work) {
  if (pending) return;
  pending = new AbortController();
  showProgress({ progress: say(waitingFor) });
  enableButtons();
  try {
    await work(pending.signal);
  } catch (error) {
    askForToken(error);
    showError(error);
  }
  pending = undefined;
  enableButtons();
}

function requireCode() {
  if (!area.value.trim()) throw new Failure("NoCode");
  return request();
}

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  attempt("sending", async (signal) => {
    if (file.size > MOST_FILE_BYTES) throw new Failure("OutOfRange");
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
    const decoded = await call("decode", { file: { name: file.name, content: btoa(bytes.join("")) } }, signal);
    hideResult();
    replaceCode(decoded.code, decoded.language);
    area.focus();
  });
}

submit.onclick = () =>
  attempt("sending", async (signal) => {
    const sent = current();
    /** @type {import("./service.js").Judged | undefined} */
    let beforeFix;
    const judging = call("judge", requireCode(), signal, (progress) => {
      const { judged } = progress;
      beforeFix ??= judged;
      showProgress(progress);
      if (judged) showReport(() => judged.reports[locale].html, sent.code, true);
    });
    // The verdict stands if the search for a fix is cancelled, or breaks off.
    const judged = await judging.catch((error) => beforeFix ?? Promise.reject(error));
    addAttempt({ ...sent, judged });
    showAttempts(problem.value, restore);
    showReport(() => judged.reports[locale].html, sent.code);
  });
run.onclick = () =>
  attempt("running", async (signal) => {
    const sent = requireCode();
    const { html } = await call("run", sent, signal);
    showReport(() => html, sent.code);
  });
answer.onclick = () =>
  attempt("running", async (signal) => {
    const { html } = await call("answer", { ...request(), code: "" }, signal);
    showReport(() => html, "");
  });
find("cancel", HTMLElement).onclick = () => pending?.abort();

problem.onchange = () => {
  remember("problem", problem.value);
  if (!pending) hideResult();
  showProblem();
  showDraft();
};
language.onchange = () => {
  remember("language", language.value);
  showDraft();
};
find("switch", HTMLElement).onclick = () => {
  switchLocale();
  showProblem();
  refresh();
};
area.addEventListener("input", () => remember(draftKey(), area.value));
// Another tab has changed the draft, and typing here must not undo that.
onstorage = () => recall(draftKey(), "") === area.value || showDraft();
input.oninput = () => remember(`input/${problem.value}`, input.value);

find("open", HTMLElement).onclick = () => picker.click();
picker.onchange = () => {
  openFile(picker.files?.[0]);
  picker.value = "";
};
// A file that is dropped anywhere else would make the browser leave the page.
document.ondragover = document.ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") openFile(event.dataTransfer.files[0]);
};

tokenForm.onsubmit = (event) => {
  event.preventDefault();
  remember("token", find("token", HTMLInputElement).value);
  hideResult();
  connect();
};
onhashchange = () => takeTokenFromLink() && connect();

takeTokenFromLink();
chooseLast();
showLanguages();
showProblem();
document.body.hidden = false;
connect();
