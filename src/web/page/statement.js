// The chosen problem: its statement, its limits, and its place in the short list at the top of the page.

import { attempts, solvedProblems } from "./attempts.js";
import { button, find, make, redraw, view } from "./dom.js";
import { access, call, explain } from "./service.js";
import { content, locale, say } from "./words.js";
import { draft, isBuiltIn, languages, offer, openProblem, variantOf } from "./workspace.js";

const statement = find("statement", HTMLElement);
const chooser = find("problem", HTMLSelectElement);

/** @type {import("./service.js").Replies["problem"] | undefined} The chosen problem, once it has arrived. */
export let stated;
/** @type {Map<string, string>} The titles of the folders that this tab has opened. */
const visited = new Map();
let loading = new AbortController();

/**
 * @param {string} problem
 * @param {string} [title]
 */
export function labelOf(problem, title = visited.get(problem) ?? problem) {
  if (isBuiltIn(problem)) return say(problem);
  return title === problem ? problem : `${problem}: ${title}`;
}

async function load() {
  const { problem } = draft;
  loading.abort();
  const { signal } = (loading = new AbortController());
  stated = undefined;
  if (isBuiltIn(problem)) return show({ ...content().problems[problem], title: say(problem), languages: [] });
  statement.replaceChildren(make("p", "faint", say("loading")));
  try {
    const folder = await call("problem", { variant: variantOf(problem) }, signal);
    if (signal.aborted) return;
    visited.set(problem, folder.title);
    show(folder);
    redraw();
  } catch (error) {
    if (!signal.aborted) statement.replaceChildren(explain(error), button(say("try-again"), load));
  }
}

/** @param {NonNullable<typeof stated>} problem */
function show(problem) {
  stated = problem;
  statement.innerHTML = problem.statement;
  statement.scrollTop = 0;
  // These scroll sideways where they are too wide, which the keyboard must be able to do too.
  for (const it of statement.querySelectorAll('pre, table, math[display="block"]')) it.setAttribute("tabindex", "0");
  const slider = statement.querySelector("input");
  if (!slider) return;
  const figures = find("generations", HTMLElement).querySelectorAll("figure");
  const step = () => figures.forEach((it, index) => (it.hidden = index !== slider.valueAsNumber));
  slider.oninput = step;
  step();
}

function showChooser() {
  const solved = solvedProblems();
  const problems = new Set([...Object.keys(content().problems), ...visited.keys(), draft.problem]);
  chooser.replaceChildren(...Array.from(problems, (it) => new Option(`${solved.has(it) ? "✓ " : ""}${labelOf(it)}`, it)));
  chooser.value = draft.problem;
  document.title = `${labelOf(draft.problem)} · ${say("title")}`;
}

function showLimits() {
  const all = isBuiltIn(draft.problem) ? languages() : stated?.languages;
  const limits = all?.find(({ name }) => name === draft.language);
  find("limits", HTMLElement).textContent = limits
    ? `${say("time-limit")} ${limits.cpuSeconds}${say("seconds")} · ${say("memory-limit")} ${limits.memoryMib} MiB`
    : "";
}

chooser.onchange = () => openProblem(chooser.value);
view(() => [draft.problem, locale, isBuiltIn(draft.problem) || access === "granted"], load);
view(() => [draft.problem, locale, stated, attempts], showChooser);
view(() => [draft, locale, stated, offer], showLimits);
