import { tooLarge } from "../../../errors.ts";
import { formatMegabytes, LIMITS } from "../../../limits.ts";
import { type NumberFormat, numberFormat } from "./number-formats.ts";
import { RichText } from "./rich-text.ts";
import { type Attributes, readXml, scanXml } from "./xml.ts";
import { damagedWorkbook, type ZipEntry, zipEntries } from "./zip.ts";

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** It was showing when the workbook was saved. */
  isActive: boolean;
  part: ZipEntry;
}

/** Awaited between the pieces of a workbook, which is in memory and so would never wait for anything else. */
export type Pause = () => Promise<void> | undefined;

/** Everything but the cells, which are streamed. */
export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  /** By style number. */
  formats: NumberFormat[];
  uses1904: boolean;
  pause: Pause;
}

/** Of the parts that list sheets and styles, which are read whole. */
const LONGEST_INDEX_PART = 10_000_000;

export async function readWorkbook(archive: Uint8Array, pause: Pause): Promise<Workbook> {
  const entries = zipEntries(archive);
  const unpacked = [...entries.values()].reduce((sum, entry) => sum + entry.size, 0);
  if (unpacked > LIMITS.expandedBytes) throw unpacksTooLarge("The workbook", LIMITS.expandedBytes);
  const relationships = elements(entries.get("xl/_rels/workbook.xml.rels"), "Relationship");
  const partOf = (relationship: Attributes | undefined): ZipEntry | undefined => {
    const target = relationship?.Target?.toLowerCase() ?? "";
    return entries.get(target.startsWith("/") ? target.slice(1) : `xl/${target}`);
  };
  const ofType = (type: string): Attributes[] => relationships.filter(({ Type }) => Type?.endsWith(`/${type}`));
  const worksheets = new Map(ofType("worksheet").map((relationship) => [relationship.Id, partOf(relationship)]));

  const index = entries.get("xl/workbook.xml");
  const active = Number(elements(index, "workbookView")[0]?.activeTab ?? 0);
  const sheets = elements(index, "sheet").flatMap((sheet, tab) => {
    const part = worksheets.get(Object.entries(sheet).find(([name]) => name.endsWith(":id"))?.[1]);
    const isHidden = (sheet.state ?? "visible") !== "visible";
    return part ? [{ name: sheet.name ?? "", isHidden, isActive: tab === active, part }] : [];
  });
  if (sheets.length === 0) throw damagedWorkbook("it is a zip archive with no Excel sheet in it");
  return {
    sheets,
    pause,
    strings: await readStrings(partOf(ofType("sharedStrings")[0]) ?? entries.get("xl/sharedstrings.xml"), pause),
    formats: readFormats(partOf(ofType("styles")[0]) ?? entries.get("xl/styles.xml")),
    uses1904: elements(index, "workbookPr").some(({ date1904 }) => date1904 === "1" || date1904 === "true"),
  };
}

function elements(part: ZipEntry | undefined, wanted: string, parent?: string): Attributes[] {
  if (part && part.size > LONGEST_INDEX_PART) throw unpacksTooLarge("A list of sheets or styles", LONGEST_INDEX_PART);
  const found: Attributes[] = [];
  let isInParent = parent === undefined;
  readXml(part, {
    open(name, attributes) {
      if (name === parent) isInParent = true;
      if (name === wanted && isInParent) found.push(attributes());
    },
    close(name) {
      if (name === parent) isInParent = false;
    },
  });
  return found;
}

async function readStrings(part: ZipEntry | undefined, pause: Pause): Promise<string[]> {
  if (!part) return [];
  if (part.size > LIMITS.sharedStringBytes) throw unpacksTooLarge("The text", LIMITS.sharedStringBytes);
  const strings: string[] = [];
  const current = new RichText();
  const pieces = scanXml(part, {
    open: (name) => current.open(name),
    text: (text) => current.text(text),
    close: (name) => (name === "si" ? strings.push(current.take()) : current.close(name)),
  });
  for (const _ of pieces) await pause();
  return strings;
}

function readFormats(part: ZipEntry | undefined): NumberFormat[] {
  const codes = new Map(elements(part, "numFmt", "numFmts").map((format) => [format.numFmtId, format.formatCode]));
  return elements(part, "xf", "cellXfs").map(({ numFmtId }) => numberFormat(Number(numFmtId), codes.get(numFmtId)));
}

function unpacksTooLarge(what: string, limit: number): Error {
  const message = `${what} unpacks to more than the limit of ${formatMegabytes(limit)}. Save the sheet as CSV.`;
  return tooLarge("workbook_too_large", message);
}
