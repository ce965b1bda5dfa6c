import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "../../core/errors.ts";
import { type HeldLock, tryShutOutGuests, tryVisit } from "../../host/guests.ts";
import { type HostOptions, startHost } from "../../host/host.ts";
import { LOCAL_RANGES } from "../../host/network.ts";
import { readStoreOwner, type StoreLock, tryLockStore } from "../../host/store-lock.ts";
import { onShutdown } from "../shutdown.ts";
import { note } from "../terminal.ts";
import type { Server } from "./server.ts";

const POLL_MS = 50;
const QUIET_POLLS = 60;
const OWNER_START_MS = 120_000;

export type EmbeddedOptions = Pick<HostOptions, "variables" | "whileStarting">;

interface Attachment {
  url: string;
  standing: boolean;
  /** Whether this process runs the server. */
  own: boolean;
  leave(): Promise<void>;
}

/** Hosts the store, or goes through the process that does, and takes over if that one dies. */
export async function openEmbedded(dataDir: string, options: EmbeddedOptions = {}): Promise<Server> {
  let attachment = await attach(dataDir, options);
  let handovers = 0;
  let reconnecting: Promise<void> | null = null;

  async function reattach(): Promise<void> {
    if (attachment.own) return;
    const previous = attachment;
    attachment = await attach(dataDir, options);
    await previous.leave();
    if (attachment.url !== previous.url) handovers += 1;
  }

  return {
    get url() {
      return attachment.url;
    },
    get standing() {
      return attachment.standing;
    },
    get handovers() {
      return handovers;
    },
    reconnect() {
      reconnecting ??= reattach().finally(() => {
        reconnecting = null;
      });
      return reconnecting;
    },
    close: () => attachment.leave(),
  };
}

async function attach(dataDir: string, options: EmbeddedOptions): Promise<Attachment> {
  const deadline = Date.now() + OWNER_START_MS;
  for (let polls = 0; Date.now() < deadline; polls += 1) {
    const lock = tryLockStore(dataDir);
    const attachment = lock ? await host(lock, options) : visit(dataDir);
    if (attachment) return attachment;
    if (polls === QUIET_POLLS) note(`Waiting for the process that holds the store ${dataDir}.`);
    await sleep(POLL_MS);
  }
  const message = `Another process holds the store ${dataDir} and does not answer. Stop it, or name another with --data.`;
  throw new AppError("unavailable", "store_in_use", message);
}

function visit(dataDir: string): Attachment | null {
  const presence = tryVisit(dataDir);
  const owner = presence && readStoreOwner(dataDir);
  if (owner) return { url: owner.url, standing: !owner.embedded, own: false, leave: async () => presence.release() };
  presence?.release();
  return null;
}

async function host(lock: StoreLock, options: EmbeddedOptions): Promise<Attachment> {
  const { url, stop } = await startHost(lock, {
    ...options,
    embedded: true,
    allowNetwork: LOCAL_RANGES,
    onLog: (line) => process.env.PLUMBLINE_DEBUG && note(line),
  });
  const forget = onShutdown(() => stop().then(() => undefined));
  async function leave(): Promise<void> {
    const door = await lastGuestGone(lock.dataDir);
    forget();
    await stop();
    door.release();
  }
  return { url, standing: false, own: true, leave };
}

/** Leaving sooner would cut another command's calls in flight, and it would have to repeat them. */
async function lastGuestGone(dataDir: string): Promise<HeldLock> {
  for (let polls = 0; ; polls += 1) {
    const door = tryShutOutGuests(dataDir);
    if (door) return door;
    if (polls === QUIET_POLLS) note("Waiting for another command that goes through this one.");
    await sleep(POLL_MS);
  }
}
