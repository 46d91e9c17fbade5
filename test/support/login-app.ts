import { randomBytes } from 'node:crypto';
import { serve } from './server.ts';

export const PASSWORD = 'p&ss wörd+9';

/**
 * A back office behind a form login, with a token in the form, a new cookie at each login, and two kinds of noise:
 * a counter on /orders, and a trail of the pages that this session has visited. Tests edit `state` as they would a template.
 */
export async function loginApp() {
  const state = { footer: 'Acme Ltd', price: '$40', broken: '', logins: 0, visits: 0 };
  const trails = new Map();
  const token = randomBytes(8).toString('hex');
  const form = `<form action="/search"><input name="q"></form><form method="post" action="/session">
    <input type="hidden" name="nonce" value="${token}"><input name="user"><input type="password" name="pass">
    <input type="checkbox" name="remember"><button name="go" value="in">Log in</button><button name="cancel">No</button></form>`;

  const server = await serve(({ url, headers }, response, body) => {
    const redirect = (location) => void response.writeHead(302, { location }).end();
    if (url.startsWith('/login')) {
      response.setHeader('set-cookie', `nonce=${token}`);
      return form;
    }
    if (url === '/session') {
      const sent = new URLSearchParams(body);
      const fresh = sent.get('nonce') === token && headers.cookie === `nonce=${token}`;
      if (!fresh || sent.get('user') !== 'ada' || sent.get('pass') !== PASSWORD) return form;
      const id = `session-${++state.logins}-${randomBytes(8).toString('hex')}`;
      trails.set(id, []);
      response.setHeader('set-cookie', `sid=${id}; Path=/; HttpOnly`);
      return redirect('/welcome');
    }
    const trail = trails.get(/sid=([\w-]+)/.exec(headers.cookie ?? '')?.[1]);
    if (!trail) return redirect(`/login?next=${encodeURIComponent(url)}`);
    if (url === state.broken) return void response.writeHead(500).end('Oops');
    trail.push(url);
    return `<h1>Back office ${url}</h1><nav class="trail">${trail.map((page) => `<a href="${page}">x</a>`).join('')}</nav>
      <main><p>Everything that the shop has in store, with its prices and its open orders.</p>
      <ul>${['Lamps', 'Desks', 'Chairs', 'Shelves', 'Rugs', 'Clocks', 'Beds', 'Sofas'].map((name) => `<li>${name}</li>`).join('')}</ul>
      ${url === '/stock' ? `<p class="price">${state.price}</p>` : ''}
      ${url === '/orders' ? `<p id="visits">${++state.visits}</p>` : ''}</main><footer>${state.footer}</footer>`;
  });
  const manifest = {
    baseUrl: server.url,
    login: { url: '/login', fields: { user: 'ada', pass: '${APP_PASSWORD}' } },
    cases: ['home', 'stock', 'orders'].map((id) => ({ id, url: `/${id}` })),
  };
  return { ...server, state, manifest };
}
