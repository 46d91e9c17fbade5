/** The masks that need no configuration, at work on one page. `rules/table.ts` says what they hide. */
import type { BuiltInMasks } from '../masks/canonical-form.js';
import { type Attribute, type Element, mapAttributes } from '../tree/tree.js';
import { hideAssetHashes, hideAssetsInCode, hideIntegrity } from './assets.js';
import { PUNCTUATION, type Plan, planFor } from './attribute-plan.js';
import { classMasker } from './classes.js';
import { isGeneratedId, numberLibraryIds, numberRandomIds } from './generated-ids.js';
import { hideLoopbackPort } from './ports.js';
import { refersToRandomId } from './random-ids.js';
import type { AttributeRule } from './rules/attribute-rules.js';
import { type Evidence, evidenceIn } from './rules/evidence.js';
import { TOKEN } from './rules/forms.js';
import { MAY_BE_UNMISTAKABLE } from './rules/id-rules.js';
import { hideTokenCopies } from './token-copies.js';
import { Tokens } from './tokens.js';
import { isAddedByTool } from './tools.js';

const LEFT_OUT: Attribute = { name: '', value: '' };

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
    const shown = mapAttributes(element.attributes, this.hide, element);
    return shown === element.attributes ? shown : shown.filter((attribute) => attribute !== LEFT_OUT);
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

  private readonly hide = (source: Attribute, element: Element): Attribute => {
    const plan = planFor(source.name);
    const { name } = plan;
    if (name === null) return LEFT_OUT;
    let { value } = source;
    if (plan.mayHoldNoise.test(value)) {
      value = name === 'class' ? this.hideClasses(value) : this.hideInValue(value, plan, element);
      this.noteIds({ name, value }, plan, element);
    }
    return name === source.name && value === source.value ? source : { name, value };
  };

  private hideInValue(given: string, plan: Plan, element: Element): string {
    const { shows, tokens } = this;
    let value = given;
    for (const rule of plan.rules) {
      if (rule.needs === undefined || value.includes(rule.needs)) value = this.applyRule(value, rule, element);
    }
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

  private noteIds(attribute: Attribute, plan: Plan, element: Element): void {
    const { value } = attribute;
    this.hasLibraryIds ||= (plan.namesElement || MAY_BE_UNMISTAKABLE.test(value)) && isGeneratedId(value);
    this.hasRandomIds ||= refersToRandomId(attribute, element);
  }
}

export function builtInMasksFor(source: Element): BuiltInMasks {
  return new PageMasks(source);
}
