// Has a source file judged by `dragon-server --run-programs`.
//
//   node judge-source.js SERVER FILE

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [address, path] = process.argv.slice(2);
const includeDirs = [fileURLToPath(new URL("../../proto", import.meta.url))];
const options = { includeDirs, longs: String, enums: String };
const loaded = grpc.loadPackageDefinition(protoLoader.loadSync("dragon/v1/program.proto", options));
const { dragon } = /** @type {import("./types/program.js").ProtoGrpcType} */ (/** @type {unknown} */ (loaded));
const service = new dragon.v1.ProgramService(address, grpc.credentials.createInsecure());

const program = { files: [{ name: basename(path), content: readFileSync(path) }] };
process.exitCode = 1;
for await (const { assessment } of service.judgeProgram({ program })) {
  if (assessment) process.stdout.write(assessment.text);
  if (assessment?.verdict === "VERDICT_ACCEPTED") process.exitCode = 0;
}
