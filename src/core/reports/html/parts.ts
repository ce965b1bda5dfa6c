import { html as escaping, raw } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";
import type { Change, Estimate } from "../../contracts/figures.ts";
import { formatCount, shortened } from "../../text.ts";
import { changeWords } from "../summary.ts";
import { STYLES } from "./styles.ts";

export type Html = HtmlEscapedString;
type Content = Html | string | number | null | undefined | false | Content[];
export type Tone = "good" | "bad" | "warn" | "quiet";

/** Escapes every value that is not itself `Html`. It is asynchronous only if given a promise, which `Content` rules out. */
export const html = escaping as (strings: TemplateStringsArray, ...values: Content[]) => Html;

const PREVIEW_LENGTH = 120;
const TRACK = 120;
const STATUS_TONES = { passed: "good", failed: "bad", errored: "warn", unscored: "quiet", skipped: "quiet" } as const;
const TONE_ICONS: Record<Tone, string> = { good: "✓", bad: "✕", warn: "!", quiet: "–" };

/** The page has no script and loads nothing, and its policy would let it do neither. */
export async function* page(title: string, body: AsyncIterable<Html>): AsyncGenerator<string> {
  yield String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} · Plumbline</title><style>${raw(STYLES)}</style></head><body><main>`);
  for await (const part of body) yield `${part}\n`;
  yield "</main></body></html>\n";
}

export function heading(kind: string, title: string, facts: string[]): Html {
  return html`<header><div class="brand">Plumbline ${kind}</div><h1>${title}</h1><p class="muted">${facts.join(" · ")}</p></header>`;
}

export function banner(tone: Tone, title: string, lines: string[], notes: string[]): Html {
  return html`<section class="card banner ${tone}"><h2>${TONE_ICONS[tone]} ${title}</h2>${lines.map((line) => html`<p>${line}</p>`)}${notes.map((note) => html`<p class="muted">${note}</p>`)}</section>`;
}

export function tiles(figures: [name: string, value: string, note?: string][]): Html {
  const tile = ([name, value, note]: (typeof figures)[number]): Html =>
    html`<div class="card"><dt>${name}</dt><dd>${value}${note && html`<small>${note}</small>`}</dd></div>`;
  return html`<dl class="tiles">${figures.map(tile)}</dl>`;
}

export function tableSection(title: string, header: string[], rows: Content[][]): Html {
  if (rows.length === 0) return html``;
  const body = rows.map((row) => html`<tr>${row.slice(0, header.length).map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<h2>${title}</h2><div class="card scroll" tabindex="0"><table><tr>${header.map((name) => html`<th>${name}</th>`)}</tr>${body}</table></div>`;
}

export function chip(tone: Tone, words: string): Html {
  return html`<span class="chip ${tone}">${TONE_ICONS[tone]} ${words}</span>`;
}

export function statusChip(status: keyof typeof STATUS_TONES): Html {
  return chip(STATUS_TONES[status], status);
}

/** Shows only the `row`s of one kind, among those that follow it. */
export function filters(choices: [kind: string, words: string, count: number][], chosen: string): Html {
  const choice = ([kind, words, count]: (typeof choices)[number]): Html =>
    html`<label><input type="radio" name="show" value="${kind}"${kind === chosen && " checked"}>${words} <b>${formatCount(count)}</b></label>`;
  return html`<fieldset class="filters" aria-label="Show">${choices.filter(([, , count]) => count > 0).map(choice)}</fieldset>`;
}

export interface Row {
  kind: string;
  chip: Html;
  name: string;
  previews: [string | null, string | null];
  detail: Content;
  open?: boolean;
}

export function row({ kind, chip, name, previews, detail, open }: Row): Html {
  const preview = previews.map((text) => html`<span class="muted">${shortened(text ?? "", PREVIEW_LENGTH)}</span>`);
  return html`<details data-kind="${kind}"${open && " open"}><summary><span>${chip}</span><b>${name}</b>${preview}</summary><div class="detail">${detail}</div></details>`;
}

export function fields(entries: [name: string, text: string | null][]): Html {
  const shown = entries.map(([name, text]) => text !== null && html`<div><dt>${name}</dt><dd>${text}</dd></div>`);
  return html`<dl class="fields">${shown}</dl>`;
}

function whisker(tone: string, low: number, value: number, high: number, zero: number | null): Html {
  const x = (share: number): string => (share * TRACK).toFixed(1);
  return html`<svg class="${tone}" width="${TRACK}" height="14" aria-hidden="true"><path class="axis" stroke-width="2" d="M0 7H${TRACK}${zero !== null && `M${x(zero)} 0V14`}"/><path stroke="currentColor" stroke-width="2" d="M${x(low)} 7H${x(high)}"/><circle cx="${x(value)}" cy="7" r="3.5" fill="currentColor"/></svg>`;
}

export function intervalCell(estimate: Estimate | null | undefined, format: (value: number) => string): Html {
  if (!estimate) return html``;
  const { low, value, high } = estimate;
  return html`${whisker("accent", low, value, high, null)}<small>${format(low)} to ${format(high)}</small>`;
}

/** Draws changes on one scale, grey unless significant. */
export function changeCells(changes: (Change | null)[], describe: (change: Change) => string): Html[] {
  const reach = Math.max(0.05, ...changes.flatMap((change) => (change ? [-change.low, change.high] : [])));
  const at = (delta: number): number => 0.5 + delta / reach / 2;
  return changes.map((change) => {
    const tone = change?.significant ? (change.delta < 0 ? "bad" : "good") : "quiet";
    const mark = change && whisker(tone, at(change.low), at(change.delta), at(change.high), 0.5);
    return html`${mark}<small class="toned ${tone}">${changeWords(change, describe)}</small>`;
  });
}

export function histogram(bins: number[]): Html {
  const tallest = Math.max(1, ...bins);
  const bars = bins.map(
    (count, index) => `M${index * 7 + 3} 20v-${Math.max(count > 0 ? 2 : 0.5, (count / tallest) * 20).toFixed(1)}`,
  );
  return html`<svg class="accent" width="70" height="20" role="img" aria-label="Scores in each tenth: ${bins.join(", ")}"><path stroke="currentColor" stroke-width="5" d="${bars.join("")}"/></svg>`;
}
