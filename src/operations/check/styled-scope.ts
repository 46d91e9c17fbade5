/** `toChangeOnlyWithin` with `styles: true`. */
import { styledPair } from '../../capture/styles/styled-page.js';
import { type ScopeCheck, checkStyledScope } from '../../check/kinds/scope.js';
import type { Outcome } from '../../check/outcome.js';
import type { Context } from '../../config/context.js';
import { mergeRules } from '../../page/tree/rules.js';
import { type StyleLeak, findStyleLeak } from '../../style/scope.js';
import { type WantedPages, preparePages } from './pages.js';
import { type CheckInput, valueOf } from './plan.js';

export async function checkScopeWithStyles(
  context: Context,
  input: CheckInput,
  { scope, label, ...wanted }: WantedPages & { scope: ScopeCheck; label: string },
): Promise<Outcome> {
  const { sent, options, marks } = wanted;
  const { live } = input.request;
  const [earlier, received] = [sent[0]!, live ?? sent[1]!].map((value) => valueOf(input, value));
  const liveMarks = live?.marks.map((mark) => ({ target: valueOf(input, mark), attribute: mark.attribute }));
  const styled = await styledPair([earlier, received], { timeout: options.timeout, marks: liveMarks ?? marks });
  const [before, after] = await preparePages(context, input, wanted);
  const rules = mergeRules(context.project.rules, options);
  const findLeak = (markupLeaks: boolean): Promise<StyleLeak> =>
    findStyleLeak(styled, { ...scope, rules }, markupLeaks);
  return checkStyledScope([before!, after!], { ...scope, findLeak }, label);
}
