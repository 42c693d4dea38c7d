/** The style sheet of an exported page, in the app's colours. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --surface: light-dark(#ffffff, #17181c);
  --quiet: light-dark(#f3f4f6, #23252b);
  --border: light-dark(#e6e7eb, #2f323a);
  --text: light-dark(#1b1d24, #e5e6ea);
  --muted: light-dark(#5c6170, #9da2b0);
  --accent: light-dark(#3f4fd0, #9aa6ff);
  --tone: var(--muted);
}
.breaking, .danger, del { --tone: light-dark(#bb2025, #ff8f8a); }
.removed { --tone: light-dark(#ad2271, #f791c8); }
.security { --tone: light-dark(#7836c4, #c7a0fa); }
.deprecated, .warning, .action { --tone: light-dark(#875400, #ecb64f); }
.known-issue { --tone: light-dark(#a3440c, #f8a06c); }
.major, .info { --tone: var(--accent); }
.added, .done, ins { --tone: light-dark(#176f3c, #66cf92); }
.changed { --tone: light-dark(#1b62a3, #7dbaf0); }
.fixed { --tone: light-dark(#0d6b70, #62c8cc); }

* { box-sizing: border-box; }
body {
  max-width: 62rem; margin: 0 auto; padding: 2.5rem 1.5rem; background: var(--surface); color: var(--text);
  font: 14px/1.55 -apple-system, BlinkMacSystemFont, 'Segoe UI', Inter, system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0 0 1rem; font-size: 1.7rem; line-height: 1.2; letter-spacing: -0.01em; }
h2 { margin: 2.25rem 0 0; padding-bottom: 0.4rem; border-bottom: 2px solid var(--tone); font-size: 1.2rem; }
h3 { margin: 1.4rem 0 0; padding-bottom: 0.3rem; color: var(--tone); font-size: 0.95rem; }
small { margin-left: 0.5em; color: var(--muted); font-size: 0.8rem; font-weight: 400; }
p, ul, ol, pre, blockquote, .table { margin: 0.45rem 0; }
ul, ol { padding-left: 1.3rem; }
.task-done { list-style-type: '☑ '; }
.task-open { list-style-type: '☐ '; }
li > p { margin: 0.15rem 0; }
a { color: var(--accent); text-decoration: underline color-mix(in srgb, currentColor 40%, transparent); }
code { font: 0.9em ui-monospace, 'SF Mono', 'Cascadia Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace; }
:not(pre) > code { padding: 0.1em 0.3em; border-radius: 4px; background: var(--quiet); }
pre { padding: 0.6rem 0.8rem; border-radius: 6px; background: var(--quiet); white-space: pre-wrap; }
blockquote, .notice, .mark, .chip, ins, del { background: color-mix(in srgb, var(--tone) 9%, transparent); }
blockquote, .notice, .mark { padding: 0.4rem 0.8rem; border-left: 3px solid var(--tone); border-radius: 0 6px 6px 0; }
.notice > b, .mark > b, ins, del { color: var(--tone); }
.mark { width: fit-content; padding-block: 0.15rem; white-space: pre-wrap; }
del + ins { margin-left: 0.15em; }
.table { overflow-x: auto; overflow-wrap: normal; }
table { min-width: 100%; border-collapse: collapse; }
th, td { padding: 0.35rem 1rem 0.35rem 0; border-bottom: 1px solid var(--border); text-align: left; vertical-align: top; }
th, dt, .tags, .facts, .remark, footer { color: var(--muted); }

dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.3rem 1.25rem; margin: 1.25rem 0; }
dd { margin: 0; }
progress { display: block; width: min(100%, 22rem); accent-color: var(--accent); }
nav { display: flex; flex-wrap: wrap; gap: 0.4rem; margin-top: 1.25rem; }
.chip { padding: 0.1rem 0.55rem; border-radius: 1rem; color: var(--tone); font-size: 0.8rem; font-weight: 600; text-decoration: none; }
.chip.guessed { outline: 1px dashed; outline-offset: -1px; background: none; }

article {
  display: grid; grid-template-columns: minmax(0, 1fr) fit-content(15rem); gap: 0 1.5rem; padding: 0.2rem 0;
  border-bottom: 1px solid var(--border); content-visibility: auto; contain-intrinsic-size: auto 3.5rem;
}
.tags {
  display: flex; flex-wrap: wrap; place-content: start end; align-items: baseline; gap: 0.1rem 0.6rem;
  padding: 0.55rem 0 0.4rem; font-size: 0.8rem; text-align: right;
}
.topic { font-weight: 650; }
.facts, .places { padding: 0; font-size: 0.85rem; list-style: none; }
.facts b { font-weight: 600; }
.places li { margin: 0.2rem 0; }
.places code:first-child { padding-left: 0; background: none; font-weight: 600; }
footer { margin-top: 2.5rem; font-size: 0.8rem; }

@media (max-width: 40rem) {
  article, dl { display: block; }
  .tags { justify-content: start; padding-top: 0; text-align: left; }
}
@media print {
  :root { color-scheme: light; }
  nav { display: none; }
  h2, h3 { break-after: avoid; }
}
`;
