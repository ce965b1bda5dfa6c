import { strToU8, zipSync } from "fflate";

/** Text, a number, a boolean or a blank; or a cell's attributes and content as the file has them. */
export type WorkbookCell = string | number | boolean | null | { attributes: string; xml: string };

/** The values of a cell's `s` attribute. */
export const STYLE = { date: 1, padded: 2, percent: 3 };

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** An XLSX file with these sheets, by name. `merged` has ranges such as `A2:A4`, for every sheet. */
export function workbook(
  sheets: Record<string, WorkbookCell[][]>,
  { merged = [] as string[], activeTab = 0 } = {},
): Uint8Array<ArrayBuffer> {
  const strings: string[] = [];
  const cellXml = (cell: WorkbookCell, address: string): string => {
    if (cell === null) return `<c r="${address}"/>`;
    if (typeof cell === "object") return `<c r="${address}" ${cell.attributes}>${cell.xml}</c>`;
    if (typeof cell === "string") return `<c r="${address}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    return `<c r="${address}" t="${typeof cell === "boolean" ? "b" : "n"}"><v>${Number(cell)}</v></c>`;
  };
  const rowXml = (cells: WorkbookCell[], index: number): string => {
    const written = cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${index + 1}`));
    return `<row r="${index + 1}">${written.join("")}</row>`;
  };
  const parts: Record<string, string> = {};
  const merges = `<mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>`;
  const views = `<bookViews><workbookView activeTab="${activeTab}"/></bookViews>`;
  let [listed, related] = ["", ""];
  for (const [index, [name, rows]] of Object.entries(sheets).entries()) {
    const target = `worksheets/sheet${index + 1}.xml`;
    parts[`xl/${target}`] = `<worksheet><sheetData>${rows.map(rowXml).join("")}</sheetData>${merges}</worksheet>`;
    listed += `<sheet name="${name}" sheetId="${index + 1}" r:id="r${index}"/>`;
    related += `<Relationship Id="r${index}" Type="${RELATIONSHIPS}/worksheet" Target="${target}"/>`;
  }
  const escaped = strings.map((text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`));
  parts["xl/sharedStrings.xml"] = `<sst>${escaped.map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`;
  parts["xl/workbook.xml"] = `<workbook xmlns:r="${RELATIONSHIPS}">${views}<sheets>${listed}</sheets></workbook>`;
  parts["xl/_rels/workbook.xml.rels"] = `<Relationships>${related}</Relationships>`;
  parts["xl/styles.xml"] = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>`;
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return zipSync(Object.fromEntries(files), { mtime: new Date(2026, 0, 1) }) as Uint8Array<ArrayBuffer>;
}
