// Starts the page, connects it to the server, and gives it its keys.
//
// Each other module owns one part of the page's state, and declares the `view` that shows it.

import { find, view } from "./dom.js";
import "./finder.js";
import "./fix.js";
import { stepOf } from "./history.js";
import "./keeping.js";
import { access, call, takeTokenFromLink, tryToken } from "./service.js";
import { recall, whenAnotherTabStores } from "./storage.js";
import "./trial.js";
import { switchLocale } from "./words.js";
import { draft, editor, isBuiltIn, offer, openProblem, takeOffer, variantOf } from "./workspace.js";

const FIRST_PROBLEM = "squares";

const [submit, run] = ["submit", "run"].map((id) => find(id, HTMLButtonElement));
const tokenForm = find("token-form", HTMLFormElement);
const token = find("token", HTMLInputElement);

const linkedProblem = () => new URLSearchParams(location.search).get("problem");
const wasLinked = Boolean(linkedProblem());

/** Asks the server what it offers, and so learns whether it takes the token. Any later call tells of a failure. */
async function connect() {
  const offered = await call("offer", { variant: variantOf(FIRST_PROBLEM) }).catch(() => undefined);
  if (!offered) return;
  // The problem that was open last may be of a folder that this server was not given.
  if (!offered.hasFolders && !wasLinked && !isBuiltIn(draft.problem)) openProblem(FIRST_PROBLEM);
  takeOffer(offered);
}

tokenForm.onsubmit = (event) => {
  event.preventDefault();
  tryToken(token.value);
  token.value = "";
  connect();
};
find("switch", HTMLElement).onclick = switchLocale;
onhashchange = () => takeTokenFromLink() && connect();
whenAnotherTabStores((key) => key === "token" && connect());
onpopstate = () => {
  const problem = linkedProblem();
  if (problem && problem !== draft.problem) openProblem(problem);
};
document.onkeydown = (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (!event.repeat) (event.shiftKey ? submit : run).click();
  } else if (stepOf(event) && !document.activeElement?.matches("textarea, input")) {
    event.preventDefault();
    editor.move(stepOf(event));
  }
};
view(
  () => [access, offer],
  () => {
    tokenForm.hidden = access === "granted";
    find("token-wrong", HTMLElement).hidden = access !== "refused";
    submit.disabled = run.disabled = offer?.languages.length === 0;
    find("cannot-judge", HTMLElement).hidden = !submit.disabled;
  },
);

takeTokenFromLink();
document.body.hidden = false;
openProblem(linkedProblem() || recall("problem", FIRST_PROBLEM));
connect();
