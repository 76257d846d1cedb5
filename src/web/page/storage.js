// What the page remembers, in this browser only. Each value is JSON, under `dragon/` and its key:
//
//   draft/PROBLEM/LANGUAGE   the code in the editor       attempts   see attempts.js
//   input/PROBLEM            the text in the input box    token, problem, language, locale

import { find, redraw, view } from "./dom.js";

const PREFIX = "dragon/";

/** What the browser would not take is held here, for as long as the page is open. */
const refused = { localStorage: new Map(), sessionStorage: new Map() };
const unsaved = refused.localStorage;
const tabs = new BroadcastChannel(PREFIX);
let isForgetting = false;

/** @typedef {"localStorage" | "sessionStorage"} Store All tabs share the first, and each has its own second. */

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @param {Store} store
 * @returns {T}
 */
export function recall(key, otherwise, store = "localStorage") {
  if (refused[store].has(key)) return refused[store].get(key) ?? otherwise;
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `undefined` removes the key.
 * @param {Store} store
 */
export function remember(key, value, store = "localStorage") {
  if (isForgetting) return;
  try {
    if (value === undefined) window[store].removeItem(PREFIX + key);
    else window[store].setItem(PREFIX + key, JSON.stringify(value));
    refused[store].delete(key);
  } catch {
    refused[store].set(key, value);
  }
}

/** @param {Store} store */
export function keys(store = "localStorage") {
  const all = new Set(refused[store].keys());
  try {
    for (const key of Object.keys(window[store])) if (key.startsWith(PREFIX)) all.add(key.slice(PREFIX.length));
  } catch {
    // The browser allows this page no storage.
  }
  return /** @type {string[]} */ ([...all]);
}

/** @param {(key: string) => void} listener */
export function whenAnotherTabStores(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX) || newValue === null) return;
    listener(key.slice(PREFIX.length));
    redraw();
  });
}

/** Every open tab does the same and starts afresh, so that none shows or stores the code again. */
export function forgetEverything() {
  tabs.postMessage("forget");
  forgetInThisTab();
}

function forgetInThisTab() {
  for (const store of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    for (const key of keys(store)) remember(key, undefined, store);
  }
  isForgetting = true;
  location.replace(location.pathname);
}

tabs.onmessage = forgetInThisTab;
// A page that the Back button brings out of the browser's cache has heard nothing of the other tabs.
addEventListener("pageshow", ({ persisted }) => persisted && unsaved.size === 0 && location.reload());
onbeforeunload = (event) => {
  if (!isForgetting && [...unsaved.keys()].some((key) => /^(draft|attempts)/.test(key))) event.preventDefault();
};
view(
  () => [unsaved.size],
  () => (find("not-saved", HTMLElement).hidden = unsaved.size === 0),
);
