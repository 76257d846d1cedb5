// The page's texts, which come from the server's catalogue in both languages.

import { notify, redraw, view } from "./dom.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {"en" | "ko"} Locale
 * @typedef {{name: string, suffix: string, version?: string, cpuSeconds: number, memoryMib: string}} Language
 * @typedef {{variant: object, statement: string, examples: string[]}} Problem
 * @typedef {{words: Record<string, string>, problems: Record<string, Problem>, languages: Language[]}} Content
 */

/** @type {(locale: Locale) => Promise<Content>} */
const load = async (locale) => (await fetch(`page/${locale}.json`)).json();
const [en, ko] = await Promise.all([load("en"), load("ko")]);

/** @type {Locale} */
export let locale = recall("locale", /^ko\b/.test(navigator.language) ? "ko" : "en");

export const content = () => (locale === "ko" ? ko : en);

/** @param {string} id */
export const say = (id) => content().words[`page-${id}`];

export function switchLocale() {
  locale = locale === "ko" ? "en" : "ko";
  remember("locale", locale);
  notify();
  redraw();
}

function showWords() {
  document.documentElement.lang = locale;
  for (const element of document.querySelectorAll("[data-say], [data-say-label], [data-say-placeholder]")) {
    const { say: text, sayLabel, sayPlaceholder } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = say(text);
    if (sayLabel) element.setAttribute("aria-label", say(sayLabel));
    if (sayPlaceholder) element.setAttribute("placeholder", say(sayPlaceholder));
  }
}

view(() => [locale], showWords);
