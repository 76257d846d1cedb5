// What the page remembers, in this browser only.

import { find } from "./dom.js";

/** It holds what the browser would not take, for as long as the page is open. */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`dragon/${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`dragon/${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  find("not-saved", HTMLElement).hidden = unsaved.size === 0;
}
