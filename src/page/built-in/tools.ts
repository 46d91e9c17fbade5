/** Applies the tool rules. */
import { type Attribute, type Element, childElements, classesOf } from '../tree/tree.js';
import type { Evidence } from './rules/evidence.js';
import { RULES } from './rules/table.js';
import type { ToolRule } from './rules/tool-rules.js';

/** How far below a bar's outermost element its own marks stand. */
const MARK_DEPTH = 3;

function indexBy(key: 'ids' | 'classes' | 'tag' | 'stylesheet'): Map<string, ToolRule> {
  return new Map(RULES.tools.flatMap((rule) => rule[key]?.split(' ').map((name) => [name, rule] as const) ?? []));
}

const BY_ID = indexBy('ids');
const BY_CLASS = indexBy('classes');
const BY_TAG = indexBy('tag');
const STYLESHEETS = [...indexBy('stylesheet').keys()];
const MAY_HOLD_CLASS = new RegExp([...BY_CLASS.keys()].join('|'));

function hasMark(element: Element, mark: RegExp, except: Attribute, depth: number): boolean {
  if (element.attributes.some((other) => other !== except && mark.test(`${other.name}=${other.value}`))) return true;
  return depth > 0 && childElements(element).some((child) => hasMark(child, mark, except, depth - 1));
}

/** `first` is the attribute that gave the first sign. */
function hasSecondSign(element: Element, rule: ToolRule | undefined, first: Attribute, shows: Evidence): boolean {
  if (!rule) return false;
  if (rule.appended && element.name === 'div' && element.parent?.name === 'body') return true;
  if (rule.sign && shows(rule.sign)) return true;
  return rule.mark !== undefined && hasMark(element, rule.mark, first, MARK_DEPTH);
}

export function isAddedByTool(element: Element, shows: Evidence): boolean {
  for (const attribute of element.attributes) {
    const { name, value } = attribute;
    if (name === 'id') {
      if (hasSecondSign(element, BY_ID.get(value), attribute, shows)) return true;
    } else if (name === 'class' && MAY_HOLD_CLASS.test(value)) {
      for (const each of classesOf(element))
        if (hasSecondSign(element, BY_CLASS.get(each), attribute, shows)) return true;
    } else if (name === 'href' && element.name === 'link') {
      for (const path of STYLESHEETS) if (value.includes(path)) return true;
    }
  }
  return BY_TAG.has(element.name);
}
