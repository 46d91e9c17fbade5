import type { ReportData } from '../model.js';
import { button, element } from './dom.js';
import { keyHelp } from './keys.js';

function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
}

export class Header {
  readonly element: HTMLElement;
  readonly filter: HTMLInputElement = Object.assign(element('input'), {
    id: 'filter',
    type: 'search',
    placeholder: 'Filter',
  });
  private readonly title = element('h1');
  private readonly stamp = element('span', 'muted stamp');

  constructor(isServed: boolean) {
    const theme = button('Light / dark', toggleTheme, 'Light or dark (t)');
    theme.dataset.key = 't';
    this.filter.setAttribute('aria-label', 'Filter');
    this.element = element('header', '', this.title, this.stamp, this.filter, theme, keyHelp(isServed));
  }

  show({ totals, isClean, time, commit }: ReportData): void {
    const date = new Date(time);
    const when = element('time', '', date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' }));
    when.dateTime = date.toISOString();
    document.title = `render-loop: ${totals}`;
    this.title.textContent = document.title;
    this.title.className = isClean ? 'clean' : '';
    this.stamp.replaceChildren(when, commit ? ` · commit ${commit}` : '');
  }
}
