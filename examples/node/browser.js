// Judges a source from a web page, with `dragon-server --run-programs --web --allow-origin ORIGIN`.
// With buf installed, this generates the client and bundles it:
//
//   npm run bundle -- --outdir=public

import { createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { ProgramService } from "./generated/dragon/v1/program_pb.js";

/** Gives the report. Show it as text, since it quotes what the program printed.
 * @param {string} baseUrl
 * @param {string} name
 * @param {string} source */
export async function judge(baseUrl, name, source) {
  const service = createClient(ProgramService, createGrpcWebTransport({ baseUrl }));
  const program = { files: [{ name, content: new TextEncoder().encode(source) }] };
  let report = "";
  for await (const { step } of service.judgeProgram({ program })) {
    if (step.case === "assessment") report = step.value.text;
  }
  return report;
}
