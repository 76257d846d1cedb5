// Calls to the server's private routes. Each answers with lines of JSON.

import { recall, remember } from "./storage.js";

/**
 * @typedef {{isAccepted: boolean, reports: Record<string, {verdict: string, html: string}>}} Judged
 * @typedef {{progress: string, done?: number, total?: number, judged?: Judged}} Progress
 * @typedef {{
 *   languages: {languages: import("./words.js").Language[]},
 *   problems: {problems: {name: string, title: string}[]},
 *   problem: {statement: string, examples: string[], languages: import("./words.js").Language[]},
 *   decode: {code: string, language: string | null},
 *   run: {html: string},
 *   answer: {html: string},
 *   judge: Judged,
 * }} Replies
 */

/** A call that failed. `code` is gRPC's, and a server that cannot be reached is `Unavailable`. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message = "") {
    super(message);
    this.code = code;
  }
}

/** Keeps the token of the link that opened the page, and takes it out of the address bar. */
export function takeTokenFromLink() {
  const token = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!token) return false;
  // A token may have a plus sign, which URLSearchParams would take for a space.
  remember("token", new URLSearchParams(`token=${token.replaceAll("+", "%2B")}`).get("token"));
  history.replaceState(null, "", location.pathname);
  return true;
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [watch]
 * @returns {Promise<Replies[Route]>}
 */
export async function call(route, request, signal, watch) {
  const token = recall("token", "").replace(/[^!-~]/g, "");
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  try {
    const response = await fetch(`page/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    for await (const reply of lines(response)) {
      if (reply.error) throw new Failure(reply.error, reply.message);
      if (!reply.progress) return reply;
      watch?.(reply);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
  }
  throw new Failure(signal?.aborted ? "Aborted" : "Unavailable");
}

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const parts = (rest + part.value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts.map((line) => JSON.parse(line));
  }
}
