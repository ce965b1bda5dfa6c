import { compile, type FormatCallback } from "html-to-text";
import { Marked } from "marked";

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

/** Word and Confluence put paragraphs in each cell, which would tear its row apart. */
const inCell: FormatCallback = (element, walk, builder) => {
  walk(element.children, builder);
  builder.addInline(" ");
};

/** Run together, 10 to the power of 3 would read 103. */
const raised: FormatCallback = (element, walk, builder) => {
  if (!/^(?:st|nd|rd|th|[®™])$/.test(element.children[0]?.data ?? "")) builder.addInline("^");
  walk(element.children, builder);
};

/** What a page shows around its content, as no longer true, or not at all. */
const SKIPPED =
  `head title nav body>header body>footer body>div>header body>div>footer script style noscript template svg img hr
  button select del s strike [hidden] [role=navigation] [role=banner] [role=contentinfo]`.split(/\s+/);
const NOT_DISPLAYED = ['[style*="display:none"]', '[style*="display: none"]'];
/** In an FAQ, the question is a button, and its answer is hidden until that is pressed. */
const UNFOLDING = [
  "button[aria-expanded]",
  ...["[hidden]", ...NOT_DISPLAYED].flatMap((hidden) =>
    ["[aria-labelledby]", "[role=region]", "[role=tabpanel]", "[class*=answer]", "[class*=accordion]"].map(
      (panel) => hidden + panel,
    ),
  ),
  "[hidden=until-found]",
];
const BLOCKS = ["tr", "dt", "dd", "summary", "caption", "figcaption", "address", "legend"];

const LINE = { leadingLineBreaks: 1, trailingLineBreaks: 1 };

const convert = compile({
  wordwrap: false,
  limits: { maxInputLength: undefined, maxDepth: 500 },
  formatters: { heading, cell, inCell, raised },
  selectors: [
    ...[...SKIPPED, ...NOT_DISPLAYED].map((selector) => ({ selector, format: "skip" })),
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, format: "heading" })),
    ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
    ...[...BLOCKS, ...UNFOLDING].map((selector) => ({ selector, format: "block", options: LINE })),
    ...["td>p", "th>p", "td>div", "th>div", "td>div>p", "th>div>p"].map((selector) => ({ selector, format: "inCell" })),
    { selector: "sup", format: "raised" },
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

/** The tags that Markdown's authors use as HTML. Any other, as in `<your-key>`, `List<String>` or "the <script> tag", is text. */
const INLINE_TAG =
  /^<(?:!--|\/?(?:a|abbr|b|br|code|del|details|div|em|font|i|img|ins|kbd|li|mark|ol|p|s|small|span|strong|sub|summary|sup|u|ul)[\s/>])/i;
/** An MDX component is closed, or has attributes. */
const COMPONENT = /^<(?:\/[A-Z]|[A-Z][\w.]*(?:\s[^>]*=|\s*\/>))/;

const markdownParser = new Marked({
  tokenizer: {
    // "5~10 days or 20~30" strikes nothing out.
    del: (source) => (source.startsWith("~~") ? false : undefined),
    tag(source) {
      const name = /^<([A-Z][\w.]*)>/.exec(source)?.[1];
      const isComponent = name ? source.slice(0, 5_000).includes(`</${name}>`) : COMPONENT.test(source.slice(0, 500));
      return isComponent || INLINE_TAG.test(source) ? false : undefined;
    },
  },
});

const FRONT_MATTER = /^(---|\+\+\+)\n(?=[\w-]+ ?[:=]).*?\n\1\n/s;

export function textOfMarkdown(markdown: string): string {
  const [matter = ""] = FRONT_MATTER.exec(markdown) ?? [];
  const title = /^title ?[:=] *["']?(.+?)["']?$/m.exec(matter)?.[1];
  return textOfHtml(
    markdownParser.parse((title ? `# ${title}\n` : "") + markdown.slice(matter.length), { async: false }),
  );
}
