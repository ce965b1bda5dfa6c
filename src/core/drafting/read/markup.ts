import { compile, type FormatCallback } from "html-to-text";
import { marked } from "marked";

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addInline("# ");
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

/** Joined by a bar, as a reader of Markdown knows them. Aligned columns would be mostly spaces. */
const cell: FormatCallback = (element, walk, builder) => {
  walk(element.children, builder);
  builder.addInline(" | ");
};

/** What a page shows around its content, or not at all. */
const SKIPPED =
  "head nav body>header body>footer script style noscript template svg img hr button select [hidden] [role=navigation]";

const LINE = { leadingLineBreaks: 1, trailingLineBreaks: 1 };

const convert = compile({
  wordwrap: false,
  limits: { maxInputLength: undefined, maxDepth: 500 },
  formatters: { heading, cell },
  selectors: [
    ...SKIPPED.split(" ").map((selector) => ({ selector, format: "skip" })),
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, format: "heading" })),
    ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
    ...["tr", "dt", "dd", "summary"].map((selector) => ({ selector, format: "block", options: LINE })),
    { selector: "blockquote", format: "paragraph" },
    { selector: "ul", options: { itemPrefix: "- " } },
    { selector: "a", format: "inline" },
  ],
});

export function textOfHtml(html: string): string {
  return convert(html)
    .replaceAll("\u00a0", " ")
    .replace(/ \|$/gm, "")
    .replace(/\n{3,}/g, "\n\n");
}

const FRONT_MATTER = /^(---|\+\+\+)\n(?=[\w-]+ ?[:=]).*?\n\1\n/s;

export function textOfMarkdown(markdown: string): string {
  const [matter = ""] = FRONT_MATTER.exec(markdown) ?? [];
  const title = /^title ?[:=] *["']?(.+?)["']?$/m.exec(matter)?.[1];
  return textOfHtml(marked.parse((title ? `# ${title}\n` : "") + markdown.slice(matter.length), { async: false }));
}
