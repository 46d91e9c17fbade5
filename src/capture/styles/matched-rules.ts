/** Picks declarations out of the rules that Chromium says match an element. The order of the rules is the browser's. */
import type { RuleQuery } from '../../style/declarations.js';

export interface MatchedProperty {
  name: string;
  value: string;
  important?: boolean;
  parsedOk?: boolean;
  disabled?: boolean;
  /** Only what the stylesheet wrote has a place. */
  range?: { startLine: number; startColumn: number };
  longhandProperties?: { name: string }[];
}

interface MatchedStyle {
  styleSheetId?: string;
  cssProperties: MatchedProperty[];
  shorthandEntries?: MatchedProperty[];
}

interface RuleMatch {
  rule: {
    origin: string;
    selectorList: { selectors: { text: string }[] };
    /** The innermost first. */
    nestingSelectors?: string[];
    layers?: { text: string }[];
    style: MatchedStyle;
  };
  matchingSelectors: number[];
}

interface Level {
  inlineStyle?: MatchedStyle;
  /** The weakest first. */
  matchedCSSRules?: RuleMatch[];
}

/** The answer to `CSS.getMatchedStylesForNode`. */
export interface MatchedStyles extends Level {
  pseudoElements?: { pseudoType: string; matches: RuleMatch[] }[];
  /** The parent first. */
  inherited?: Level[];
}

export interface Declaration {
  selector: string;
  /** Undefined in a `style` attribute. */
  styleSheetId?: string;
  layer: string;
  property: MatchedProperty;
}

const MAX_VARIABLES = 8;
const INLINE = '[style]';

/** The other names under which a property can be set, where text runs in lines from top to bottom. */
function twinsOf(name: string, isRightToLeft: boolean): string[] {
  const [left, right] = isRightToLeft ? ['end', 'start'] : ['start', 'end'];
  const ends: Record<string, string> = { top: 'start', bottom: 'end', left, right };
  const side = (one: string): string => `${/top|bottom/.test(one) ? 'block' : 'inline'}-${ends[one]}`;
  const logical = name
    .replace(
      /^border-(top|bottom)-(left|right)-/,
      (_, first: string, second: string) => `border-${ends[first]}-${ends[second]}-`,
    )
    .replace(/^(top|right|bottom|left)$/, (one) => `inset-${side(one)}`)
    .replace(/(?<=-)(?:top|right|bottom|left)\b/, side)
    .replace(/^(min-|max-)?width$/, '$1inline-size')
    .replace(/^(min-|max-)?height$/, '$1block-size');
  return [
    name,
    logical,
    `${name}-x`,
    `${name}-y`,
    ...(name === 'border-spacing' ? ['-webkit-border-horizontal-spacing'] : []),
  ];
}

function selectorOf({ rule, matchingSelectors }: RuleMatch): string {
  const own = rule.selectorList.selectors[matchingSelectors.at(-1) ?? 0]?.text ?? '&';
  return (rule.nestingSelectors ?? []).reduce((inner, outer) => {
    const parent = outer.includes(',') ? `:is(${outer})` : outer;
    return inner.includes('&') ? inner.replaceAll('&', () => parent) : `${parent} ${inner}`;
  }, own);
}

/** Of a rule with no text. The longhands of a shorthand with a variable in it have no value, so that stands for them. */
function unplaced({ cssProperties, shorthandEntries = [] }: MatchedStyle): MatchedProperty[] {
  const pending = shorthandEntries.filter(({ value }) => value.includes('var('));
  return [...pending, ...cssProperties.filter(({ value }) => value !== '')];
}

function declarationsOf({ inlineStyle, matchedCSSRules = [] }: Level): Declaration[] {
  const written = (style: MatchedStyle): MatchedProperty[] => {
    const placed = style.cssProperties.filter(({ range }) => range);
    return (placed.length > 0 ? placed : unplaced(style)).filter(
      ({ parsedOk, disabled }) => parsedOk !== false && !disabled,
    );
  };
  const ofRules = matchedCSSRules
    .filter(({ rule }) => rule.origin === 'regular')
    .flatMap((match) => {
      const { style, layers = [] } = match.rule;
      const [selector, layer] = [selectorOf(match), JSON.stringify(layers.map(({ text }) => text))];
      return written(style).map((property) => ({ selector, styleSheetId: style.styleSheetId, layer, property }));
    });
  const inline = inlineStyle
    ? written(inlineStyle).map((property) => ({ selector: INLINE, layer: INLINE, property }))
    : [];
  return [...ofRules, ...inline];
}

/** Chromium tells no longhands for a value with a variable in it. These are such declarations. */
export function withoutLonghands(matched: MatchedStyles): MatchedProperty[] {
  const ofPseudo = (matched.pseudoElements ?? []).map(({ matches }): Level => ({ matchedCSSRules: matches }));
  const properties = [...ofPseudo, matched, ...(matched.inherited ?? [])]
    .flatMap(declarationsOf)
    .map(({ property }) => property);
  return properties.filter(
    ({ name, value, longhandProperties }) => !longhandProperties && !name.startsWith('--') && value.includes('('),
  );
}

function winnerAmong(declarations: Declaration[], names: string[]): Declaration | undefined {
  const setting = declarations.filter(({ property: { name, longhandProperties = [] } }) =>
    [{ name }, ...longhandProperties].some((one) =>
      names.includes(one.name.startsWith('--') ? one.name : one.name.toLowerCase()),
    ),
  );
  const important = setting.filter(({ property }) => property.important);
  if (important.length === 0) return setting.at(-1);
  // Among important declarations, the earliest layer wins.
  return important.findLast(({ layer }) => layer === INLINE || layer === important[0]!.layer);
}

/** The winning declaration, and then the definitions of the variables that it uses. Empty where the page has none. */
export function declarationsFor(matched: MatchedStyles, query: RuleQuery, isRightToLeft: boolean): Declaration[] {
  const type = query.pseudoElement?.slice(2);
  const ofPseudo = type && [
    { matchedCSSRules: matched.pseudoElements?.find(({ pseudoType }) => pseudoType === type)?.matches },
  ];
  const levels = [...(ofPseudo || []), matched, ...(matched.inherited ?? [])].map(declarationsOf);

  /** From one level outward, as far as the value is inherited. */
  const find = (names: string[], start: number, inherits: boolean): [Declaration, level: number] | undefined => {
    for (let level = start; level < levels.length; level++) {
      const winner = winnerAmong(levels[level]!, names);
      if (winner) return [winner, level];
      if (!inherits) break;
    }
    return undefined;
  };

  const first = find(twinsOf(query.property, isRightToLeft), 0, query.inherits);
  const found = new Map(first && [first]);
  for (const [{ property }, level] of found) {
    for (const [, name] of property.value.matchAll(/var\(\s*(--[^\s,)]+)/g)) {
      const definition = found.size <= MAX_VARIABLES && find([name!], level, true);
      if (definition) found.set(...definition);
    }
  }
  return [...found.keys()];
}
