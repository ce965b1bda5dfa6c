import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type YAMLError } from "yaml";
import { invalid, messageOf } from "../errors.ts";
import { assertShallow, isJsonObject, type Json } from "../json.ts";

/** A YAML or JSON file that can say on which line a value stands. */
export interface YamlFile {
  value: Json;
  /** Of the deepest step that the file has. */
  lineOf(steps: string[]): number;
}

/** Every case of a long file may use one anchor. */
const MOST_ALIASES = 10_000;

/** `prepare` may change the document before its value is taken. */
export function parseYamlFile(path: string, saved: string, prepare?: (document: Document) => void): YamlFile {
  const text = saved.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, stringKeys: true });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    const line = lineAt(error.pos[0]);
    const written = text.slice(lineCounter.lineStarts[line - 1], lineCounter.lineStarts[line]);
    throw invalid("invalid_syntax", `${path}:${line}: ${explainSyntax(error, written)}`);
  }
  return { value: plainValue(path, document, prepare), lineOf: (steps) => lineAt(offsetOf(document, steps)) };
}

function plainValue(path: string, document: Document, prepare?: (document: Document) => void): Json {
  let value: Json;
  try {
    prepare?.(document);
    // Copying gives each use of an alias a value of its own, and refuses one that contains itself.
    value = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: MOST_ALIASES })));
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    throw invalid("invalid_syntax", `${path}: ${cause}. Text that starts with * or & needs quotes.`);
  }
  assertShallow(value, path);
  if (isJsonObject(value)) delete value.$schema;
  return value;
}

function explainSyntax({ code, message }: YAMLError, line: string): string {
  if (line.startsWith("```")) return "This line is a Markdown code fence. Remove it and the one at the end.";
  if (/^\s*\/[/*]/.test(line)) return "JSON has no comments, and YAML starts them with #. Remove this one.";
  if (code === "TAB_AS_INDENT") return "This line is indented with a tab. Use spaces.";
  if (code === "DUPLICATE_KEY") return "This key is given twice. Remove one.";
  if (code === "MULTIPLE_DOCS") return "A second document starts here. Give each its own file.";
  if (code === "BAD_DQ_ESCAPE") return `${message}. Double each backslash, or in YAML use single quotes.`;
  if (/(^\s*|[:-])\u00a0/.test(line)) return "This line has a no-break space, as web pages do. Type a plain space.";
  if (/[‘’“”]/.test(line) && !/['"]/.test(line)) return `This line has curly quotes. Type straight ones: ' or ".`;
  if (code === "NON_STRING_KEY" || /\{\{|\$\{/.test(line)) {
    const cause = code === "NON_STRING_KEY" ? "YAML reads bare braces as its own" : message;
    return `${cause}. Put a value that holds {{…}} or \${…} in single quotes.`;
  }
  return `${message}. Check the indentation, brackets and quotes here and on the line before; text with ": " needs quotes.`;
}

function offsetOf(document: Document, steps: string[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of steps) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    const marker = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}
