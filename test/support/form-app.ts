import { randomBytes } from 'node:crypto';
import { serve } from './server.ts';

/** A guest book whose form needs the token of its session. `reset` empties it, as a test database is reset. */
export async function formApp() {
  const state = { entries: [] as string[], visits: 0, thanks: 'Thank you' };
  const tokens = new Map();
  const page = (main) => `<h1>Guest book</h1><main>${main}</main><footer>Acme Ltd, since 1949</footer>`;
  const server = await serve(({ method, url, headers }, response, body) => {
    let session = /sid=(\w+)/.exec(headers.cookie ?? '')?.[1];
    if (!tokens.has(session)) {
      session = randomBytes(8).toString('hex');
      tokens.set(session, randomBytes(32).toString('hex'));
      response.setHeader('set-cookie', `sid=${session}`);
    }
    const form = `<form action="/search"><input name="q"></form><form id="sign" method="post" action="/sign">
      <input type="hidden" name="csrfmiddlewaretoken" value="${tokens.get(session)}"><textarea name="text"></textarea></form>`;
    if (url === '/thanks') return page(`<p>${state.thanks}</p><p id="visits">${++state.visits}</p>`);
    if (method === 'GET') return page(`<ul>${state.entries.map((text) => `<li>${text}</li>`).join('')}</ul>${form}`);
    const sent = new URLSearchParams(body);
    if (sent.get('csrfmiddlewaretoken') !== tokens.get(session)) return void response.writeHead(403).end('Forbidden');
    if (!sent.get('text')) {
      response.statusCode = 422;
      return page(`<p class="error">Write something.</p><p class="at">${new Date().toISOString()}</p>${form}`);
    }
    state.entries.push(sent.get('text'));
    return void response.writeHead(303, { location: '/thanks' }).end();
  });
  const posts = () => server.requests.filter(({ method }) => method === 'POST');
  const reset = () => {
    state.entries = [];
    server.requests.length = 0;
  };
  const manifest = {
    baseUrl: server.url,
    cases: [
      { id: 'empty', url: '/' },
      { id: 'refused', url: '/', submit: { form: '#sign' }, status: 422 },
      { id: 'signed', url: '/', submit: { fields: { text: 'Hello' } } },
      { id: 'list', url: '/' },
    ],
  };
  return { ...server, state, posts, reset, manifest };
}
