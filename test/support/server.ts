import { createServer } from 'node:http';
import { afterAll } from 'vitest';

const running = [];
afterAll(() => running.splice(0).forEach((server) => server.close().closeAllConnections()));

/** A loopback server. `answer` gets the request and its body, and returns HTML or answers by itself. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    let body = '';
    for await (const chunk of request) body += chunk;
    requests.push({ method: request.method, url: request.url, headers: request.headers, body });
    const html = await answer(request, response, body);
    if (typeof html === 'string') response.setHeader('content-type', 'text/html; charset=utf-8').end(html);
  });
  running.push(server);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
