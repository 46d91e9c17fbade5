/** The masks that need no configuration, at work on one page. `rules/table.ts` says what they hide. */
import type { BuiltInMasks } from '../masks/canonical-form.js';
import type { Attribute, Element } from '../tree/tree.js';
import { hideAssetHashes, hideAssetsInCode, hideIntegrity } from './assets.js';
import { byName } from './by-name.js';
import { classMasker } from './classes.js';
import { isGeneratedId, namesElement, numberLibraryIds, numberRandomIds } from './generated-ids.js';
import { hideLoopbackPort } from './ports.js';
import { holdsRandomPart } from './random-ids.js';
import type { AttributeRule } from './rules/attribute-rules.js';
import { type Evidence, evidenceIn } from './rules/evidence.js';
import { TOKEN } from './rules/forms.js';
import { MAY_BE_UNMISTAKABLE } from './rules/id-rules.js';
import { RULES } from './rules/table.js';
import { hideTokenCopies } from './token-copies.js';
import { Tokens, isTokenName } from './tokens.js';
import { isAddedByTool } from './tools.js';

/** What can apply to an attribute, as far as its name tells. */
interface Plan {
  /** Its name in a golden. Null when it is left out. */
  name: string | null;
  rules: AttributeRule[];
  /** The name under which its whole value may be a token. */
  tokenName: string | undefined;
  holds: 'field value' | 'asset' | 'integrity' | 'prose' | 'anything';
  namesElement: boolean;
}

const ASSET_ATTRIBUTE =
  /^(?:(?:data-)?src(?:set)?|imagesrcset|href|poster|(?:component|renderer|before-hydration)-url)$/;
const PROSE_ATTRIBUTE = /^(?:id|title|alt|placeholder|aria-label|d)$/;
/** Lists and grids keep the ids of their records in these. */
const RECORD_ATTRIBUTE = /^data-(?:key|sid|session)/;
/** Every URL with a parameter or a port has one of these, and so has JSON and code. */
const PUNCTUATION = /[=:%(]/;

function shownName(attribute: string): string | null {
  for (const { name, confirm } of RULES.markers) {
    const found = name.exec(attribute);
    if (found && (!confirm || confirm(attribute))) return found[1] ?? null;
  }
  return attribute;
}

function contentOf(attribute: string): Plan['holds'] {
  if (attribute === 'value' || attribute === 'content') return 'field value';
  if (attribute === 'integrity') return 'integrity';
  if (ASSET_ATTRIBUTE.test(attribute)) return 'asset';
  return PROSE_ATTRIBUTE.test(attribute) ? 'prose' : 'anything';
}

const planFor = byName((attribute): Plan => {
  const bareName = attribute.replace(/^data-/, '');
  const mayBeToken = attribute !== 'key' && !RECORD_ATTRIBUTE.test(attribute) && isTokenName(bareName);
  return {
    name: shownName(attribute),
    rules: RULES.attributes.filter((rule) => rule.attribute.test(attribute)),
    tokenName: mayBeToken ? bareName : undefined,
    holds: contentOf(attribute),
    namesElement: namesElement(attribute),
  };
});

class PageMasks implements BuiltInMasks {
  private readonly shows: Evidence;
  private readonly hideClasses: (classes: string) => string;
  private readonly tokens = new Tokens();
  /** Most pages have neither, and are spared the walks that number them. */
  private hasLibraryIds = false;
  private hasRandomIds = false;

  constructor(source: Element) {
    this.shows = evidenceIn(source);
    this.hideClasses = classMasker(this.shows);
  }

  omits(element: Element): boolean {
    return isAddedByTool(element, this.shows);
  }

  attributes(element: Element): Attribute[] {
    const shown = element.attributes.map((attribute) => this.hide(attribute, element));
    return shown.every((attribute) => attribute !== null) ? shown : shown.filter((attribute) => attribute !== null);
  }

  text(value: string, parent: Element): string {
    if (!parent.traits.code) return hideLoopbackPort(value);
    const code = hideAssetsInCode(value, { element: parent, shows: this.shows });
    return hideLoopbackPort(this.tokens.hideEmbedded(code));
  }

  finish(document: Element): void {
    hideTokenCopies(document, this.tokens.found);
    if (this.hasLibraryIds) numberLibraryIds(document);
    if (this.hasRandomIds) numberRandomIds(document);
  }

  private hide(source: Attribute, element: Element): Attribute | null {
    const plan = planFor(source.name);
    const { name } = plan;
    if (name === null) return null;
    let { value } = source;
    if (value !== '') {
      value = name === 'class' ? this.hideClasses(value) : this.hideInValue(value, plan, element);
      this.noteIds(value, plan);
    }
    return name === source.name && value === source.value ? source : { name, value };
  }

  private hideInValue(given: string, plan: Plan, element: Element): string {
    const { shows, tokens } = this;
    let value = given;
    for (const rule of plan.rules) value = this.applyRule(value, rule, element);
    if (plan.tokenName) value = tokens.hideNamed(plan.tokenName, value);
    if (plan.holds === 'field value') value = tokens.hideInField(value, element);
    else if (plan.holds === 'asset') value = hideAssetHashes(value, { element, shows });
    else if (plan.holds === 'integrity') value = hideIntegrity(value, { element, shows });
    if (!PUNCTUATION.test(value)) return value;
    return hideLoopbackPort(plan.holds === 'prose' ? value : tokens.hideEmbedded(value));
  }

  private applyRule(value: string, { on, varies, form, placeholder }: AttributeRule, element: Element): string {
    if (value.search(varies) < 0 || (on && !on(element, this.shows))) return value;
    return value.replace(varies, (part) => {
      if (form && !form.test(part)) return part;
      return placeholder === TOKEN ? this.tokens.take(part) : placeholder;
    });
  }

  private noteIds(value: string, plan: Plan): void {
    this.hasLibraryIds ||= plan.namesElement ? isGeneratedId(value) : MAY_BE_UNMISTAKABLE.test(value);
    if (plan.name === 'id') this.hasRandomIds ||= holdsRandomPart(value);
  }
}

export function builtInMasksFor(source: Element): BuiltInMasks {
  return new PageMasks(source);
}
