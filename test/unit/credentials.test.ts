import { expect, test } from 'vitest';
import { credentialsIn } from '../../src/page/built-in/credentials.ts';
import { base32, base62, base64, hex, join, urlSafe, uuid, valuesOf } from '../support/drawn-values.ts';

// Drawn here, so that the repository holds nothing that a scanner for secrets would report.
const one = (...parts) => valuesOf(join(...parts), 1, 'credentials')[0];
const LABELLED = 'a value labelled as a key or secret';

test.for([
  ['an AWS access key', one('<td>AKIA', base32(16), '</td>')],
  ['a GitHub token', one('<p>API key: ghp_', base62(36), '</p>')],
  ['a GitLab token', one('glpat-', base62(20))],
  ['an npm token', one('npm_', base62(36))],
  ['a Stripe secret key', one('<input value="sk_live_', base62(24), '">')],
  ['a Slack token', one('xoxb-1234-5678-', base62(24))],
  ['a Slack webhook', one('https://hooks.slack.com/services/T01/B02/', base62(24))],
  ['a Google API key', one('AIza', base62(35))],
  ['a SendGrid key', one('SG.', base62(22), '.', base62(43))],
  ['an OpenAI or Anthropic key', one('sk-proj-', base62(48))],
  ['a JSON Web Token', one('Bearer eyJ', urlSafe(20), '.eyJ', urlSafe(40), '.', urlSafe(43))],
  ['a private key', one('-----BEGIN RSA ', 'PRIVATE KEY-----\n', base64(48))],
  ['a bearer token', one('Authorization: Bearer ', base62(40))],
  ['a password in a URL', one('postgres://shop:', base62(9), '@db.example/shop')],
  [LABELLED, one('<h2>API access key</h2><div class="box"><pre>', hex(40), '</pre></div>')],
  [LABELLED, one('<h4>API access key</h4><a href="/my/api_key">Show</a><pre>', hex(40), '</pre>')],
  [LABELLED, one('<input name="client_secret" type="text" value="', base62(32), '">')],
  [LABELLED, one('<script>start({"apiKey":"', uuid, '"})</script>')],
  [LABELLED, one('<td>SECRET_KEY</td><td>', base62(50), '</td>')],
])('%s is named with its line: %#', ([what, text]) => {
  expect(credentialsIn(`<h1>Shop</h1>\n${text}\n`)).toEqual([`${what} on line 2`]);
});

test.for([
  '<input name="api_key" type="hidden" value="[token]"><input name="password" type="password" value="[password]">',
  '<p>Password: <a href="/accounts/password_reset/confirm">reset</a></p>',
  '<p>The password manager <code>HTTPPasswordMgrWithDefaultRealm</code></p>',
  '<p>API key: YOUR_API_KEY_GOES_HERE_PLEASE</p>',
  '<code>postgres://user:password@localhost/shop https://a:${PASS}@b http://localhost:[port]/@ada</code>',
  '<code>Authorization: Bearer your-access-token-goes-here</code>',
  '<p>Paste a key that starts with -----BEGIN PRIVATE KEY-----</p>',
  one('<p>API key: pk_live_', base62(24), '</p>'),
  one('<p>Commit <code>', hex(40), '</code></p>'),
  one('AKIA', base32(9), 'EXAMPLE'),
])('%s is none', (text) => {
  expect(credentialsIn(text)).toEqual([]);
});

test('credentials come in the order of their lines', () => {
  const text = one('npm_', base62(36), '\n\nAKIA', base32(16));
  expect(credentialsIn(text)).toEqual(['an npm token on line 1', 'an AWS access key on line 3']);
});
