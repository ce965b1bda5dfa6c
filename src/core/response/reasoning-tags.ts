import { tryParseExact } from "../exact-json.ts";

const TAG =
  /<(\/?)(?:[a-z]{1,10}:)?(think|thinking|thoughts?|reasoning|scratchpad)(?: [^<>\n]{0,200})?>|\[(\/?)THINK\]|◁(\/?)think▷|```/gi;
/** The channels of gpt-oss, where a server has not parsed them. */
const CHANNELS = /^\s*(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>/;
/** What starts and ends the thoughts of Cohere and OpenThinker, of Gemma, and of Open WebUI and Dify. */
const BLOCKS: [start: RegExp, end: RegExp][] = [
  [/^\s*<\|(?:START_THINKING|begin_of_thought)\|>/, /<\|(?:END_THINKING|end_of_thought)\|>/],
  [/^\s*<\|channel>thought/, /<channel\|>/],
  [
    /^\s*<details(?: type="reasoning"[^<>]*>\s*<summary>|[^<>]*>\s*<summary>\s*Thinking\.\.\.)[^<>]*<\/summary>/,
    /<\/details>/,
  ],
];
const ANSWER_TOKEN = /<\|(?:(?:START|END)_(?:RESPONSE|TEXT)|(?:begin|end)_of_solution)\|>/g;
const FINAL_CHANNEL = "<|channel|>final<|message|>";

export interface Spoken {
  answer: string;
  reasoning: string | null;
  /** The model was still thinking when its text ended. */
  unfinished: boolean;
}

/**
 * Parts what a model thought aloud from what it then said. A tag that is only mentioned, inside a sentence, in code
 * or in JSON, is part of the answer.
 */
export function splitReasoning(text: string): Spoken {
  if (CHANNELS.test(text)) return splitChannels(text);
  const block = BLOCKS.find(([start]) => start.test(text));
  if (block) return splitBlock(text.replace(block[0], ""), block[1]);
  const said: string[] = [];
  const thought: string[] = [];
  const start = text.length - text.trimStart().length;
  let from = 0;
  let opened: { at: number; end: number; name: string } | null = null;
  let [inCode, wasMentioned] = [false, false];
  let depth = 0;
  for (const tag of text.matchAll(TAG)) {
    const [at, end] = [tag.index, tag.index + tag[0].length];
    const name = tag[2]?.toLowerCase() ?? "think";
    const closes = (tag[1] ?? tag[3] ?? tag[4]) === "/";
    if (tag[0] === "```") {
      if (!opened) inCode = !inCode;
    } else if (opened) {
      if (name !== opened.name) continue;
      // Thoughts may quote a pair of their own tags.
      if (!closes) depth += 1;
      if (!closes) continue;
      depth = depth > 0 && closesAgain(text, tag[0], end) ? depth - 1 : -1;
      if (depth >= 0) continue;
      depth = 0;
      said.push(text.slice(from, opened.at));
      thought.push(text.slice(opened.end, at));
      [from, opened] = [end, null];
    } else if (!closes) {
      if (at === start || (!inCode && name.startsWith("think") && standsApart(text, at))) opened = { at, end, name };
      else wasMentioned = true;
    } else if (
      name === "think" &&
      from === 0 &&
      !inCode &&
      !wasMentioned &&
      !/[^.!?][ `"']$/.test(text.slice(Math.max(0, at - 2), at))
    ) {
      // Some chat templates open the block themselves, so the reply has only its end.
      thought.push(text.slice(0, at));
      from = end;
    }
  }
  const unfinished = opened !== null && /(?:^|\n) *$/.test(text.slice(from, opened.at).trimStart().slice(-10));
  if ((from === 0 && !unfinished) || (/^\s*[[{"]/.test(text) && tryParseExact(text) !== undefined))
    return { answer: text, reasoning: null, unfinished: false };
  if (opened && unfinished) thought.push(text.slice(opened.end));
  said.push(text.slice(from, unfinished ? opened?.at : undefined));
  return { answer: lines(said), reasoning: lines(thought) || null, unfinished };
}

/** Whether the next tag of this name is another closing one. */
function closesAgain(text: string, closing: string, from: number): boolean {
  const next = text.indexOf(closing.slice(2), from);
  return next > 0 && text[next - 1] === "/";
}

/** It starts a line or follows a whole sentence. */
function standsApart(text: string, at: number): boolean {
  return /(?:[\n.!?。！？>] {0,4}|[^\s`"'(“‘])$/.test(text.slice(Math.max(0, at - 5), at));
}

function splitBlock(text: string, end: RegExp): Spoken {
  const ended = end.exec(text);
  const answer = ended ? text.slice(ended.index + ended[0].length) : "";
  const reasoning = text.slice(0, ended?.index).trim() || null;
  return { answer: answer.replace(ANSWER_TOKEN, "").trim(), reasoning, unfinished: !ended };
}

function splitChannels(text: string): Spoken {
  const final = text.lastIndexOf(FINAL_CHANNEL);
  const plain = (part: string): string => part.replace(/<\|start\|>assistant|<\|channel\|>\w*|<\|\w+\|>/g, "").trim();
  if (final < 0) return { answer: "", reasoning: plain(text), unfinished: true };
  return { answer: plain(text.slice(final)), reasoning: plain(text.slice(0, final)), unfinished: false };
}

function lines(texts: string[]): string {
  return texts
    .map((text) => text.trim())
    .filter(Boolean)
    .join("\n");
}
