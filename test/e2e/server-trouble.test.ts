import { createServer } from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const policy = (bytes) => ({ 'content-security-policy': 'a'.repeat(bytes) });

test('response headers are read up to the size that a browser takes', async () => {
  const { url } = await serve(
    (request, response) => void response.writeHead(200, policy(Number(request.url.slice(1)))).end('<p>Hi</p>'),
  );
  const folder = new Folder();
  expect(await folder.cli(['capture', '--url', `${url}/200000`])).toMatchObject({ code: 0 });
  const { stderr } = await folder.cli(['capture', '--url', `${url}/300000`]);
  expect(stderr).toContain('its response headers are larger than 256 KiB, which a browser refuses too.');
});

test.for([
  ['alone', ['site.pem']],
  ['with its authority', ['site.pem', 'ca.pem']],
])('a certificate of a local authority, sent %s, gets a hint that works', async ([, chain]) => {
  const folder = new Folder();
  const key = 'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2';
  const made = await folder.run('sh', [
    '-ec',
    `${key} -subj /CN=Local -keyout ca.key -out ca.pem
    ${key} -subj /CN=site -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1`,
  ]);
  expect(made.code, made.output).toBe(0);
  const certificate = { key: folder.read('site.key'), cert: chain.map((name) => folder.read(name)).join('') };
  const server = createServer(certificate, (_, response) => response.writeHead(200, policy(20_000)).end('<p>Hi</p>'));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());

  const capture = (env) => folder.cli(['capture', '--url', `https://127.0.0.1:${server.address().port}/`], { env });
  expect((await capture()).stderr).toContain(
    'its certificate is from an authority that Node does not know. Point NODE_EXTRA_CA_CERTS at the root certificate',
  );
  expect(await capture({ NODE_EXTRA_CA_CERTS: 'ca.pem' })).toMatchObject({ code: 0 });
});
