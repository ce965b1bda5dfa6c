import { InvalidArgumentError } from "commander";
import { messageOf } from "../core/errors.ts";
import { allowedOrigin } from "../core/relay/allowed-origins.ts";

export const DEFAULT_STORE = ".plumbline";
export const DEFAULT_PORT = 8787;

/** What every command takes. */
export interface GlobalOptions {
  data: string;
  url?: string;
  project?: string;
}

export interface OutputOptions extends GlobalOptions {
  output?: string[];
}

/** What `run` and `experiment` both take. */
export interface StartOptions extends OutputOptions {
  save?: boolean;
  variable?: Record<string, string>;
  label?: Record<string, string>;
  case?: string[];
  tag?: string[];
  limit?: number;
}

export function wholeNumber(min: number, max = Number.POSITIVE_INFINITY): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = Number.isFinite(max) ? `from ${min} to ${max}` : `of ${min} or more`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function addPair(text: string, pairs: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return { ...pairs, [text.slice(0, at)]: text.slice(at + 1) };
}

export function addOrigin(text: string, origins: string[] = []): string[] {
  try {
    return [...new Set([...origins, ...text.split(",").map(allowedOrigin)])];
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

export function serverOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && /^\/(api\/v1\/?)?$/.test(url.pathname)) return url.origin;
  throw new InvalidArgumentError("Give an address with no path, such as https://plumbline.example.com.");
}
