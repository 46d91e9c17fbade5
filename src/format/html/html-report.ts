import { createHash } from 'node:crypto';
import { addTo } from '../../base/group-by.js';
import { count } from '../../base/safe-text.js';
import { kindOfOutcome } from '../../check/kinds/all.js';
import type { ImageDifference, Outcome } from '../../check/outcome.js';
import type { Size } from '../../image/geometry.js';
import { type AcceptCommands, acceptCommands } from '../accept-commands.js';
import { type Group, groupsOf } from '../groups.js';
import { type IllustratedReport, type Pictures, sideLists, statusWord, totalsText, withStatus } from '../report.js';
import { reportScript } from './script.js';
import { sideBySide, text } from './side-by-side.js';
import { STYLE } from './style.js';

const MAX_CHANGES = 50;
const MAX_GROUPS = 2000;
const OPEN_AT_START = 3;
const CAPTIONS = { before: 'Before', after: 'After', changes: 'Changed pixels' };

function copyButton(command: string | undefined): string {
  if (!command) return '';
  return `<button data-copy="${text(command)}" title="${text(command)}">Copy accept command</button>`;
}

function list(items: string[]): string {
  return items.length > 0 ? `<ul>${items.map((item) => `<li><code>${text(item)}</code>`).join('')}</ul>` : '';
}

function groupRow({ id, place, effect, outcomes }: Group, command: string | undefined): string {
  const where = outcomes.length === 1 ? outcomes[0]!.name : count(outcomes.length, 'page');
  const accept = copyButton(command);
  const search = [id, place, effect, ...outcomes.map(({ name }) => name)].join(' ').toLowerCase();
  return (
    `<tr data-search="${text(search)}"><td><code>${text(place)}</code><td><code>${text(effect)}</code>` +
    `<td><button data-group="${id}" title="Show only these">${text(where)}</button><td>${accept}`
  );
}

/** Outlines the changed regions on an image of this size. */
function outlines({ regions }: ImageDifference, { width: across, height: down }: Size): string {
  const share = (length: number, whole: number): string => `${((100 * length) / whole).toFixed(3)}%`;
  return regions
    .map(
      ({ x, y, width, height }) =>
        `<i style="left:${share(x, across)};top:${share(y, down)};width:${share(width, across)};height:${share(height, down)}"></i>`,
    )
    .join('');
}

function picturesHtml(pictures: Pictures, image: ImageDifference | undefined): string {
  const figures = Object.entries(CAPTIONS).flatMap(([role, caption], index) => {
    const marks = image?.sizes[index] ? outlines(image, image.sizes[index]) : '';
    const source = pictures[role as keyof Pictures];
    return source
      ? `<figure class="${role}"><figcaption>${caption}</figcaption><div><img alt="${caption}" src="${source}">${marks}</div></figure>`
      : [];
  });
  if (figures.length === 0) return '';
  const modes = Object.entries({ side: 'Side by side', slider: 'Slider', changes: 'Diff picture' })
    .filter(([mode]) => mode !== 'changes' || pictures.changes)
    .map(([mode, label]) => `<button data-show="${mode}" aria-pressed="${mode === 'side'}">${label}</button>`)
    .join(' ');
  const buttons = figures.length > 1 ? modes : '';
  const slider = figures.length > 1 ? '<input type="range" aria-label="From before to after" value="50">' : '';
  return `<div class="pictures" data-mode="side">${buttons}<div class="stage">${slider}${figures.join('')}</div></div>`;
}

interface Entry {
  status: string;
  groups: Group[];
  open: boolean;
  pictures: Pictures;
  commands: AcceptCommands;
}

function goldenHtml(outcome: Outcome, { status, groups, open, pictures, commands }: Entry): string {
  const { name, golden, reason, image, changeCount, hints } = outcome;
  const findings = kindOfOutcome(outcome).describe(outcome, MAX_CHANGES);
  const search = [name, status, ...groups.slice(0, MAX_CHANGES).flatMap(({ id, place, effect }) => [id, place, effect])]
    .join(' ')
    .toLowerCase();
  const body = [
    reason ? `<p>${text(reason)}</p>` : '',
    list(findings),
    sideBySide(outcome.diff, outcome.diffCut),
    picturesHtml(pictures, image),
    ...hints.map((hint) => `<p class="muted">${text(hint)}</p>`),
    `<p><code class="muted">${text(golden ?? '')}</code> ${copyButton(commands.forGolden(outcome))}</p>`,
  ];
  return (
    `<details data-search="${text(search)}"${open ? ' open' : ''}><summary><code>${text(name)}</code>` +
    `<span class="muted">${status}${changeCount > 0 ? `, ${count(changeCount, 'change')}` : ''}</span></summary>` +
    `<template><div>${body.join('')}</div></template></details>`
  );
}

/** One file that needs nothing else. Its policy lets only our own script run, and nothing load. */
export function htmlReport({ report, pictures }: IllustratedReport): string {
  const picturesOf = new Map(report.outcomes.map((outcome, index) => [outcome, pictures[index]]));
  const groups = groupsOf(withStatus(report, 'failed', 'missing', 'updated'));
  const groupsByOutcome = new Map<Outcome, Group[]>();
  for (const group of groups) {
    for (const outcome of group.outcomes) addTo(groupsByOutcome, outcome, group);
  }
  for (const outcome of withStatus(report, 'written'))
    if (kindOfOutcome(outcome).picture) groupsByOutcome.set(outcome, []);
  const commands = acceptCommands(report);
  const goldens = [...groupsByOutcome].map(([outcome, own], index) =>
    goldenHtml(outcome, {
      status: statusWord(report, outcome.status),
      groups: own,
      open: index < OPEN_AT_START,
      pictures: picturesOf.get(outcome) ?? {},
      commands,
    }),
  );
  const cut =
    groups.length > MAX_GROUPS
      ? `<p class="muted">${count(groups.length - MAX_GROUPS, 'more group')}: see each golden below.</p>`
      : '';
  const table = `<table class="groups"><tr><th>Where<th>Change<th>Pages<th>${groups
    .slice(0, MAX_GROUPS)
    .map((group) => groupRow(group, commands.forGroup(group)))
    .join('\n')}</table>${cut}`;
  const script = `(${String(reportScript)})()`;
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const title = text(`render-loop: ${totalsText(report)}`);
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title><style>${STYLE}</style>
<header><h1>${title}</h1><span class="muted keys"><kbd>j</kbd> <kbd>k</kbd> move · <kbd>c</kbd> copy · <kbd>/</kbd> filter · <kbd>t</kbd> theme</span>
<input id="filter" type="search" placeholder="Filter" aria-label="Filter"><button id="theme">Light / dark</button></header>
<main>${groups.length > 0 ? `<h2>Causes, rarest first</h2>${table}` : ''}
${sideLists(report)
  .map((side) => `<h2>${side.title}</h2>${list(side.items)}`)
  .join('\n')}
${goldens.length > 0 ? '<h2>Goldens</h2>' : ''}${goldens.join('\n')}
<p id="no-match" class="muted" hidden>Nothing matches the filter.</p></main>
<script>${script}</script></html>
`;
}
