// Counts squares with a dragon-server. Each line of standard input is one job: `x y d g` per curve.
//
//   npm install
//   echo '20 20 0 4  21 19 1 5' | node client.js 127.0.0.1:50051

import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

/** @import { ProtoGrpcType } from "./types/judge.js" */
/** @import { CountSquaresRequest } from "./types/dragon/v1/CountSquaresRequest.js" */
/** @import { CountSquaresResponse__Output } from "./types/dragon/v1/CountSquaresResponse.js" */

const JOBS_PER_BATCH = 256;

/** @returns {AsyncGenerator<CountSquaresRequest>} */
async function* requests() {
  let jobs = [];
  for await (const line of createInterface({ input: process.stdin })) {
    const numbers = line.split(/\s+/).filter(Boolean);
    if (numbers.length % 4 !== 0 || !numbers.every((word) => /^-?\d{1,18}$/.test(word))) {
      throw new Error(`not four whole numbers per curve: ${JSON.stringify(line)}`);
    }
    const curves = [];
    while (numbers.length > 0) {
      const [x, y, direction, generation] = numbers.splice(0, 4);
      curves.push({ x, y, direction, generation });
    }
    if (curves.length > 0) jobs.push({ curves });
    if (jobs.length === JOBS_PER_BATCH) yield { jobs: jobs.splice(0) };
  }
  yield { jobs };
}

/** @param {grpc.ClientDuplexStream<CountSquaresRequest, CountSquaresResponse__Output>} call */
async function send(call) {
  for await (const request of requests()) {
    if (!call.write(request)) await once(call, "drain");
  }
  call.end();
}

/** @param {AsyncIterable<CountSquaresResponse__Output>} responses */
async function print(responses) {
  let number = 0;
  for await (const response of responses) {
    for (const result of response.results ?? []) {
      number += 1;
      // A rejected job has no count, so check which outcome is set.
      if (result.outcome === "rejection") {
        console.error(`job ${number}: ${result.rejection?.message}`);
        process.exitCode = 1;
      }
      console.log(result.count ?? "");
    }
  }
}

// Counts go past 2^53, so 64-bit numbers are kept as strings.
const proto = fileURLToPath(new URL("../../proto/dragon/v1/judge.proto", import.meta.url));
const definition = protoLoader.loadSync(proto, { longs: String, oneofs: true });
const loaded = /** @type {unknown} */ (grpc.loadPackageDefinition(definition));
const { JudgeService } = /** @type {ProtoGrpcType} */ (loaded).dragon.v1;
const address = process.argv[2] ?? "127.0.0.1:50051";
const service = new JudgeService(address, grpc.credentials.createInsecure());

try {
  // Responses are read while requests are written. To write them all first would deadlock.
  const call = service.countSquares();
  await Promise.all([send(call), print(call)]);
} catch (error) {
  console.error(String(error));
  process.exit(2);
}
service.close();
