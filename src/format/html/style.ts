export const STYLE: string = `
:root { color-scheme: light dark; --page: light-dark(#fff, #14171c); --panel: light-dark(#f5f6f8, #1d2129);
  --line: light-dark(#d8dce3, #343b47); --ink: light-dark(#1b2029, #e3e7ee); --muted: light-dark(#5b6575, #9aa5b6);
  --accent: light-dark(#1659c7, #7db0ff); --old: light-dark(#ffeceb, #3b2023); --new: light-dark(#e4f8e9, #19321f);
  --old-mark: light-dark(#ffb9b5, #82302f); --new-mark: light-dark(#9fe8b1, #276b37) }
:root[data-theme=light] { color-scheme: light } :root[data-theme=dark] { color-scheme: dark }
* { box-sizing: border-box } [hidden] { display: none !important }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif }
header { position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center;
  padding: 10px 24px; background: var(--panel); border-bottom: 1px solid var(--line) }
h1 { margin: 0 auto 0 0; font-size: 17px } h2 { margin: 24px 0 8px; font-size: 15px }
main { max-width: 1500px; margin: 0 auto; padding: 0 24px 48px }
code, .diff { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere }
a { color: var(--accent) } .muted { color: var(--muted) } ul { margin: 8px 0; padding-left: 20px }
button, input[type=search] { padding: 3px 10px; border: 1px solid var(--line); border-radius: 5px; background: var(--page);
  color: inherit; font: inherit; font-size: 13px } button { cursor: pointer; white-space: nowrap }
button[aria-pressed=true] { border-color: var(--accent); color: var(--accent) }
table { width: 100%; border-collapse: collapse } th { text-align: left }
.groups :is(td, th) { padding: 6px 16px 6px 0; border-bottom: 1px solid var(--line); vertical-align: baseline }
.groups [data-group] { white-space: normal; overflow-wrap: anywhere; text-align: left; min-width: 7em }
.groups td:first-child { font-weight: 600 } .groups td:first-child code { font-weight: inherit }
.groups th { color: var(--muted); font-size: 13px; font-weight: 400 } .groups td:last-child { padding-right: 0; text-align: right }
details { margin: 6px 0; border: 1px solid var(--line); border-radius: 6px; scroll-margin-top: 64px }
summary { padding: 6px 12px; cursor: pointer; background: var(--panel); border-radius: 6px; scroll-margin-top: 64px }
summary:focus { outline: 2px solid var(--accent) } summary .muted { margin-left: 8px; font-size: 13px }
details > div { padding: 4px 12px 12px }
.diff { table-layout: fixed; margin: 8px 0 } .diff td { padding: 0 8px; white-space: pre-wrap; vertical-align: top }
.diff th { padding: 2px 8px; color: var(--muted); font-weight: 400; background: var(--panel) }
.old { background: var(--old) } .new { background: var(--new) } .none { background: var(--panel) }
mark { color: inherit; border-radius: 2px } .old mark { background: var(--old-mark) } .new mark { background: var(--new-mark) }
.stage { display: grid; gap: 12px; margin-top: 8px; padding: 1px; max-height: 85vh; overflow-y: auto } figure { margin: 0; min-width: 0 }
figure div { position: relative; width: fit-content; overflow: clip; overflow-clip-margin: 1px } figure i { position: absolute; outline: 2px solid #e5484d; outline-offset: 3px }
figcaption { color: var(--muted); font-size: 13px } img { display: block; max-width: 100%; outline: 1px solid var(--line) }
.pictures input { display: none; position: sticky; top: 0; z-index: 1; width: 100%; margin: 0 } .pictures .changes { display: none }
[data-mode=side] .stage { grid-template-columns: 1fr 1fr }
[data-mode=slider] .stage { width: fit-content; gap: 4px }
[data-mode=slider] input { display: block } [data-mode=slider] figure { grid-area: 2 / 1 } [data-mode=slider] .after figcaption { text-align: right }
[data-mode=slider] .after { position: relative; clip-path: inset(0 0 0 var(--split, 50%)); background: var(--page) }
[data-mode=slider] .after::after { content: ''; position: absolute; inset: 0 auto 0 var(--split, 50%); border-left: 2px solid var(--accent) }
[data-mode=changes] :is(.before, .after) { display: none } .pictures[data-mode=changes] .changes { display: block }
kbd { padding: 0 5px; border: 1px solid var(--line); border-radius: 4px; background: var(--page) } .keys { font-size: 13px }
@media (max-width: 700px) {
  header { position: static; padding: 10px 12px } h1 { width: 100% } #filter { flex: 1; min-width: 0 } main { padding: 0 12px 32px }
  .keys, .groups tr:first-child { display: none } [data-mode=side] .stage { grid-template-columns: 1fr }
  .diff tr > * { display: block } .diff :is(.none, td + td:not(.new)) { display: none }
  .groups tr { display: flex; flex-wrap: wrap; gap: 2px 8px; padding: 8px 0; border-bottom: 1px solid var(--line) }
  .groups td { padding: 0; border: 0; min-width: 0 } .groups td:nth-child(-n+2) { width: 100% }
}
`;
