/** Every built-in mask. A rule names its producer, and needs that producer's evidence: a name, a place and a form. */
import { ASSET_RULES, type AssetRule } from './asset-rules.js';
import { ATTRIBUTE_RULES, type AttributeRule, MARKER_RULES, type MarkerRule } from './attribute-rules.js';
import { CLASS_RULES, type ClassRule } from './class-rules.js';
import { ID_RULES, type IdRule } from './id-rules.js';
import { FORM_TIME_RULES, type FormTimeRule, TOKEN_RULES, type TokenRule } from './token-rules.js';
import { TOOL_RULES, type ToolRule } from './tool-rules.js';

export interface RuleTable {
  tokens: TokenRule[];
  formTimes: FormTimeRule[];
  assets: AssetRule[];
  classes: ClassRule[];
  ids: IdRule[];
  attributes: AttributeRule[];
  markers: MarkerRule[];
  tools: ToolRule[];
}

export const RULES: RuleTable = {
  tokens: TOKEN_RULES,
  formTimes: FORM_TIME_RULES,
  assets: ASSET_RULES,
  classes: CLASS_RULES,
  ids: ID_RULES,
  attributes: ATTRIBUTE_RULES,
  markers: MARKER_RULES,
  tools: TOOL_RULES,
};
