// Calls to the server's private routes, and the token that they carry. Each answers with lines of JSON.

import { make, redraw } from "./dom.js";
import { recall, remember } from "./storage.js";
import { locale, say } from "./words.js";

/**
 * @typedef {import("./words.js").Language} Language
 * @typedef {{verdict: string, html: string, fix?: string[] | null}} Report `fix` has the HTML of each step.
 * @typedef {{line: number, after: string}} Edit
 * @typedef {{isAccepted: boolean, reports: Record<string, Report>, edits?: Edit[] | null}} Judged
 * @typedef {{progress: Record<string, string>, done: number, total: number, judged?: Judged}} Progress
 * @typedef {{
 *   offer: {languages: Language[], hasFolders: boolean},
 *   problems: {problems: {name: string, title: string}[], next: string},
 *   problem: {title: string, statement: string, examples: string[], languages: Language[]},
 *   decode: {text: string, language: string | null},
 *   run: {html: string},
 *   answer: {html: string},
 *   judge: Judged,
 * }} Replies
 */

/** @type {Record<string, string>} */
const MESSAGES = {
  Aborted: "cancelled",
  Unauthenticated: "error-token",
  Unavailable: "error-away",
  Cancelled: "error-away",
  ResourceExhausted: "error-busy",
  OutOfRange: "error-large",
  NotFound: "error-no-problem",
  NoCode: "no-code",
  NoLanguage: "error-no-language",
};

/** @type {"granted" | "needed" | "refused"} */
export let access = "granted";
/** A token from a link or from the form that has not worked yet. Only this tab has it. */
const untried = () => recall("untried-token", "", "sessionStorage");

/** A call that failed. `code` is gRPC's or the page's own, and a server that cannot be reached is `Unavailable`. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string | null} language That of a message which is meant for a student.
   */
  constructor(code, message = "", language = null) {
    super(message);
    this.code = code;
    this.language = language;
  }
}

/**
 * An error in the page's language.
 * @param {unknown} error
 */
export function explain(error) {
  const { code, message, language } = error instanceof Failure ? error : new Failure("Unknown", String(error));
  const id = (language && code !== "NotFound" ? undefined : MESSAGES[code]) ?? "error-other";
  const text = make("p", code === "Aborted" ? "" : "error", say(id));
  text.role = "alert";
  if (id === "error-other" && (language ?? "en") === locale) text.append(make("span", "", message));
  return text;
}

/** @param {string} token It is stored once the server has taken it. Until then, the stored one stays. */
export function tryToken(token) {
  remember("untried-token", token, "sessionStorage");
}

/** Takes the token out of the link that opened the page, and out of the address bar. */
export function takeTokenFromLink() {
  const token = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!token) return false;
  // A token may have a plus sign, which URLSearchParams would take for a space.
  tryToken(new URLSearchParams(`token=${token.replaceAll("+", "%2B")}`).get("token") ?? "");
  history.replaceState(null, "", location.pathname + location.search);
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
  try {
    for await (const reply of lines(await post(route, JSON.stringify({ locale, ...request }), signal))) {
      if (reply.error) throw new Failure(reply.error, reply.message, reply.locale);
      if (!reply.progress) return reply;
      watch?.(reply);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
  }
  throw new Failure(signal?.aborted ? "Aborted" : "Unavailable");
}

/**
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  /** @param {string} token */
  const send = (token) => {
    const authorization = `Bearer ${token.replace(/[^!-~]/g, "")}`;
    const headers = { "content-type": "application/json", ...(token && { authorization }) };
    return fetch(`page/${route}`, { method: "POST", headers, body, signal });
  };
  const tried = untried();
  let response = await send(tried || recall("token", ""));
  if (tried && (response.ok || response.status === 401)) {
    if (untried() === tried) remember("untried-token", undefined, "sessionStorage");
    if (response.ok) remember("token", tried);
    else response = await send(recall("token", ""));
  }
  if (response.ok) access = "granted";
  if (response.status === 401 && access !== "refused") access = tried || recall("token", "") ? "refused" : "needed";
  redraw();
  // A proxy refuses with a page of its own.
  if (response.status === 413) throw new Failure("OutOfRange");
  if (response.status === 429) throw new Failure("ResourceExhausted");
  return response;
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
