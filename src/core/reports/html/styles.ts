import { CASE_GROUPS } from "../../contracts/verdict.ts";

const FILTERS = ["passed", "failed", "errored", "unscored", ...CASE_GROUPS];

export const STYLES = `
:root { color-scheme: light dark;
  --canvas: light-dark(#f7f7f9, #0d0e11); --surface: light-dark(#fff, #141519); --line: light-dark(#e6e6eb, #26282f);
  --ink: light-dark(#1a1b22, #ececf1); --muted: light-dark(#555866, #a9acb9); --accent: light-dark(#4353d9, #9ca6ff);
  --tone: var(--muted); }
.good { --tone: light-dark(#13703f, #5fd197); }
.bad { --tone: light-dark(#b8242f, #ff9094); }
.warn { --tone: light-dark(#8a5300, #efb757); }
.quiet { --tone: var(--muted); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--canvas); color: var(--ink); font: 14px/1.5 Inter, system-ui, sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
main { max-width: 1120px; margin: 0 auto; padding: 36px 20px 64px; }
h1 { margin: 2px 0 4px; font-size: 26px; letter-spacing: -.02em; }
h2 { margin: 32px 0 10px; font-size: 15px; }
p { margin: 4px 0; }
small, dt, th, .muted { color: var(--muted); font-size: 13px; font-weight: 400; }
.brand { color: var(--accent); font-size: 13px; font-weight: 600; }
.card { background: var(--surface); border: 1px solid var(--line); border-radius: 10px; }
.banner { margin-top: 20px; padding: 16px 20px; border-color: color-mix(in srgb, var(--tone) 30%, var(--surface));
  background: color-mix(in srgb, var(--tone) 6%, var(--surface)); }
.banner h2 { margin: 0 0 4px; color: var(--tone); font-size: 20px; }
.tiles { display: flex; flex-wrap: wrap; gap: 12px; margin: 12px 0 0; }
.tiles div { flex: 1 1 140px; padding: 12px 16px; }
.tiles dd { margin: 0; font-size: 22px; font-weight: 600; letter-spacing: -.01em; }
.tiles small { display: block; letter-spacing: 0; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; overflow-wrap: break-word; }
th, td { padding: 9px 16px; text-align: left; }
td { border-top: 1px solid var(--line); }
td:first-child { font-weight: 500; }
svg { vertical-align: middle; overflow: visible; color: var(--tone); }
td small { display: block; white-space: nowrap; }
svg .axis { stroke: var(--line); }
svg.accent { color: var(--accent); }
.toned { color: var(--tone); }
.chip { padding: 1px 8px; border-radius: 6px; color: var(--tone); font-size: 12px; font-weight: 500; white-space: nowrap;
  background: color-mix(in srgb, var(--tone) 9%, var(--surface)); }
.filters { display: flex; flex-wrap: wrap; gap: 6px; margin: 0 0 10px; padding: 0; border: 0; }
.filters label { padding: 4px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); cursor: pointer; }
.filters input { position: absolute; opacity: 0; }
.filters label:has(:checked) { border-color: var(--accent); color: var(--accent); }
.filters label:has(:focus-visible) { outline: 2px solid var(--accent); }
.rows { overflow: hidden; }
.rows > details { margin-top: -1px; border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 40px; }
summary { display: grid; grid-template-columns: 100px 150px 1fr 1fr 8px; gap: 16px; align-items: center; padding: 9px 16px; cursor: pointer; }
summary::after { content: "›"; color: var(--muted); }
[open] > summary::after { rotate: 90deg; }
summary:hover { background: var(--canvas); }
summary:focus-visible { outline-offset: -2px; }
summary > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
summary b { font-weight: 500; }
.detail { padding: 0 16px 16px; }
.fields { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr)); gap: 10px 16px; margin: 8px 0; }
.fields dd { margin: 3px 0 0; padding: 8px 12px; border-radius: 8px; background: var(--canvas); white-space: pre-wrap; min-height: 37px; }
.reason { white-space: pre-wrap; }
${FILTERS.map((name) => `.filters:has([value=${name}]:checked) + .rows > :not([data-kind=${name}])`).join(",\n")} { display: none; }
@media (max-width: 720px) { summary { grid-template-columns: 100px 1fr 8px; } summary .muted { display: none; } table { white-space: nowrap; } }
`;
