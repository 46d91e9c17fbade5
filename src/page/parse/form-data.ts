/** A browser sends a form in the encoding of its page, and an old application expects that. */
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { encodingOf } from './charset.js';

/** The URL standard's set for application/x-www-form-urlencoded. */
const ESCAPED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

/** `accepted` are the names in the form's `accept-charset`. */
export function formEncoding(accepted: string[], page: { body: Buffer; contentType: string | null }): string {
  const encoding = accepted.map(normalizeEncoding).find(Boolean) ?? encodingOf(page.body, page.contentType ?? '');
  return /^(?:utf-16|replacement)/i.test(encoding) ? 'utf-8' : encoding;
}

export function encodeFormData(entries: [string, string][], encoding: string): string {
  const encode = (text: string): string => percentEncodeAfterEncoding(encoding, text, ESCAPED, true);
  return entries.map(([name, value]) => `${encode(name)}=${encode(value)}`).join('&');
}
