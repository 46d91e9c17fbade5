import { count } from '../../base/safe-text.js';
import type { Explanation } from '../../diff/describe/explain.js';
import { scopeElements } from '../../diff/scope/scope-elements.js';
import { type Scope, judgeScope } from '../../diff/scope/scope.js';
import type { SiteAssertion } from '../../format/site-findings.js';
import type { View } from '../../page/view/view.js';
import { findStyleLeak } from '../../style/scope.js';
import type { RenderedPair } from './rendered.js';

/** Holds one scope against all pages. A selector has to match on some page, and not on each. */
export class SiteScope {
  private readonly scope: Scope;
  private unmatched: string[];
  private changedInside = false;

  constructor(scope: Scope) {
    this.scope = scope;
    this.unmatched = scope.selectors;
  }

  /** While it is true, equal pages are worth a look too. */
  get isSearching(): boolean {
    return this.unmatched.length > 0;
  }

  /** What changed outside the scope on one page, if anything did. */
  leakIn(before: View, after: View): Explanation | undefined {
    const matched = scopeElements(before, after, this.unmatched);
    this.unmatched = this.unmatched.filter(
      (_, index) => matched[index]!.before.length + matched[index]!.after.length === 0,
    );
    if (before.text === after.text) return undefined;
    const { leak, changedInside } = judgeScope(before, after, this.scope);
    this.changedInside ||= changedInside;
    return leak.changes.length > 0 ? leak : undefined;
  }

  /** Whether all changes of style on one page lie inside the scope. */
  async holdsStyles({ rendered: [before, after], rules, markupDiffers }: RenderedPair): Promise<boolean> {
    const scope = { selectors: this.scope.selectors, rules };
    const { outside, changedInside } = await findStyleLeak([before.styles.reading, after.styles], scope, markupDiffers);
    this.changedInside ||= changedInside;
    return changedInside && outside.length === 0;
  }

  /** `outside` names the pages and assets whose change no element of the scope holds. */
  assertion(outside: string[]): SiteAssertion {
    const { unmatched, changedInside } = this;
    let reason = changedInside
      ? 'all changes confined to the expected scope'
      : 'nothing changed (expected scope not affected)';
    if (outside.length > 0)
      reason = `${count(outside.length, 'page or asset', 'pages or assets')} changed outside the expected scope`;
    if (unmatched.length > 0) reason = `the expected selector matched no element on any page: ${unmatched.join(', ')}`;
    return {
      selectors: this.scope.selectors,
      satisfied: outside.length + unmatched.length === 0,
      changedInside,
      reason,
      outside,
    };
  }
}
