// The list of all the server's problems, which is fetched when it is first opened and searched here.

import { solvedProblems } from "./attempts.js";
import { find, make, view } from "./dom.js";
import { call, explain } from "./service.js";
import { labelOf } from "./statement.js";
import { content, locale, say } from "./words.js";
import { linkTo, offer, openProblem, problemOfFolder } from "./workspace.js";

/** So many rows are drawn at first, and so many more each time that the student asks. */
const ROWS = 100;

const dialog = find("finder", HTMLDialogElement);
const search = find("search", HTMLInputElement);
const [opener, status, found, more] = ["find", "finder-status", "found", "more"].map((id) => find(id, HTMLElement));

/** @typedef {{problem: string, label: string, searched: string, names: string[]}} Entry */

/** @type {{locale: string, entries: Entry[], isWhole: boolean} | undefined} */
let list;
/** @type {Entry[]} */
let matches = [];

/** Korean titles are written with spaces or without, and a Mac names a folder in decomposed letters. */
const folded = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/**
 * @param {string} problem
 * @param {string} title
 * @returns {Entry}
 */
function entry(problem, title) {
  const label = labelOf(problem, title);
  return { problem, label, searched: folded(label), names: [title, problem, problem.replace(/.*\//, "")].map(folded) };
}

/** The list can be searched while its later pages are still arriving. */
async function open() {
  dialog.showModal();
  search.select();
  if (list?.locale === locale) return showMatches();
  const own = { locale, entries: Object.keys(content().problems).map((name) => entry(name, name)), isWhole: false };
  list = own;
  showMatches();
  try {
    for (let pageToken = ""; !own.isWhole; ) {
      const { problems, next } = await call("problems", { locale: own.locale, pageToken });
      own.entries.push(...problems.map(({ name, title }) => entry(problemOfFolder(name), title)));
      own.isWhole = !next;
      pageToken = next;
      showMatches();
    }
  } catch (error) {
    list = undefined;
    status.replaceChildren(explain(error));
  }
}

/** A problem whose whole name, number or title was typed comes first. */
function showMatches() {
  if (!list) return;
  const words = search.value.split(/\s+/).map(folded);
  const rank = (/** @type {Entry} */ { names }) => Number(!names.includes(words.join("")));
  matches = list.entries.filter(({ searched }) => words.every((word) => searched.includes(word)));
  matches.sort((one, other) => rank(one) - rank(other));
  const solved = solvedProblems();
  const counts = { found: matches.length, solved: matches.filter(({ problem }) => solved.has(problem)).length };
  status.textContent = Object.entries(counts).map(([id, count]) => `${say(id)}: ${count.toLocaleString(locale)}`).join(" · ");
  if (!list.isWhole) status.append(` · ${say("loading")}`);
  if (found.contains(document.activeElement)) search.focus();
  found.replaceChildren();
  addRows();
}

function addRows() {
  const solved = solvedProblems();
  const rows = matches.slice(found.children.length, found.children.length + ROWS).map(({ problem, label }) => {
    const link = Object.assign(make("a", "", label), { href: linkTo(problem) });
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog.close();
      openProblem(problem);
    };
    return make("li", "", link, ...(solved.has(problem) ? [make("strong", "good", `✓ ${say("solved")}`)] : []));
  });
  found.append(...rows);
  more.hidden = found.children.length === matches.length;
  return rows;
}

opener.onclick = open;
more.onclick = () => addRows()[0].querySelector("a")?.focus();
search.oninput = showMatches;
search.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  // Until all have arrived, the first match may not be the best.
  if (list?.isWhole) found.querySelector("a")?.click();
};
view(
  () => [offer],
  () => (opener.hidden = !offer?.hasFolders),
);
