import { InsertionMode, Parser, type Token, html } from 'parse5';
import { RenderLoopError } from '../../base/errors.js';
import { checkDepth } from '../tree/rules.js';
import { type LeanTree, treeAdapter } from './tree-adapter.js';
import { QuickTokenizer, type Shortcuts, tokenOf } from './quick-tokenizer.js';
import type { Tag } from './tag-scanner.js';
import { type Element, append, appendLeaf, elementOf } from '../tree/tree.js';

const TAG = html.TAG_ID;
const TABLE_PARTS = new Set([
  TAG.CAPTION,
  TAG.COL,
  TAG.COLGROUP,
  TAG.TBODY,
  TAG.TD,
  TAG.TFOOT,
  TAG.TH,
  TAG.THEAD,
  TAG.TR,
]);
/** Common elements whose end tag, when they are the current one, does nothing but close them. */
const SIMPLE_END_TAGS = new Set(
  'div span p li ul ol dl dt dd h1 h2 h3 h4 section article nav label button option x-unknown'
    .split(' ')
    .map((name) => html.getTagID(name)),
);
/** Common elements whose start tag only opens them: a block while no paragraph is open, and a link while no other is. */
const SIMPLE_START_TAGS = new Map<number, 'inline' | 'formatting' | 'block'>([
  ...'a b code em i small strong'.split(' ').map((name) => [html.getTagID(name), 'formatting'] as const),
  ...['span', 'label', 'x-unknown'].map((name) => [html.getTagID(name), 'inline'] as const),
  ...'div p ul ol dl section article nav'.split(' ').map((name) => [html.getTagID(name), 'block'] as const),
]);
const TABLE_MODES = new Set([
  InsertionMode.IN_TABLE,
  InsertionMode.IN_CAPTION,
  InsertionMode.IN_TABLE_BODY,
  InsertionMode.IN_ROW,
  InsertionMode.IN_CELL,
]);

/**
 * parse5, with a depth limit and today's rules for select: browsers keep any element inside one, where parse5 drops
 * all but options. It leans on members that parse5 marks as internal, which is why its version is pinned.
 */
class BrowserParser extends Parser<LeanTree> implements Shortcuts {
  maxDepth = Infinity;
  /** Misnested formatting tags are reopened in every later block, so a small page can ask for a huge tree. */
  elementsLeft = Infinity;
  droppedTablePart = false;
  readonly fallbacks: Element[] = [];
  private modeAroundSelect: InsertionMode = InsertionMode.IN_BODY;
  private sawSelect = false;

  takeText(text: string): boolean {
    if (!this.inPlainBody() || this.framesetOk) return false;
    this._reconstructActiveFormattingElements();
    appendLeaf(this.openElements.currentTmplContentOrNode as Element, 'text', text);
    return true;
  }

  takeStartTag(tag: Tag): boolean {
    const { openElements: stack, activeFormattingElements: formatting } = this;
    const isNewItem = tag.id === TAG.LI && (stack.currentTagId === TAG.UL || stack.currentTagId === TAG.OL);
    const flow = isNewItem && !this.framesetOk ? 'block' : SIMPLE_START_TAGS.get(tag.id);
    if (flow === undefined || !this.inPlainBody()) return false;
    if (flow === 'block' && stack.indexOfTopmost(TAG.P) >= 0) return false;
    if (tag.id === TAG.A && formatting.getElementEntryInScopeWithTagName('a')) return false;
    if (flow !== 'block') this._reconstructActiveFormattingElements();
    const element = append(stack.currentTmplContentOrNode as Element, elementOf(tag.traits, tag.attributes));
    stack.push(element, tag.id);
    if (flow === 'formatting') formatting.pushElement(element, tokenOf(tag));
    return true;
  }

  takeEndTag(markup: string, start: number): number {
    const { current, currentTagId } = this.openElements;
    if (!this.inPlainBody()) return 0;
    const { endTag } = current!.traits;
    if (!markup.startsWith(endTag, start)) return 0;
    const formatting = this.activeFormattingElements.newest;
    // Well nested, a formatting element such as `a` or `b` needs no repair.
    const closesFormatting = formatting && 'element' in formatting && formatting.element === current;
    if (closesFormatting) this.activeFormattingElements.removeEntry(formatting);
    else if (!SIMPLE_END_TAGS.has(currentTagId!)) return 0;
    this.openElements.pop();
    return endTag.length;
  }

  private inPlainBody(): boolean {
    const mode = this.insertionMode;
    return (
      (mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL) &&
      !this.currentNotInHTML &&
      !this.skipNextNewLine
    );
  }

  override onItemPop(node: Element, isTop: boolean): void {
    // Within HTML there is no namespace to switch back to.
    const withinHtml = node.namespace === 'html' && this.openElements.current?.namespace === 'html';
    if (!withinHtml || this.currentNotInHTML) super.onItemPop(node, isTop);
  }

  override onItemPush(node: Element, tagId: number, isTop: boolean): void {
    if (node.namespace !== 'html' || this.currentNotInHTML) super.onItemPush(node, tagId, isTop);
    if (node.traits.holdsFallback) this.fallbacks.push(node);
    checkDepth(this.openElements.stackTop + 1, this.maxDepth);
    this.elementsLeft--;
    if (this.elementsLeft < 0) {
      throw new RenderLoopError(
        'TOO_LARGE',
        'The page reopens unclosed formatting tags without end. Close those tags.',
      );
    }
  }

  override _resetInsertionModeForSelect(): void {
    this.insertionMode = this.modeAroundSelect;
  }

  override _startTagOutsideForeignContent(token: Token.TagToken): void {
    const { tagID } = token;
    const stack = this.openElements;
    if (this.sawSelect && stack.hasInScope(TAG.SELECT)) {
      if (tagID === TAG.SELECT || tagID === TAG.INPUT) stack.popUntilTagNamePopped(TAG.SELECT);
      else if (tagID === TAG.OPTION) stack.generateImpliedEndTagsWithExclusion(TAG.OPTGROUP);
      else if (tagID === TAG.OPTGROUP || tagID === TAG.HR) stack.generateImpliedEndTags();
      if (tagID === TAG.SELECT) return;
    }
    const mode = this.insertionMode;
    if (mode === InsertionMode.IN_BODY && TABLE_PARTS.has(tagID)) this.droppedTablePart = true;
    super._startTagOutsideForeignContent(token);
    if (tagID === TAG.SELECT) this.leaveSelectMode(mode);
    else if (TABLE_PARTS.has(tagID) && this.insertionMode === InsertionMode.IN_BODY) this.droppedTablePart = true;
  }

  override _endTagOutsideForeignContent(token: Token.TagToken): void {
    if (token.tagID === TAG.SELECT && this.openElements.hasInScope(TAG.SELECT)) {
      this.openElements.popUntilTagNamePopped(TAG.SELECT);
    } else super._endTagOutsideForeignContent(token);
  }

  private leaveSelectMode(modeBefore: InsertionMode): void {
    const mode = this.insertionMode;
    if (mode !== InsertionMode.IN_SELECT && mode !== InsertionMode.IN_SELECT_IN_TABLE) return;
    this.modeAroundSelect = TABLE_MODES.has(modeBefore) ? modeBefore : InsertionMode.IN_BODY;
    this.insertionMode = this.modeAroundSelect;
    if (this.sawSelect) return;
    this.sawSelect = true;
    // A tag inside a select closes nothing outside it.
    const stack = this.openElements;
    for (const method of ['hasInScope', 'hasInButtonScope', 'hasInListItemScope'] as const) {
      const inScope = stack[method].bind(stack) as (tagId: html.TAG_ID, element?: Element | null) => boolean;
      stack[method] = (tagId: html.TAG_ID, element?: Element | null) =>
        inScope(tagId, element) && stack.indexOfTopmost(tagId) >= stack.indexOfTopmost(TAG.SELECT);
    }
  }
}

export interface ServedPage {
  document: Element;
  /** Whether rows or cells outside a table were dropped. */
  droppedTablePart: boolean;
  /** The elements whose content was left as one text. */
  fallbacks: Element[];
}

/** The tree that a browser builds from what a server sent. */
export function parseServed(markup: string, maxDepth: number): ServedPage {
  const parser = new BrowserParser({ treeAdapter });
  if (!/[\0\r]/.test(markup)) parser.tokenizer = new QuickTokenizer(parser);
  parser.maxDepth = maxDepth;
  parser.elementsLeft = markup.length + 1000;
  parser.tokenizer.write(markup, true);
  return parser;
}
