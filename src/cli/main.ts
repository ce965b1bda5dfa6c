import { EXIT, reportFailure } from "./exit.ts";
import { createProgram } from "./program.ts";
import { stopOnSignals } from "./shutdown.ts";

// A reader that has seen enough, such as `head`, must not end a run.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
stopOnSignals();

process.exitCode = EXIT.passed;
await createProgram()
  .parseAsync()
  .catch((error) => {
    process.exitCode = reportFailure(error);
  });

// Idle connections would keep the process for seconds. Output to a pipe must drain first.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit();
