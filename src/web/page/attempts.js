// What was submitted from this browser, and the drafts that something else has replaced. The newest is first.

import { recall, remember, whenAnotherTabStores } from "./storage.js";

/**
 * @typedef {{problem: string, language: string, code: string}} Code
 * @typedef {Code & {time: number, isSent?: boolean, judged?: import("./service.js").Judged}} Attempt
 * No two have the same `time`.
 */

/** A browser stores about five million characters, and the drafts need their share. */
const NEARLY_FULL = 2_500_000;
const FULL = 3_000_000;
/** No solution is this large, and it would push many others out. */
const MOST_CODE = 500_000;

/** @type {Attempt[]} */
export let attempts = [];
/** The page then warns that old attempts will be dropped. */
export let isNearlyFull = false;

/** @param {unknown} value */
const size = (value) => JSON.stringify(value).length;

function load() {
  attempts = recall("attempts", []);
  isNearlyFull = size(attempts) > NEARLY_FULL;
}

/** @param {(stored: Attempt[]) => Attempt[]} change */
function update(change) {
  remember("attempts", change(recall("attempts", [])));
  load();
}

/** @param {Attempt} attempt */
export const wasSent = ({ isSent, judged }) => Boolean(isSent || judged);

/** @type {(one: Attempt, other: Attempt) => number} */
export const newestFirst = (one, other) => other.time - one.time;

export const solvedProblems = () => new Set(attempts.filter((it) => it.judged?.isAccepted).map((it) => it.problem));

/**
 * Lists code. Older attempts make room for it only if the page was already warning of that.
 * @param {Omit<Attempt, "time">} code
 * @returns {Attempt | undefined} Nothing if it is too large.
 */
export function addAttempt(code) {
  if (code.code.length > MOST_CODE) return undefined;
  const attempt = { ...code, time: Math.max(Date.now(), (attempts[0]?.time ?? 0) + 1) };
  update((stored) => [attempt, ...(isNearlyFull ? within(stored, FULL - size(attempt)) : stored)]);
  return attempt;
}

/**
 * Lists a draft that is about to be replaced, unless the same code is listed.
 * @param {Code} draft
 */
export function shelve({ problem, language, code }) {
  if (!code.trim()) return undefined;
  load();
  return attempts.find((it) => it.problem === problem && it.code === code) ?? addAttempt({ problem, language, code });
}

/**
 * @param {number} time
 * @param {import("./service.js").Judged} judged
 */
export function addVerdict(time, judged) {
  update((stored) => stored.map((it) => (it.time === time ? { ...it, judged } : it)));
}

/** @param {Attempt} attempt */
export function removeAttempt({ time }) {
  update((stored) => stored.filter((it) => it.time !== time));
}

/** @param {Attempt} attempt One that was removed. */
export function putBack(attempt) {
  update((stored) => [attempt, ...stored].sort(newestFirst));
}

export function makeRoom() {
  update((stored) => within(stored, NEARLY_FULL / 2));
}

/**
 * Drops the oldest attempts until the rest fit, but never a problem's last accepted one.
 * @param {Attempt[]} all
 * @param {number} room
 */
function within(all, room) {
  const oldestFirst = all.toReversed();
  const lastAccepted = new Map(oldestFirst.filter((it) => it.judged?.isAccepted).map((it) => [it.problem, it]));
  let excess = size(all) - room;
  const stays = (/** @type {Attempt} */ attempt) => {
    if (excess <= 0 || lastAccepted.get(attempt.problem) === attempt) return true;
    excess -= size(attempt);
    return false;
  };
  return oldestFirst.filter(stays).reverse();
}

load();
whenAnotherTabStores((key) => key === "attempts" && load());
