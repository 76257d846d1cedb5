// Solutions for Baekjoon read /dev/stdin, which Windows lacks, and many of them read a file of their
// own unless the platform is Linux. Node's output streams must be opened for the real one.
if (process.platform !== "linux") {
  const fs = require("fs");
  const read = fs.readFileSync;
  Object.assign(fs, {
    readFileSync: (/** @type {string} */ path, /** @type {BufferEncoding} */ options) =>
      read(path === "/dev/stdin" ? 0 : path, options),
  });
  void [process.stdout, process.stderr];
  Object.defineProperty(process, "platform", { value: "linux" });
}
