import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { watchDisk } from "./disk.ts";

test("a full disk gets the reserve to delete with, and counts as full until more than that is free", () => {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-disk-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const reserved = () => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  let room = 100e6;
  const disk = watchDisk(folder, true, () => room - reserved());
  const at = (bytes) => {
    room = bytes;
    return [disk.isFull(), reserved()];
  };

  expect([100e6, 13e6, 8e6, 8e6, 20e6].map(at)).toEqual([
    [false, 8e6],
    [false, 8e6],
    [true, 0],
    [true, 0],
    [false, 8e6],
  ]);
});
