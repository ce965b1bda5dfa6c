import type { ReactNode } from "react";
import type { Exchange } from "../../../src/core/contracts/answer.ts";
import { curlOf } from "../../text/curl.ts";
import { formatDuration } from "../../text/numbers.ts";
import { Part } from "../overlays/drawer.tsx";
import { CodeBlock, Disclosure } from "../ui/blocks.tsx";
import { Chip } from "../ui/chip.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Notice } from "../ui/notice.tsx";

function headerLines(headers: { name: string; value: string }[]): string {
  return headers.map(({ name, value }) => `${name}: ${value}`).join("\n");
}

function requestText({ method, url, headers, body, form }: NonNullable<Exchange["request"]>): string {
  const fields = form?.map(({ name, value, file }) => `${name} = ${file ? `file ${value}` : value}`).join("\n");
  return `${method} ${url}\n${headerLines(headers)}\n\n${fields ?? body ?? ""}`.trimEnd();
}

/** A request and its reply as they crossed the wire, with secrets masked. */
export function ExchangeView({ title, exchange }: { title: string; exchange: Exchange }): ReactNode {
  const { request, response, error, latency_ms } = exchange;
  return (
    <article aria-label={title} className="flex min-w-0 flex-col gap-3">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <h3 className="font-medium">{title}</h3>
        <Chip tone={error ? "warn" : "neutral"}>{response ? `HTTP ${response.status}` : "No reply"}</Chip>
        <span className="mr-auto text-muted tabular-nums">{formatDuration(latency_ms)}</span>
        {request && <CopyButton text={curlOf(request)}>Copy as cURL</CopyButton>}
      </div>
      {error && <Notice tone="warn">{error.message}</Notice>}
      {request && (
        <Part title="Request, with secrets masked">
          <CodeBlock label="Request" text={requestText(request)} />
        </Part>
      )}
      {response && (
        <Part title={response.truncated ? "Response, cut short" : "Response"}>
          <CodeBlock label="Response" text={response.body} />
          <Disclosure summary="Response headers">
            <CodeBlock label="Response headers" text={headerLines(response.headers)} />
          </Disclosure>
        </Part>
      )}
    </article>
  );
}
