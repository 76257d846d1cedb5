// Files that the student opens, drops or downloads.

import { button, find, make, notify } from "./dom.js";
import { input, useInput } from "./input.js";
import { Failure, call, explain } from "./service.js";
import { say } from "./words.js";
import { draft, languageNamed, replaceCode, suffixOf } from "./workspace.js";

/** No solution is as large as this, and no server takes one. */
const MOST_FILE_BYTES = 2 << 20;

const picker = find("file", HTMLInputElement);

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(make("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {import("./attempts.js").Code} code */
export function downloadCode({ problem, language, code }) {
  download(`${problem.replace(/^\.\//, "").replaceAll("/", "-")}.${suffixOf(language)}`, code);
}

/**
 * A source goes to the editor, and any other text to the input box.
 * @param {File} file
 */
async function open(file) {
  const refuse = (/** @type {string | null} */ why) => notify(`${file.name}: ${why}`);
  if (file.type.startsWith("image/")) return refuse(say("file-is-picture"));
  if (file.size > MOST_FILE_BYTES) return refuse(explain(new Failure("OutOfRange")).textContent);
  // A folder that was dropped cannot be read.
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return refuse(say("file-is-not-text"));
  const content = btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
  try {
    const { text, language } = await call("decode", { file: { name: file.name, content } });
    if (text.includes("\0")) return refuse(say("file-is-not-text"));
    if (!text.trim()) return refuse(say("file-is-empty"));
    if (language) {
      // A student who has chosen PyPy keeps it for a file of Python.
      const keepsChoice = suffixOf(language) === suffixOf(draft.language) && languageNamed(draft.language);
      return replaceCode(text, keepsChoice ? draft.language : language);
    }
    useInput(text);
    const asCode = button(say("file-is-code"), () => {
      if (input.history.text === text) input.move(-1);
      replaceCode(text);
    });
    notify(`${file.name}: ${say("file-is-input")}`, asCode);
  } catch (error) {
    refuse(explain(error).textContent);
  }
}

find("download", HTMLElement).onclick = () => downloadCode(draft);
find("open", HTMLElement).onclick = () => picker.click();
picker.onchange = () => {
  for (const file of picker.files ?? []) open(file);
  picker.value = "";
};
// A file that is dropped anywhere else would make the browser leave the page.
document.ondragover = document.ondrop = async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") for (const file of Array.from(event.dataTransfer.files)) await open(file);
};
