import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { endpoint, suiteFiles, workspace } from "../../src/testing/cli/cli.ts";

const PATIENCE = { timeout: 60_000 };

/** Answers the first calls, and holds the rest until it is opened. */
async function gatedEndpoint(answered: number) {
  const gate = Promise.withResolvers<void>();
  const bot = await endpoint(async () => {
    if (bot.requests.length > answered) await gate.promise;
    return { answer: "ok" };
  });
  return { ...bot, open: gate.resolve, reached: (calls) => vi.waitUntil(() => bot.requests.length >= calls, PATIENCE) };
}

function livingProcesses() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return lines.map((line) => line.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
}

test("kill -9 leaves no process behind, other commands leave the run alone, and resume repeats only open calls", async () => {
  const bot = await gatedEndpoint(20);
  const folder = workspace(suiteFiles(bot.url, 50, { concurrency: 4 }));
  const command = folder.start("run suite.yaml");
  await bot.reached(24);
  const children = livingProcesses().flatMap(([pid, parent]) => (parent === String(command.process.pid) ? [pid] : []));
  expect(children).not.toEqual([]);
  command.process.kill("SIGKILL");
  await vi.waitUntil(() => !livingProcesses().some(([pid]) => children.includes(pid)), PATIENCE);
  bot.open();

  folder.write(suiteFiles((await endpoint()).url, 1, { name: "other" }));
  expect((await folder.run("run suite.yaml")).code).toBe(0);
  expect(bot.requests).toHaveLength(24);

  expect((await folder.run("resume --output r.json")).code).toBe(0);
  expect(folder.json("r.json").run.counts).toMatchObject({ total: 50, passed: 50 });
  expect(bot.requests).toHaveLength(54);
});

test("Ctrl-C says how to continue", async () => {
  const bot = await gatedEndpoint(0);
  const folder = workspace(suiteFiles(bot.url, 2));
  const command = folder.start(["run", "suite.yaml", "--data", "my store"]);
  await command.printed(/Run 1 of/);
  command.process.kill("SIGINT");
  expect(await command.ended).toMatchObject({
    code: 130,
    stderr: expect.stringContaining("resume 1 --data 'my store'"),
  });
  bot.open();
  expect((await folder.run(["resume", "1", "--data", "my store"])).code).toBe(0);
});

async function twoCommandsOnOneStore() {
  const [firstBot, secondBot] = [await gatedEndpoint(0), await gatedEndpoint(0)];
  const folder = workspace({
    ...suiteFiles(firstBot.url, 3),
    "second.yaml": suiteFiles(secondBot.url, 3, { name: "second" })["suite.yaml"],
  });
  const first = folder.start("run suite.yaml");
  await firstBot.reached(3);
  const second = folder.start("run second.yaml");
  await Promise.all([secondBot.reached(3), second.printed(/Run 2 of/)]);
  return { first, second, firstBot, secondBot };
}

test("a second command goes through the first, which stays for it", async () => {
  const { first, second, firstBot, secondBot } = await twoCommandsOnOneStore();
  firstBot.open();
  await first.printed(/Waiting for another command/);
  secondBot.open();
  expect([(await first.ended).code, (await second.ended).code]).toEqual([0, 0]);
  expect([firstBot.requests.length, secondBot.requests.length]).toEqual([3, 3]);
});

test("when the first command dies, the second takes the store over and finishes only its own run", async () => {
  const { first, second, firstBot, secondBot } = await twoCommandsOnOneStore();
  first.process.kill("SIGKILL");
  await secondBot.reached(6);
  secondBot.open();
  expect(await second.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("3 of 3 passed") });
  expect(firstBot.requests).toHaveLength(3);
});

test("commands that start together on a new store all finish", async () => {
  const bot = await endpoint();
  const folder = workspace(suiteFiles(bot.url, 5));
  const endings = await Promise.all([1, 2, 3].map(() => folder.run("run suite.yaml")));
  expect(endings.map(({ code, stderr }) => code && stderr)).toEqual([0, 0, 0]);
  expect(bot.requests).toHaveLength(15);
});
