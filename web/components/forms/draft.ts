import { type DeepKeys, type DeepValue, getBy, useForm, useStore } from "@tanstack/react-form";
import { useLayoutEffect, useRef, useState } from "react";
import { sameJson } from "../../../src/core/json.ts";
import { isStale } from "../../api/problems.ts";
import { readAgain } from "../../api/queries.ts";

type Tagged = { etag?: string | undefined };
type Send<Reply> = (headers: Record<string, string>) => Promise<Reply>;

interface Binding<Value> {
  value: Value;
  onValue(value: Value): void;
}

/** The fields of an optional part are shown only while the part is there. */
type ValueAt<Values, Path> = Exclude<DeepValue<Values, Path>, Path extends `${string}.${string}` ? undefined : never>;

export interface Draft<Values> {
  values: Values;
  dirty: boolean;
  /** Of the record that the values started from. */
  etag: string | undefined;
  change(changes: Partial<Values>): void;
  /** The props that tie a control to the value at a path, such as `polling.status_url`. */
  bind<Path extends DeepKeys<Values>>(path: Path): Binding<ValueAt<Values, Path>>;
  replace(values: Values): void;
  reset(): void;
  /** Gives `send` the headers by which the server refuses the save if someone else's came first. */
  save<Reply extends Tagged>(send: Send<Reply>): Promise<Reply>;
}

/**
 * A form's values, best held in the shape of the request that saves them. They follow `saved` until they are edited.
 * Once a save is refused as stale, the edits are laid over the newest record, for the user to check and save again.
 */
export function useDraft<Values extends object>(saved: Values, etag?: string): Draft<Values> {
  const [base, setBase] = useState({ values: saved, etag });
  const form = useForm({ defaultValues: base.values });
  const values = useStore(form.store, (state) => state.values);
  const dirty = !sameJson(values, base.values);
  const newest = useRef(base);
  const lastSave = useRef<{ outcome: "done" | "stale"; sent: Values }>(undefined);

  const set = (path: string, value: unknown): void => form.setFieldValue(path as never, value as never);
  function change(changes: Partial<Values>): void {
    for (const [key, value] of Object.entries(changes)) set(key, value);
  }

  useLayoutEffect(() => {
    newest.current = { values: saved, etag };
    const { outcome, sent = values } = lastSave.current ?? {};
    const isSame = sameJson(saved, base.values);
    if (isSame && etag === base.etag) return;
    // Edits stay on the values that they were made to, so that saving them over someone else's is refused.
    if (dirty && !isSame && !outcome && !sameJson(saved, values)) return;
    lastSave.current = undefined;
    const from = outcome === "done" ? sent : base.values;
    const keys = Object.keys({ ...from, ...values }) as (keyof Values & string)[];
    form.reset(saved);
    for (const key of keys) if (!sameJson(values[key], from[key])) set(key, values[key]);
    setBase({ values: saved, etag });
  });

  async function saveOver<Reply extends Tagged>(tag: string | undefined, send: Send<Reply>): Promise<Reply> {
    try {
      const reply = await send(tag ? { "if-match": tag } : {});
      if (reply.etag !== tag) lastSave.current = { outcome: "done", sent: values };
      return reply;
    } catch (error) {
      if (!isStale(error)) throw error;
      lastSave.current = { outcome: "stale", sent: values };
      await readAgain();
      const { current } = newest;
      // What changed is no part of this form, as when a connector was activated meanwhile.
      if (current.etag !== tag && sameJson(current.values, base.values)) return saveOver(current.etag, send);
      throw error;
    }
  }

  return {
    values,
    dirty,
    etag: base.etag,
    change,
    bind: (path) => ({ value: getBy(values, path), onValue: (value) => set(path, value) }),
    replace: (next) => form.reset(next, { keepDefaultValues: true }),
    reset: () => form.reset(),
    save: (send) => saveOver(base.etag, send),
  };
}

/** A part of the request that can be left out. Switched on again, it has the values that it had. */
export function useOptionalPart<Part>(
  { value, onValue }: Binding<Part | undefined>,
  blank: Part,
): { checked: boolean; onChecked(checked: boolean): void } {
  const kept = useRef(blank);
  return {
    checked: value !== undefined,
    onChecked(checked) {
      kept.current = value ?? kept.current;
      onValue(checked ? kept.current : undefined);
    },
  };
}
