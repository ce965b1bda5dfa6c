export const REFERENCE_STYLES = `
:root { color-scheme: light dark; --muted: light-dark(#596170, #a0a8b8); --line: light-dark(#e2e5ea, #2b303a); }
body { display: flex; gap: 2.5rem; max-width: 76rem; margin: 0 auto; padding: 0 1.25rem 4rem; font: 15px/1.55 system-ui, sans-serif;
  color: light-dark(#171a21, #e8eaef); background: light-dark(#fff, #12151b); }
nav { position: sticky; top: 0; flex: none; box-sizing: border-box; height: 100vh; padding: 2rem 1rem 2rem 0; overflow: auto; }
nav a { display: block; padding: .15rem 0; color: var(--muted); text-decoration: none; }
nav a:hover { text-decoration: underline; }
main { flex: 1; min-width: 0; overflow-wrap: anywhere; }
h1 { margin-top: 2rem; }
h2 { margin: 2.5rem 0 .5rem; }
h3 { margin: 1rem 0 .25rem; font-size: 1rem; }
a { color: light-dark(#2f4fd0, #9db2ff); }
code, summary b { font: 13px ui-monospace, monospace; }
small, .type, summary span { color: var(--muted); font-weight: normal; }
details, section { border-top: 1px solid var(--line); padding: .55rem 0; }
details > :not(summary) { margin-left: 4rem; }
summary { display: grid; grid-template-columns: 4rem 1fr; align-items: baseline; cursor: pointer; }
summary span { grid-column: 2; }
summary b { font-weight: bold; color: light-dark(#8a5200, #f0b95b); }
summary .get { color: light-dark(#136c3f, #6fd69d); }
summary .delete { color: light-dark(#b42318, #ff9b91); }
ul { margin: .35rem 0; padding-left: 1rem; border-left: 2px solid var(--line); list-style: none; }
li { padding: .12rem 0; }
li > code { font-weight: bold; }
@media (max-width: 50rem) { nav { display: none; } details > :not(summary) { margin-left: 0; } }
`;
