import { extractText, getDocumentProxy } from "unpdf";
import { invalid } from "../../errors.ts";
import { PAGE_BREAK } from "../passages.ts";

export async function textOfPdf(name: string, bytes: Uint8Array): Promise<string> {
  const pages = await pagesOf(bytes).catch((error: Error) => {
    const cause =
      error.name === "PasswordException" ? "has a password. Save a copy without one" : "is damaged, or is not a PDF";
    throw invalid("unreadable_pdf", `${name} ${cause}.`);
  });
  if (pages.every((page) => page.trim() === "")) {
    throw invalid("unreadable_pdf", `${name} holds no text. If it is a scan, run text recognition (OCR) on it first.`);
  }
  // A word that the layout broke at the end of a line.
  return pages.join(PAGE_BREAK).replace(/(?<=\p{Ll})[-\u00ad]\n(?=\p{Ll})/gu, "");
}

async function pagesOf(bytes: Uint8Array): Promise<string[]> {
  // Its warnings would land in the command's output.
  const pdf = await getDocumentProxy(bytes, { verbosity: 0 });
  try {
    return (await extractText(pdf)).text;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
