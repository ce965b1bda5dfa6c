import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { LIMITS } from "../core/limits.ts";
import { addOrigin, addPair, DEFAULT_PORT, DEFAULT_STORE, serverOrigin, wholeNumber } from "./options.ts";

const RUN = 'a run\'s number or id, or "latest"';
const SAVE = "save the file over a suite that a schedule or trigger starts";
const REPORTS = "write reports, as .json, .csv, .md, .html or JUnit .xml";
const RELAY_AGAIN = "for a run that was started with --relay, make its calls from this machine";
const EXIT_CODES =
  "\nExit codes: 0 for a pass, 1 for a failure, 2 for bad usage or input, 3 when errors or a pause leave no verdict.";
/** An option that takes several values also takes an argument that follows it. */
const MISSING_ARGUMENT = /missing required argument '\w+'/;
const ARGUMENTS_FIRST = "Write it before the options.";

export function createProgram(): Command {
  const program = new Command("plumbline")
    .description(manifest.description)
    .version(manifest.version)
    .addOption(new Option("--data <dir>", "the embedded store").env("PLUMBLINE_DATA").default(DEFAULT_STORE))
    .addOption(
      new Option("--url <url>", "use this server, with PLUMBLINE_API_KEY").env("PLUMBLINE_URL").argParser(serverOrigin),
    )
    .addOption(new Option("--project <project>", "the project's id or name").env("PLUMBLINE_PROJECT"))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(text.replace(MISSING_ARGUMENT, `$&. ${ARGUMENTS_FIRST}`)) })
    .showHelpAfterError("Add --help to see the usage.")
    .addHelpText("afterAll", EXIT_CODES)
    .exitOverride();
  addQuickCommand(program.commandsGroup("Evaluate:"));
  addRunCommands(program);
  addSetupCommands(program.commandsGroup("Set up:"));
  addServerCommands(program.commandsGroup("Host:"));
  return program;
}

/** Loads a command's code only when it runs, and gives it its arguments, then all options. */
function lazily<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => Promise<void>>,
): (this: Command) => Promise<void> {
  return async function () {
    await (await load())(...([...this.processedArgs, this.optsWithGlobals()] as Args));
  };
}

function addQuickCommand(program: Command): void {
  program
    .command("quick")
    .description("go from an address or a cURL command to a finished run")
    .usage("<file> [options]")
    .argument(
      "<file>",
      'an address, or a file with a cURL command, HAR or Postman collection; "-" reads standard input',
    )
    .addOption(
      new Option("--question <text...>", 'what to ask, each as "question" or "question => expected answer"').conflicts(
        "dataset",
      ),
    )
    .option("--dataset <file>", "what to ask: a dataset file, or a .txt file with one question a line")
    .option("--column <ours=theirs...>", "bind the dataset's columns, such as input=Query", addPair)
    .option("--request <n>", "which of the file's requests, from 1", wholeNumber(1))
    .option("--question-at <place>", "the field of the request that holds the question")
    .option("--variable <name=value...>", "values for the request's other variables", addPair)
    .option("--tool <name>", "which of an MCP server's tools to ask")
    .option("--relay <name>", "with --url, make the calls through this relay of the project")
    .option("--document <file...>", "files to send with every question, for a request that uploads some")
    .option("--answer-path <path>", "where the answer is in the response")
    .option("--format <format>", "read the response as auto, json, sse, ndjson, key_value, yaml or text")
    .option("--evaluator <id...>", "these evaluators, in place of the suggested ones")
    .option("--judge <name>", "a saved judge, for evaluators that read meaning")
    .option("--name <name>", "of the connector, dataset and suite that are saved")
    .option("--output <file...>", REPORTS)
    .action(lazily(async () => (await import("./commands/quick.ts")).quick));
}

function withStartOptions(command: Command): Command {
  return command
    .option("--label <name=value...>", "label the run, such as commit=4f2a", addPair)
    .option("--variable <name=value...>", "give every case this value", addPair)
    .option("--save", SAVE)
    .option("--case <id...>", "only these cases")
    .option("--tag <tag...>", "only cases with one of these tags")
    .option("--limit <n>", "only the first so many cases", wholeNumber(1));
}

function addRunCommands(program: Command): void {
  withStartOptions(program.command("run"))
    .description("run a suite, saving it by its name")
    .usage("<suite> [options]")
    .argument("<suite>", "a suite file, or a saved suite's name")
    .option("--output <file...>", REPORTS)
    .option("--baseline <file>", "judge against this file from approve, not the suite's own baseline")
    .option("--relay", "with --url, make the run's calls from this machine")
    .option("--allow <origin...>", "with --relay, origins to call beside those that the suite names", addOrigin)
    .action(lazily(async () => (await import("./commands/run.ts")).run));
  program
    .command("resume")
    .description("continue an interrupted, paused or cancelled run")
    .argument("[run]", `${RUN}; by default the newest unfinished one`)
    .option("--output <file...>", REPORTS)
    .option("--suite <file>", "first save this suite again, to give the run its new secrets")
    .option("--relay", RELAY_AGAIN)
    .action(lazily(async () => (await import("./commands/continue.ts")).resume));
  program
    .command("retry")
    .description("redo the calls and scores of a run that errored")
    .argument("<run>", RUN)
    .option("--output <file...>", REPORTS)
    .option("--suite <file>", "first save this suite again, to give the run its new secrets")
    .option("--relay", RELAY_AGAIN)
    .action(lazily(async () => (await import("./commands/continue.ts")).retry));
  program
    .command("rescore")
    .description("score a run's stored answers anew, without asking the endpoint")
    .argument("<run>", RUN)
    .argument("<suite>", "the suite whose evaluators, judge and gate to use")
    .option("--output <file...>", REPORTS)
    .option("--baseline <file>", "judge against this file from approve")
    .option("--label <name=value...>", "label the new run", addPair)
    .option("--approve", "make the new run the suite's baseline")
    .option("--save", SAVE)
    .action(lazily(async () => (await import("./commands/rescore.ts")).rescore));
  program
    .command("compare")
    .description("compare two runs, case by case")
    .argument("<base>", `${RUN}, or a baseline file`)
    .argument("<candidate>", RUN)
    .option("--output <file...>", "write the comparison as .json, .csv, .md or .html")
    .option("--pairwise", "also have a judge say which of each two answers is better")
    .option("--judge <name>", "a saved judge for that, in place of the candidate's")
    .option("--criteria <text>", "what makes one answer better than another")
    .action(lazily(async () => (await import("./commands/compare.ts")).compare));
  withStartOptions(program.command("experiment"))
    .description("run a suite on each of its variants, and say which are best")
    .argument("<suite>", "a suite file, or a saved suite's name; with --resume, an experiment's id")
    .option("--output <file...>", "write the experiment as .json, .csv or .md")
    .option("--resume", "continue an experiment, and redo what errored")
    .action(lazily(async () => (await import("./commands/experiment.ts")).experiment));
  program
    .command("approve")
    .description("make a run, or some of its cases, its suite's baseline")
    .argument("<run>", RUN)
    .option("--case <id...>", "accept only these cases, and leave the rest of the baseline as it is")
    .option("--baseline <file>", "change this baseline file, and not the suite's own baseline")
    .option("--output <file>", "also write the baseline to a file, for run --baseline")
    .option("--no-extra-attempts", "do not ask cases again, now or when they fail later")
    .option("-y, --yes", "do not ask before making extra attempts")
    .option("--relay", RELAY_AGAIN)
    .action(lazily(async () => (await import("./commands/approve.ts")).approve));
}

function addSetupCommands(program: Command): void {
  program
    .command("init")
    .description("write a starter suite and dataset")
    .argument("[folder]", "where to write them", ".")
    .action(lazily(async () => (await import("./commands/init.ts")).init));
  program
    .command("import")
    .description(
      "turn a cURL command, HAR file or Postman collection into a connector, or a promptfoo configuration into a suite",
    )
    .argument("<file>", '"-" reads standard input')
    .option("--request <n>", "which of the file's requests, from 1", wholeNumber(1))
    .option("--output <dir>", "for a promptfoo configuration: the folder for suite.yaml and its cases")
    .action(lazily(async () => (await import("./commands/import.ts")).importFile));
  program
    .command("generate")
    .description("have a judge draft cases from documents")
    .argument("<path...>", "text, Markdown, HTML or PDF files, or folders of them")
    .option("--count <n>", "how many cases", wholeNumber(1, LIMITS.drafts), 20)
    .option("--output <file>", "write the drafts as .csv, .tsv, .json or .jsonl")
    .option("--judge <judge>", "a saved judge, or a file with a judge; by default that of suite.yaml, or the only one")
    .option("--unanswerable <percent>", "the share that the documents do not answer (default: 20)", wholeNumber(0, 100))
    .option("--dry-run", "only count the calls")
    .option("--force", "replace the output file if it exists")
    .action(lazily(async () => (await import("./commands/generate.ts")).generate));
  program
    .command("safety-cases")
    .description("print starter cases for safety, with their checks, as JSON Lines")
    .option("--judge", "use checks that ask the suite's judge")
    .action(lazily(async () => (await import("./commands/safety-cases.ts")).printSafetyCases));
  program
    .command("calibrate")
    .description("measure how evaluators agree with labelled answers")
    .argument("<suite>", "a suite file whose dataset holds answers and labels; it needs no connector")
    .option("--evaluator <id...>", "only these evaluators")
    .option("--answer-column <name>", "the column of answers", "actual_output")
    .option("--label-column <name>", "the column that says pass or fail", "label")
    .option("--output <file...>", "write the figures and every disagreement as .json")
    .action(lazily(async () => (await import("./commands/calibrate.ts")).calibrate));
}

function addServerCommands(program: Command): void {
  program
    .command("serve")
    .description("serve the web app and the API")
    .addOption(
      new Option("--port <port>", "0 takes a free one")
        .env("PLUMBLINE_PORT")
        .argParser(wholeNumber(0, 65_535))
        .default(DEFAULT_PORT),
    )
    .addOption(new Option("--host <address>", "the address to listen on").env("PLUMBLINE_HOST").default("127.0.0.1"))
    .addOption(publicUrlOption())
    .option("--trust-proxy", "believe X-Forwarded-For and X-Forwarded-Proto from one reverse proxy")
    .option("--open-signup", "let anyone make an account")
    .option("--allow-network <cidr...>", "private ranges that outbound calls may reach")
    .option("--demo", "also start the demo assistant, allow loopback, and fill a demo project")
    .action(lazily(async () => (await import("./commands/serve.ts")).serve));
  program
    .command("relay")
    .description("make a project's calls from inside this network, for the server at --url")
    .requiredOption("--name <name>", "what connectors and judges give as their relay")
    .requiredOption("--allow <origin...>", "the only origins to call, such as http://127.0.0.1:8080", addOrigin)
    .action(lazily(async () => (await import("./commands/relay.ts")).relay));
  program
    .command("backup")
    .description("write the store to one file; stop its server first")
    .argument("<file>", "such as plumbline.tar.gz")
    .option("--no-key", "leave the master key out")
    .action(lazily(async () => (await import("./commands/backup.ts")).backup));
  program
    .command("restore")
    .description("make a new store from a backup")
    .argument("<file>", "what backup wrote")
    .action(lazily(async () => (await import("./commands/backup.ts")).restore));
  addOperatorCommands(program.command("operator").description("look after a server's accounts, quotas and master key"));
}

function addOperatorCommands(operator: Command): void {
  operator
    .command("setup-link")
    .description("print the link that makes the first owner")
    .addOption(publicUrlOption())
    .action(lazily(async () => (await import("./commands/operator.ts")).setupLink));
  operator
    .command("sign-in-link")
    .description("print a link that opens the command line's project as the first owner")
    .addOption(publicUrlOption())
    .action(lazily(async () => (await import("./commands/operator.ts")).signInLink));
  operator
    .command("reset-password")
    .description("print a link with which a person sets a new password")
    .argument("<email>")
    .addOption(publicUrlOption())
    .action(lazily(async () => (await import("./commands/operator.ts")).resetPassword));
  operator
    .command("organizations")
    .description("list every organization")
    .action(lazily(async () => (await import("./commands/operator.ts")).organizations));
  operator
    .command("quotas")
    .description("print or set an organization's quotas")
    .argument("<organization>", "its id")
    .option("--set <name=value...>", "open_calls, calls_per_day, stored_bytes or requests_per_minute", addPair)
    .action(lazily(async () => (await import("./commands/operator.ts")).quotas));
  operator
    .command("rotate-key")
    .description("encrypt every secret with a new master key")
    .action(lazily(async () => (await import("./commands/rotate-key.ts")).rotateKey));
}

function publicUrlOption(): Option {
  return new Option("--public-url <url>", "the address at which people reach the server")
    .env("PLUMBLINE_PUBLIC_URL")
    .argParser(serverOrigin);
}
