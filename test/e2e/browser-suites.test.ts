import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';

const env = { APP_PASSWORD: PASSWORD };

test('a browser opens the cases of a suite with the cookies of its login', async () => {
  const app = await loginApp();
  app.state.footer = '<script>document.write(innerWidth)</script>';
  const cases = [
    { id: 'home', url: '/home', browser: false },
    { id: 'stock', url: '/stock' },
  ];
  const folder = new Folder({ 'golden/shop.json': { ...app.manifest, viewport: '375x667', cases } });
  expect((await folder.cli(['golden-record', 'shop', '--interval=0'], { env })).code).toBe(0);
  expect(folder.read('golden/shop/home.html')).not.toContain('375');
  expect(folder.read('golden/shop/stock.html')).toMatch(/<footer>\s*375/);
  app.state.price = '$35';
  expect((await folder.cli(['golden-verify', 'shop'], { env })).stdout).toMatch(/^OK home\nCHANGED stock .*"\$35"/);
});

test.each([
  [{ viewport: 'wide' }, /"viewport" must be a width and a height/],
  [{ browser: true, data: 'a=1' }, /case 1: a browser opens a page with GET\. Give this case "browser": false\./],
])('the case %j is refused', async (keys, message) => {
  const folder = new Folder({ 'golden/shop.json': { cases: [{ id: 'a', url: 'http://localhost:1/', ...keys }] } });
  expect(await folder.cli(['golden-verify', 'shop'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
