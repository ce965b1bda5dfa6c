#!/usr/bin/env node
// This file and launcher/ are plain JavaScript for Node 20, since they run before anything is installed or built.
import { existsSync } from "node:fs";
import module from "node:module";
import { onSupportedNode } from "./launcher/relaunch.js";

await onSupportedNode(async () => {
  module.enableCompileCache();
  const isCheckout = existsSync(new URL("../src/worker.ts", import.meta.url));
  if (isCheckout) {
    const { build } = await import("./launcher/build.js");
    await build(process.argv.includes("serve") ? ["worker", "cli", "web"] : ["worker", "cli"]);
  }
  await import("../dist/cli/main.js");
});
