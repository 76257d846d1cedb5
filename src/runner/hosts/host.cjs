// Runs copies of a JavaScript program, one after another. `bundle.rs` has the protocol.
//
// A copy gets stand-ins for the usual ways to read and print. Its events are sent before its turn ends.

const fs = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { format } = require("node:util");
const vm = require("node:vm");

const MOST_BYTES = 1 << 16;
const EXIT = Symbol();

/**
 * Runs a copy to its end, and returns what it has printed.
 * @param {string} path
 * @param {string} input
 */
function run(path, input) {
  let printed = "";
  /** @type {Record<string, Function[]>} */
  const listeners = {};
  /** @type {(event: string, value?: unknown) => void} */
  const emit = (event, value) => listeners[event]?.forEach((listener) => listener(value));
  const write = (/** @type {unknown} */ text) => void (printed += printed.length < MOST_BYTES ? text : "");
  const stdin = {
    fd: 0,
    on(/** @type {string} */ event, /** @type {Function} */ listener) {
      (listeners[event] ??= []).push(listener);
      return this;
    },
    close() {
      const closers = listeners.close ?? [];
      listeners.close = [];
      for (const listener of closers) listener();
    },
    resume() {},
    setEncoding() {},
  };
  /** @type {(file: string | number, encoding?: unknown) => string | Buffer} */
  const readFileSync = (file, encoding) => {
    const bytes = file === 0 || file === "/dev/stdin" ? Buffer.from(input) : fs.readFileSync(file);
    return encoding ? bytes.toString() : bytes;
  };
  /** @type {Record<string, object>} */
  const modules = { fs: { ...fs, readFileSync }, readline: { createInterface: () => stdin } };
  const load = (/** @type {string} */ name) => modules[name.replace("node:", "")] ?? createRequire(path)(name);
  const exit = (/** @type {unknown} */ code) => {
    throw code ? new Error("it has chosen an exit code") : EXIT;
  };
  const module = { exports: {} };
  const names = {
    require: Object.assign(load, { main: module }),
    module,
    __dirname: join(path, ".."),
    console: { log: (/** @type {unknown[]} */ ...values) => write(`${format(...values)}\n`), error() {} },
    process: { platform: "linux", argv: [], env: {}, stdin, stdout: { write }, exit },
  };
  // A block of its own lets the copy declare any of those names anew.
  const copy = vm.compileFunction(`{${fs.readFileSync(path, "utf8")}\n}`, Object.keys(names));
  try {
    copy(...Object.values(names));
    emit("data", Buffer.from(input));
    for (const line of input.trimEnd().split("\n")) emit("line", line);
    emit("end");
    stdin.close();
  } catch (thrown) {
    if (thrown !== EXIT) throw thrown;
  }
  return printed;
}

/**
 * Node stops a script by the clock, so one that has had little of a core is given longer.
 * @param {() => string} job
 * @param {number} milliseconds
 */
function reply(job, milliseconds) {
  Object.assign(globalThis, { dragonJob: job });
  for (let timeout = milliseconds; ; timeout *= 2) {
    const start = process.cpuUsage();
    try {
      return `=${Buffer.from(vm.runInThisContext("dragonJob()", { timeout })).toString("base64")}`;
    } catch (thrown) {
      if (Object(thrown).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") return "!";
      const { user, system } = process.cpuUsage(start);
      if ((user + system) / 1000 > milliseconds / 2) return "~";
    }
  }
}

const fields = fs.readFileSync(0, "utf8").split("\0");
for (let at = 0; at + 3 < fields.length; at += 3) {
  const [entry, milliseconds, input] = fields.slice(at, at + 3);
  process.stdout.write(`${reply(() => run(join(__dirname, entry), input), Number(milliseconds))}\n`);
}
process.stdout.write("", () => process.exit(0));
