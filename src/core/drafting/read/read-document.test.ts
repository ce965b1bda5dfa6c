import { expect, test } from "vitest";
import { pdfOf } from "../../../testing/samples/pdf.ts";
import { readDocument } from "./read-document.ts";

const textOf = async (name, content) => (await readDocument(name, new Blob([content]))).text;

const EXPECTED = "# Returns\n\nYou have 30 days & a form.\n\nPlan | Price\nBasic | $5";

test("Markdown gives its words, with the title of its front matter", async () => {
  const body =
    "You have **30 days** & [a form](https://example.com).\n\n<!-- draft -->\n![logo](a.png)\n\n| Plan | Price |\n|---|---|\n| Basic | $5 |\n";
  expect(await textOf("a.md", `---\ntitle: "Returns"\nlayout: page\n---\n${body}`)).toBe(EXPECTED);
  expect(await textOf("A.MD", `\ufeffReturns\n=======\n${body}`.replaceAll("\n", "\r\n"))).toBe(EXPECTED);
});

test("HTML gives what a reader sees of its content", async () => {
  const html = `<!doctype html><html><head><title>Shop</title><style>p{}</style></head><body><nav>Home</nav><h2>Returns</h2>
    <p>You have 30&nbsp;days &amp;
    <a href="/form">a form</a>.<script>track()</script></p><p hidden>Old</p>
    <table><tr><th>Plan<th>Price<tr><td>Basic<td>$5</table><footer>Legal</footer>`;
  expect(await textOf("page", html)).toBe(EXPECTED);
});

test.each([
  [
    "a.html",
    "<p>1<sup>st</sup> 10<sup>3</sup> cost <del>$10</del> $8<span style='display:none'>x</span>",
    "1st 10^3 cost $8",
  ],
  [
    "a.html",
    "<table><tr><td><p>Basic</p></td><td><p>$5</p><p>net</p></td><tr><td>Pro<td>$9",
    "Basic | $5 net\nPro | $9",
  ],
  [
    "a.html",
    '<button aria-expanded="false">How long?</button><div role="region" hidden>A week.</div>',
    "How long?\nA week.",
  ],
  ["a.html", "<body><div><header>Shop</header><article><header>Returns</header></article><footer>Legal", "Returns"],
  ["a.md", "It takes 5~10 or 20~30 days. ~~Or 2.~~", "It takes 5~10 or 20~30 days."],
  [
    "a.md",
    "Put <your-key> in a <script> tag.<br>Use List<String>.\n\nThen run it.",
    "Put <your-key> in a <script> tag.\nUse List<String>.\n\nThen run it.",
  ],
  ["a.mdx", 'It is <Badge>new</Badge><Icon name="x" />.', "It is new."],
])("%s keeps the facts of %j", async (name, content, text) => {
  expect(await textOf(name, content)).toBe(text);
});

test("an encoding is taken from a byte order mark or from the page", async () => {
  expect(await textOf("a.txt", Buffer.from("\ufeffCafé\r\nopen", "utf16le"))).toBe("Café\nopen");
  expect(await textOf("a.html", Buffer.from('<meta charset="windows-1252"><p>Café', "latin1"))).toBe("Café");
});

test("a PDF gives its pages, with broken words joined", async () => {
  expect(await textOf("a.pdf", pdfOf([["Returns are ac-", "cepted for 30 days."], ["Postage is free."]]))).toBe(
    "Returns are accepted for 30 days.\fPostage is free.",
  );
});

test.each([
  ["scan.pdf", pdfOf([[]]), "text recognition"],
  ["cut.pdf", "%PDF-1.4\n1 0 obj", "damaged"],
  ["terms.docx", "PK\x03\x04\0\0", "is not text, Markdown, HTML or PDF"],
  ["old.txt", Buffer.from("Café", "latin1"), "encoding UTF-8"],
  ["deep.md", `${">".repeat(50_000)} a`, "nested too deeply"],
  ["big.pdf", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"],
])("%s is refused by its name and cause", async (name, content, cause) => {
  await expect(textOf(name, content)).rejects.toThrow(new RegExp(`^${name} .*${cause}`));
});
