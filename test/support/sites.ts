import { serve } from './server.ts';

export const page = (main, head = '') =>
  `<!doctype html><html><head><title>Shop</title>${head}</head><body><main>${main}</main><footer>Acme Ltd</footer></body></html>`;

export const links = (...urls) => urls.map((url) => `<a href="${url}">Link</a>`).join(' ');

export const range = (length, make) => Array.from({ length }, (_, index) => make(index + 1));

export const sitemap = (urls) =>
  `<?xml version="1.0"?><urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

/**
 * A server for some paths, and for all others `otherwise` or a 404. Each answer is markup, `{ status, type, body,
 * location }`, or a function that makes one from the URL.
 */
export async function site(routes, otherwise = (_url) => undefined as unknown) {
  const server = await serve((request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const route = routes[request.url] ?? otherwise;
    const answer = (typeof route === 'function' ? route(url) : route) ?? { status: 404, body: 'Not found' };
    if (typeof answer === 'string') return answer;
    const { location, status = location ? 302 : 200, type = 'text/html', body = '' } = answer;
    return void response.writeHead(status, { 'content-type': type, ...(location && { location }) }).end(body);
  });
  return { ...server, routes, asked: () => server.requests.map(({ url }) => url) };
}
