// What the student is working on: the problem, the language, and the draft that the editor has for them.

import { button, find, notify, redraw, view } from "./dom.js";
import { Draft, storedDrafts } from "./drafts.js";
import { Field } from "./history.js";
import { Failure } from "./service.js";
import { recall, remember } from "./storage.js";
import { content, say } from "./words.js";

/** @type {Draft} */
export let draft;
/** @type {import("./service.js").Replies["offer"] | undefined} What the server has, once it has said so. */
export let offer;

export const editor = new Field(find("code", HTMLTextAreaElement), () => {
  draft.save();
  redraw();
});
const chooser = find("language", HTMLSelectElement);

/** @param {string} problem */
export const isBuiltIn = (problem) => Object.hasOwn(content().problems, problem);

/** @param {string} name A built-in name wins, as in a terminal, so a folder that has one is `./NAME`. */
export const problemOfFolder = (name) => (isBuiltIn(name) ? `./${name}` : name);

/** @param {string} problem */
export const variantOf = (problem) =>
  isBuiltIn(problem) ? content().problems[problem].variant : { problemName: problem.replace(/^\.\//, "") };

/** @param {string} problem */
export const linkTo = (problem) => `?problem=${encodeURIComponent(problem).replaceAll("%2F", "/")}`;

/** Until the server has said which it can run, and if it runs none, all are offered. */
export const languages = () => (offer?.languages.length ? offer.languages : content().languages);

/** @param {string} name */
export const languageNamed = (name) => languages().find((it) => it.name === name);

/** @param {string} name */
export const suffixOf = (name) => (languageNamed(name) ?? content().languages.find((it) => it.name === name))?.suffix ?? "txt";

/** @param {string} problem */
const languagesWithDrafts = (problem) =>
  storedDrafts(`${problem}/`).flatMap((it) => (it.problem === problem ? [it.language] : []));

/** @param {{code: string, language: string}} [earlier] */
export const isInEditor = (earlier) => earlier?.code === draft.code && earlier.language === draft.language;

/** What a call needs to run the draft. */
export function program() {
  if (!draft.code.trim()) throw new Failure("NoCode");
  const language = languageNamed(draft.language);
  if (!language) throw new Failure("NoLanguage");
  return { variant: variantOf(draft.problem), language, code: draft.code };
}

/**
 * Opens a problem in the student's usual language, unless its only code is in another.
 * @param {string} problem
 */
export function openProblem(problem) {
  const usual = recall("language", recall("language", "c++"), "sessionStorage");
  const written = languagesWithDrafts(problem);
  draft = Draft.of(problem, written.includes(usual) ? usual : (written[0] ?? usual));
  remember("problem", problem);
  if (location.search !== linkTo(problem)) history[location.search ? "pushState" : "replaceState"](null, "", linkTo(problem));
  notify();
  redraw();
}

/** @param {string} language */
function openLanguage(language) {
  if (language !== draft.language) draft.dropIfCopy();
  draft = Draft.of(draft.problem, language);
  remember("language", language);
  remember("language", language, "sessionStorage");
  notify();
}

/**
 * The code comes along, unless that language has a draft of its own.
 * @param {string} language
 */
function chooseLanguage(language) {
  const { code } = draft;
  openLanguage(language);
  if (code.trim() && !draft.code.trim()) draft.startAsCopy(code);
  else if (code.trim() && code !== draft.code) notify(say("own-draft"), button(say("bring-code"), () => replaceCode(code)));
  redraw();
}

/**
 * Puts code in the editor. The draft that it replaces goes into the list of attempts.
 * @param {string} code
 * @param {string} language
 */
export function replaceCode(code, language = draft.language) {
  openLanguage(language);
  redraw();
  if (code !== draft.code && draft.setAside()) notify(say("draft-shelved"));
  editor.replace(code);
  editor.area.focus();
}

/** @param {NonNullable<typeof offer>} offered */
export function takeOffer(offered) {
  offer = offered;
  if (!languageNamed(draft.language) && !draft.code.trim()) openLanguage(languages()[0].name);
  redraw();
}

chooser.onchange = () => chooseLanguage(chooser.value);
view(
  () => [draft.history],
  () => editor.show(draft.history),
);
view(
  () => [draft, offer],
  () => {
    // Code in a language that this server lacks stays within reach.
    const names = new Set([...languages().map(({ name }) => name), ...languagesWithDrafts(draft.problem), draft.language]);
    chooser.replaceChildren(...Array.from(names, (name) => new Option(name)));
    chooser.value = draft.language;
    chooser.title = languageNamed(draft.language)?.version ?? "";
  },
);
