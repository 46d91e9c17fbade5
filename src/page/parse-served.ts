import { InsertionMode, Parser, type Token, html } from 'parse5';
import { RenderLoopError } from '../errors.js';
import { checkDepth } from './rules.js';
import { type LeanTree, treeAdapter } from './tree-adapter.js';
import type { Element } from './tree.js';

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
class BrowserParser extends Parser<LeanTree> {
  maxDepth = Infinity;
  /** Misnested formatting tags are reopened in every later block, so a small page can ask for a huge tree. */
  elementsLeft = Infinity;
  droppedTablePart = false;
  private modeAroundSelect: InsertionMode = InsertionMode.IN_BODY;
  private sawSelect = false;

  override onItemPush(node: Element, tagId: number, isTop: boolean): void {
    super.onItemPush(node, tagId, isTop);
    checkDepth(this.openElements.stackTop + 1, this.maxDepth);
    if (--this.elementsLeft < 0) {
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
    if (this.insertionMode !== InsertionMode.IN_SELECT && this.insertionMode !== InsertionMode.IN_SELECT_IN_TABLE)
      return;
    this.insertionMode = this.modeAroundSelect = TABLE_MODES.has(modeBefore) ? modeBefore : InsertionMode.IN_BODY;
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

/** The tree that a browser builds from what a server sent, and whether it dropped rows or cells outside a table. */
export function parseServed(markup: string, maxDepth: number): { document: Element; droppedTablePart: boolean } {
  const parser = new BrowserParser({ treeAdapter });
  parser.maxDepth = maxDepth;
  parser.elementsLeft = markup.length + 1000;
  parser.tokenizer.write(markup, true);
  return parser;
}
