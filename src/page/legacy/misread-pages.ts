/**
 * Lets an unchanged page pass against a golden of release 0.1.0, which read some pages wrongly: XML as HTML, multi-byte
 * charsets with Node's decoder, a meta tag inside an attribute or a script as a real one, and some responses without
 * their content type. Such a golden lacks what that reading lost, so nothing here is ever recorded.
 */
import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { attempt } from '../../base/errors.js';
import { charsetLabel } from '../parse/content-type.js';
import { splitGolden } from '../parse/golden-header.js';
import { parseWritten } from '../parse/parse-written.js';
import { parseAsSent } from '../parse/parse.js';
import { asDocument } from '../tree/fragment.js';
import { DEFAULT_MAX_DEPTH, type Rules } from '../tree/rules.js';
import { type CapturedPage, type DecodedPage, decodePage } from '../view/captured-page.js';
import type { View } from '../view/view.js';
import { v1View } from './v1-view.js';
import sniffEncoding from 'html-encoding-sniffer';

const MULTI_BYTE = /^(?:gb|big5|euc-|iso-2022|shift_jis)/;
const LATE_META_BYTES = 65_536;
const UNDECLARED = 'undeclared';

function legacyEncoding(bytes: Buffer, contentType?: string): string {
  const transportLayerEncodingLabel = charsetLabel(contentType);
  const early = sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: UNDECLARED });
  if (early !== UNDECLARED) return early;
  const head = bytes.toString('latin1', 0, LATE_META_BYTES).replace(/<!--[^]*?(?:-->|$)/g, '');
  const meta = /<meta\s[^<>]*charset[^<>]*>/i.exec(head)?.[0];
  return meta ? sniffEncoding(Buffer.from(meta, 'latin1'), { defaultEncoding: UNDECLARED }) : UNDECLARED;
}

/** Undefined where the sniffer or Node's decoder throws: of such a page no golden was recorded. */
function legacyText({ body, contentType }: CapturedPage): string | undefined {
  if (typeof body === 'string') return body;
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  try {
    const encoding = legacyEncoding(bytes, contentType).toLowerCase();
    if (MULTI_BYTE.test(encoding)) return new TextDecoder(encoding).decode(bytes);
    if (encoding !== UNDECLARED && encoding !== 'replacement') return legacyHookDecode(bytes, encoding);
    return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  } catch {
    return undefined;
  }
}

export interface ReadPage {
  captured: CapturedPage;
  decoded: DecodedPage;
  view: View;
}

function legacyPageView({ captured: given, decoded, view }: ReadPage, rules: Rules): View {
  const captured = given.untypedBody === undefined ? given : { source: given.source, body: given.untypedBody };
  const text = legacyText(captured);
  if (text === undefined) return view;
  const { body } = decodePage({ ...captured, body: text }, { maxBytes: Infinity });
  if (body === decoded.body && !view.page.syntax) return view;
  return v1View(parseAsSent(body, rules.limits), rules);
}

/** That release wrote a DOM's script with `<!--` and `<script>` in it as it stood, and ended it at the next end tag. */
function legacyGoldenView(text: string, golden: View, rules: Rules): View {
  if (!text.includes('<!--') || !text.includes('<script')) return golden;
  const { children } = parseWritten(text, rules.limits?.maxDepth ?? DEFAULT_MAX_DEPTH, 'dom');
  return v1View({ ...golden.page, document: asDocument(children) }, rules);
}

/** The view that a golden and a page share when they are read as that release read them, if they do. */
export function misreadView(golden: { markup: string; view: View }, page: ReadPage, rules: Rules): View | undefined {
  const parts = splitGolden(golden.markup);
  if (!parts || parts.syntax || page.view.page.recorded) return undefined;
  const view = attempt(() => legacyPageView(page, rules));
  if (view instanceof Error) return undefined;
  if (view.text === golden.view.text) return view;
  return view.text === legacyGoldenView(parts.text, golden.view, rules).text ? view : undefined;
}
