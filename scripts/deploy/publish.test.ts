import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { publish } from "./publish.ts";
import type { Wrangler } from "./wrangler.ts";

function account() {
  const state = {
    databases: [] as string[],
    secrets: null as Record<string, string> | null,
    steps: [] as string[],
    failing: "",
  };
  const listing = (names: string[]) => ({
    ok: true,
    stdout: JSON.stringify(
      names.map((name) => ({ name })),
      null,
      2,
    ),
    stderr: "",
  });
  const wrangler: Wrangler = {
    read([command]) {
      if (command === state.failing) return { ok: false, stdout: "", stderr: "Authentication error [code: 10000]" };
      if (command === "d1") return listing(state.databases);
      return state.secrets
        ? listing(Object.keys(state.secrets))
        : { ok: false, stdout: "", stderr: 'Worker "plumbline" not found.' };
    },
    run([command, second, third = ""], environment) {
      if (command === state.failing) throw new Error("failed");
      state.steps.push(command === "d1" ? `d1 ${second}` : "deploy");
      if (second === "create") state.databases.push(third);
      if (command !== "deploy") return;
      state.secrets = { ...state.secrets, ...(second && JSON.parse(readFileSync(third, "utf8"))) };
      const output = { type: "deploy", targets: ["Producer for chunks", "https://plumbline.example.workers.dev"] };
      appendFileSync(
        environment?.WRANGLER_OUTPUT_FILE_PATH ?? "",
        `{"type":"wrangler-session"}\n${JSON.stringify(output)}\n`,
      );
    },
  };
  return { state, wrangler };
}

function machine() {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-deploy-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { database: "plumbline", folder };
}

test("deploying twice creates the database and the secrets once, and migrates before each upload", () => {
  const [{ state, wrangler }, target] = [account(), machine()];
  const first = publish(wrangler, target);
  const secrets = { ...state.secrets };
  expect(first).toEqual({ url: "https://plumbline.example.workers.dev", operatorToken: secrets.OPERATOR_TOKEN });
  expect(publish(wrangler, target)).toEqual(first);
  expect(state.secrets).toEqual(secrets);
  expect(state.steps).toEqual(["d1 create", "d1 migrations", "deploy", "d1 migrations", "deploy"]);
  expect(readdirSync(target.folder)).toEqual(["secrets.json"]);
  expect(statSync(join(target.folder, "secrets.json")).mode & 0o777).toBe(0o600);
});

test("a second machine never replaces the master key, even when it cannot list the secrets", () => {
  const { state, wrangler } = account();
  publish(wrangler, machine());
  const secrets = { ...state.secrets };
  expect(publish(wrangler, machine()).operatorToken).toBeNull();
  state.failing = "secret";
  expect(() => publish(wrangler, machine())).toThrow("Authentication error");
  expect(state.secrets).toEqual(secrets);
});

test("after a failed upload, the next one sends the secrets that are on file", () => {
  const [{ state, wrangler }, target] = [account(), machine()];
  state.failing = "deploy";
  expect(() => publish(wrangler, target)).toThrow("failed");
  const onFile = JSON.parse(readFileSync(join(target.folder, "secrets.json"), "utf8"));
  state.failing = "";
  publish(wrangler, target);
  expect(state.secrets).toEqual(onFile);
});
