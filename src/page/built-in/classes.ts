/** Applies the class rules. */
import { MAY_HOLD_CLASS_HASH } from './rules/class-rules.js';
import type { Evidence } from './rules/evidence.js';
import { HASH } from './rules/forms.js';
import { RULES } from './rules/table.js';

/** No build tool writes a longer class, and some forms take quadratic time on one. */
const MAX_CLASS = 200;

/** One class without its hash. With no `shows`, it is judged by its form alone. */
export function hideClassHash(name: string, shows: Evidence = () => false): string {
  if (name.length > MAX_CLASS || !MAY_HOLD_CLASS_HASH.test(name)) return name;
  let hidden = name;
  for (const { form, confirm } of RULES.classes) {
    const found = form.exec(hidden);
    if (!found || (confirm && !confirm(found[2]!, name, shows))) continue;
    hidden = found[1] + HASH + hidden.slice(found[0].length);
  }
  return hidden;
}

/** Hides the hashes in the `class` attributes of one page, most of which repeat. */
export function classMasker(shows: Evidence): (classes: string) => string {
  const answers = new Map<string, string>();
  return (classes) => {
    const answer = answers.get(classes) ?? classes.replace(/\S+/g, (name) => hideClassHash(name, shows));
    answers.set(classes, answer);
    return answer;
  };
}
