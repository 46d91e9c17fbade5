// This runs in the page. It is sent as source text, so it must use nothing outside itself.

export interface Overrides {
  /** Gives an element styles that win over the page's, beside those that it was given before. */
  set(element: Element, styles: Record<string, string>): void;
  /** Moves an element by layout, which draws it as the page would have there. It must have been positioned already. */
  shift(element: Element, right: number, down: number): void;
  /** Takes all styles back. No transition starts from that. */
  clear(): void;
  restore(): void;
}

/** Styles for the time of a screenshot. They lie in constructed sheets, which pass any Content-Security-Policy. */
export function createOverrides(): Overrides {
  const MARK = 'data-render-loop-style';
  const given = new Map<Element, Record<string, string>>();
  const sheets = new Map<Document | ShadowRoot, { sheet: CSSStyleSheet; rules: Map<string, number> }>();

  const ruleFor = (element: Element, declarations: string): number => {
    const root = element.getRootNode() as Document | ShadowRoot;
    if (!sheets.has(root)) {
      const sheet = new element.ownerDocument.defaultView!.CSSStyleSheet();
      // The ids only add specificity: an @layer would do that too, but makes Chromium load the web fonts again.
      sheet.replaceSync(`[${MARK}]:not(#_#_#_#_) { transition: none !important }`);
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      sheets.set(root, { sheet, rules: new Map() });
    }
    const { sheet, rules } = sheets.get(root)!;
    if (!rules.has(declarations)) {
      sheet.insertRule(`[${MARK}="${rules.size}"]:not(#_#_#_#_) { ${declarations} }`, rules.size + 1);
      rules.set(declarations, rules.size);
    }
    return rules.get(declarations)!;
  };

  const set = (element: Element, styles: Record<string, string>): void => {
    const all = { ...given.get(element), ...styles };
    given.set(element, all);
    const declarations = Object.entries(all).map(([name, value]) => `${name}: ${value} !important`);
    element.setAttribute(MARK, String(ruleFor(element, declarations.join('; '))));
  };

  const clear = (): void => {
    for (const element of given.keys()) {
      given.set(element, {});
      element.setAttribute(MARK, '');
    }
  };

  return {
    set,
    shift(element, right, down) {
      const style = getComputedStyle(element);
      const moved = (side: 'top' | 'right' | 'bottom' | 'left', by: number): string =>
        `${(parseFloat(style[side]) || 0) + by}px`;
      const across = right ? { left: moved('left', right), right: moved('right', -right) } : undefined;
      const upright = down ? { top: moved('top', down), bottom: moved('bottom', -down) } : undefined;
      if (across || upright) set(element, { ...across, ...upright });
    },
    clear,
    restore() {
      clear();
      // The page's own styles must be in force before its transitions are.
      for (const element of given.keys()) element.getBoundingClientRect();
      for (const element of given.keys()) element.removeAttribute(MARK);
      for (const [root, { sheet }] of sheets) {
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
      }
    },
  };
}
