import { join } from "node:path";
import type { Json } from "../../src/core/json.ts";
import { PACKAGE_FILES } from "../../src/host/package-files.ts";
import { type Mock, startMock } from "../../src/testing/mocks/mock-server.ts";

/** Has a folder for each version, holding these two files. Every secret in them is made up. */
export const RELEASES_FOLDER = join(PACKAGE_FILES.root, "e2e/releases");
export const STORE_FILE = "store.tar.gz";
export const MANIFEST_FILE = "manifest.json";

export const ENDPOINT_SECRET = "a made-up key";
/** A stored run calls the address that it was started with, so this cannot be a free port. */
const ENDPOINT_PORT = 28_461;
/** Long enough to be kept in R2 rather than in the run's own tables. */
const LONG_ANSWER = "ok ".repeat(40_000);

/** What a release said about its own store. */
export interface ReleaseManifest {
  owner: { email: string; password: string };
  project: string;
  api_key: string;
  trigger: { id: string; secret: string };
  paused_run: string;
  /** Of the paused run's suite. The manifest of 0.1.0 has neither this nor `monitor`. */
  baseline_file?: string;
  monitor?: { id: string; ingest_key: string };
  /** The reply to each GET, by its path. Null where only the status is promised. */
  replies: Record<string, Json>;
}

/** The system that the store's suites evaluate. While `isOpen` says no, it refuses the right key too. */
export function startReleaseEndpoint(isOpen: () => boolean = () => true): Promise<Mock> {
  return startMock((request) => {
    if (!isOpen() || request.headers["x-key"] !== ENDPOINT_SECRET) return new Response("Who?", { status: 401 });
    const { input } = request.json();
    if (input === "error") return new Response("No.", { status: 400 });
    const answer = input === "long" ? LONG_ANSWER : input === "wrong" ? "no" : "ok, Grüße";
    return { answer, sources: ["A page"], tools: ["search"], usage: { input_tokens: 3, output_tokens: 2 } };
  }, ENDPOINT_PORT);
}
