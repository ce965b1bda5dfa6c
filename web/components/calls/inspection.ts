import { useEffect, useState } from "react";
import type { ResponseFormat } from "../../../src/core/contracts/connector.ts";
import type { Inspection } from "../../../src/core/contracts/connector-test.ts";
import type { ReadMapping } from "../../../src/core/protocols/kinds.ts";
import { useSettled } from "../ui/settled.ts";

export const FORMAT_NAMES: Record<ResponseFormat, string> = {
  auto: "Auto",
  json: "JSON",
  sse: "SSE (streaming)",
  ndjson: "NDJSON",
  key_value: "Key / value text",
  yaml: "YAML",
  text: "Plain text",
};

/** A body may be megabytes long, so it is not read again for every key that is pressed. */
const TYPING_PAUSE_MS = 80;

/** What a mapping makes of a body, worked out in the browser by the code that runs use. */
export function useInspection(
  mapping: ReadMapping,
  body: string | null | undefined,
  question?: string,
): Inspection | undefined {
  const [inspection, setInspection] = useState<Inspection>();
  const settled = useSettled(JSON.stringify(mapping), TYPING_PAUSE_MS);
  useEffect(() => {
    if (typeof body !== "string") return;
    let isCurrent = true;
    void import("../../../src/core/response/inspect.ts")
      .then(({ inspectResponse }) => inspectResponse(JSON.parse(settled), body, question))
      .then((found) => isCurrent && setInspection(found));
    return () => {
      isCurrent = false;
    };
  }, [settled, body, question]);
  return typeof body === "string" ? inspection : undefined;
}
