/** This runs in the report. It is written into the file as source text, so it must use nothing outside itself. */
export function reportScript(): void {
  const all = <T extends HTMLElement>(selector: string, within: ParentNode = document): T[] => [
    ...within.querySelectorAll<T>(selector),
  ];
  const filter = document.querySelector<HTMLInputElement>('#filter')!;
  const goldens = all<HTMLDetailsElement>('details');
  const filtered = all('[data-search]');

  // In a long screenshot the worst change may lie far down.
  const scrollToWorstRegion = (details: HTMLDetailsElement): void => {
    const region = details.querySelector('.after i');
    if (!region) return;
    const stage = region.closest('.stage')!;
    const scroll = (): void => {
      const distance = region.getBoundingClientRect().top - stage.getBoundingClientRect().top;
      stage.scrollTop += distance - stage.clientHeight / 3;
    };
    const decoding = all<HTMLImageElement>('img', details).map((image) => image.decode());
    Promise.allSettled(decoding).then(scroll).catch(reportError);
  };
  // A body waits in a template until it is opened, which keeps a report of 1,000 goldens quick.
  const fill = (details: HTMLDetailsElement): void => {
    const template = details.querySelector('template');
    if (!details.open || !template) return;
    template.replaceWith(template.content);
    scrollToWorstRegion(details);
  };
  const applyFilter = (): void => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const item of filtered) item.hidden = !words.every((word) => item.dataset.search!.includes(word));
    document.querySelector<HTMLElement>('#no-match')!.hidden = filtered.some((item) => !item.hidden);
  };
  const moveFocus = (by: number): void => {
    const shown = goldens.filter((details) => !details.hidden);
    const current = shown.findIndex((details) => details.contains(document.activeElement));
    const next = shown[Math.max(0, Math.min(shown.length - 1, current + by))];
    if (!next) return;
    next.open = true;
    fill(next);
    next.querySelector('summary')!.focus({ preventScroll: true });
    next.scrollIntoView();
  };
  const toggleTheme = (): void => {
    const { dataset } = document.documentElement;
    const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = dark ? 'light' : 'dark';
  };
  const copy = (button: HTMLElement | null | undefined): void => {
    if (!button) return;
    const command = button.dataset.copy!;
    const setLabel = (label: string): void => {
      button.textContent = label;
    };
    button.dataset.label ??= button.textContent;
    button.addEventListener('blur', () => setLabel(button.dataset.label!), { once: true });
    button.focus({ preventScroll: true });
    // Where the clipboard is closed to the page, the command is shown for copying by hand.
    const showCommand = (): void => {
      const code = document.createElement('code');
      code.textContent = command;
      button.replaceWith(code);
    };
    const copying = navigator.clipboard?.writeText(command) ?? Promise.reject(new Error('no clipboard'));
    copying.then(() => setLabel('Copied'), showCommand);
  };

  goldens.forEach(fill);
  document.addEventListener('toggle', ({ target }) => fill(target as HTMLDetailsElement), true);
  document.addEventListener('input', ({ target }) => {
    const input = target as HTMLInputElement;
    if (input === filter) applyFilter();
    else input.closest<HTMLElement>('.pictures')!.style.setProperty('--split', `${input.value}%`);
  });
  document.addEventListener('click', ({ target }) => {
    const button = (target as HTMLElement).closest('button');
    const { copy: command, group, show } = button?.dataset ?? {};
    if (button?.id === 'theme') toggleTheme();
    else if (command) copy(button);
    else if (group) {
      filter.value = filter.value === group ? '' : group;
      applyFilter();
    } else if (show) {
      const pictures = button!.closest<HTMLElement>('.pictures')!;
      pictures.dataset.mode = show;
      for (const other of all('[data-show]', pictures)) other.setAttribute('aria-pressed', String(other === button));
    }
  });
  document.addEventListener('keydown', (event) => {
    const typing = event.target === filter;
    const keys: Record<string, () => void> = typing
      ? { Enter: () => moveFocus(1), Escape: () => filter.blur() }
      : {
          j: () => moveFocus(1),
          k: () => moveFocus(-1),
          '/': () => filter.focus(),
          t: toggleTheme,
          c: () => copy(document.activeElement?.closest('details')?.querySelector<HTMLElement>('[data-copy]')),
        };
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]!();
  });
}
