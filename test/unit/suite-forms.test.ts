import { describe, expect, test } from 'vitest';
import { openSuite } from '../../src/operations/open-suite.ts';
import { record } from '../../src/operations/record.ts';
import { verify } from '../../src/operations/verify.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { formApp } from '../support/form-app.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';
import { serve } from '../support/server.ts';

const SHOP = { suite: 'shop', interval: 0 };
const projectOf = (manifest, files) => new Folder({ 'golden/shop.json': manifest, 'package.json': {}, ...files });

async function verdicts(folder, input) {
  const found = [];
  await verify(contextOf(folder), { ...SHOP, ...input }, ({ outcomes: [outcome] }) => {
    found.push(outcome.reason ?? outcome.status);
  });
  return found;
}

describe('a suite with forms', () => {
  test('sends each once in a record and in a verify, with its token, and later cases see what it did', async () => {
    const app = await formApp();
    const folder = projectOf(app.manifest);
    const { cases } = await record(contextOf(folder), SHOP);
    expect(cases.map(({ masks }) => masks)).toEqual([[], ['p.at::time'], ['#visits::text("{number}")'], []]);
    expect(app.posts()).toHaveLength(2);
    expect(folder.read('golden/shop/empty.html')).not.toContain('Hello');
    expect(folder.read('golden/shop/refused.html')).toContain('Write something.');
    expect(folder.read('golden/shop/list.html')).toContain('Hello');

    app.reset();
    expect(await verdicts(folder, { concurrency: 4 })).toEqual(['passed', 'passed', 'passed', 'passed']);
    expect(app.posts()).toHaveLength(2);
    app.reset();
    app.state.thanks = 'Thnak you';
    expect(await verdicts(folder)).toEqual(['passed', 'passed', 'failed', 'passed']);
    expect(app.posts()).toHaveLength(2);
  });

  test('sends none again when a test is retried', async () => {
    const app = await formApp();
    const suite = openSuite(contextOf(projectOf(app.manifest)), SHOP);
    await suite.check(suite.cases[2], { update: 'none' });
    await suite.check(suite.cases[2], { update: 'none' });
    expect(app.state.entries).toEqual(['Hello']);
  });

  test('sends a GET form once too', async () => {
    const app = await formApp();
    const cases = [{ id: 'search', url: '/', submit: { fields: { q: 'lamp' } } }];
    await record(contextOf(projectOf({ baseUrl: app.url, cases })), SHOP);
    expect(app.requests.filter(({ url }) => url === '/search?q=lamp')).toHaveLength(1);
  });

  test('sends only those that are named, and says which it passes over', async () => {
    const app = await formApp();
    const context = contextOf(projectOf(app.manifest));
    await record(context, { ...SHOP, ids: ['signed'] });
    expect(app.posts()).toHaveLength(1);
    expect(context.warnings).toEqual([
      'No form is submitted for refused. Name that too if a later page shows what it did.',
    ]);
  });

  test('records no error page that a form leads to', async () => {
    const app = await formApp();
    const submit = { fields: { text: 'Hi', csrfmiddlewaretoken: 'stale' } };
    const folder = projectOf({ baseUrl: app.url, cases: [{ id: 'a', url: '/', submit }] });
    const { cases } = await record(contextOf(folder), SHOP);
    expect(cases[0].error).toContain(`The form of ${app.url}/ answered with HTTP status 403.`);
    expect(folder.list('golden')).toEqual(['shop.json']);
  });
});

/** What the server gets when the form on a page is submitted, or the error of the case. */
async function submitted(markup, submit, contentType = 'text/html; charset=utf-8') {
  const { url, requests } = await serve((_request, response) => {
    response.setHeader('content-type', contentType).end(markup);
  });
  const [verdict] = await verdicts(projectOf({ cases: [{ id: 'a', url, submit }] }));
  return requests[1] ?? verdict.replace(url, 'URL');
}

describe('a form', () => {
  const BOX = '<input type="hidden" name="news" value="0"><input type="checkbox" name="news" value="1" checked>';
  const BUTTONS = '<button name="save" value="1">Save</button><button name="preview">Preview</button>';
  test.each([
    [BOX, { news: false }, 'news=0'],
    [BOX, { news: true }, 'news=0&news=1'],
    [BUTTONS, {}, 'save=1'],
    [BUTTONS, { preview: '' }, 'preview='],
    ['<select name="t[]" multiple><option selected>a<option>b<option selected>c</select>', {}, 't%5B%5D=a&t%5B%5D=c'],
    ['<select name="t" multiple><option>a<option>b</select>', { t: ['a', 'b'] }, 't=a&t=b'],
    ['<textarea name="t">\nfirst\nsecond</textarea>', {}, 't=first%0D%0Asecond'],
    ['<input name="t">', { t: 'é &+' }, 't=%C3%A9+%26%2B'],
  ])('with %s and %j sends %s', async (controls, fields, body) => {
    expect((await submitted(`<form method="post">${controls}</form>`, { form: 'form', fields })).body).toBe(body);
  });

  test.each([
    ['', 't=%E9%26%2328023%3B'],
    ['accept-charset="UTF-8"', 't=%C3%A9%E6%B5%B7'],
  ])('%s of a Latin-1 page sends %s', async (attribute, body) => {
    const markup = `<form method="post" ${attribute}><input name="t"></form>`;
    expect((await submitted(markup, { fields: { t: 'é海' } }, 'text/html; charset=iso-8859-1')).body).toBe(body);
  });

  test('is sent as multipart where it says so', async () => {
    const markup =
      '<form method="post" enctype="multipart/form-data"><input name="t"><input name="u" value="1"></form>';
    const { body, headers } = await submitted(markup, { fields: { t: 'é' } });
    const sent = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData();
    expect(Object.fromEntries(sent)).toEqual({ t: 'é', u: '1' });
  });

  test.each([
    ['<p>Closed</p>', 'no form on that page has the fields name, emial. Check "submit" in the manifest.'],
    [
      '<form><input name="name"><input name="email"></form>',
      'it has no field "emial". Did you mean "email"? Its fields are name, email.',
    ],
  ])('is not sent from %s', async (markup, why) => {
    expect(await submitted(markup, { fields: { name: 'a', emial: 'b' } })).toBe(`Cannot submit a form of URL: ${why}`);
  });

  test('is not sent to another origin', async () => {
    const other = await serve(() => '<p>Other</p>');
    const markup = `<form method="post" action="${other.url}"><input name="t"></form>`;
    expect(await submitted(markup, { fields: { t: 'a' } })).toContain('its action leads to another site');
    expect(other.requests).toEqual([]);
  });

  test.each([
    [{ submit: {} }, 'submit: it names no form. Add "fields", or "form" with a selector.'],
    [{ submit: { form: 'form' }, data: 'a=1' }, 'submit: the form says how it is sent. Leave out "method" and "data".'],
    [{ submit: { fields: { a: { b: 1 } } } }, 'submit: "fields" must be an object of names and values'],
    [{ submit: { form: 'form' }, browser: true }, 'a browser opens a page with GET.'],
  ])('%j is refused', (keys, message) => {
    const context = contextOf(projectOf({ cases: [{ id: 'a', url: '/', ...keys }] }));
    expect(() => openSuite(context, SHOP)).toThrow(`golden/shop.json: case 1: ${message}`);
  });
});

test('a case with "login": false is fetched as a stranger', async () => {
  const app = await loginApp();
  const login = { url: '/login', fields: { user: 'ada', pass: PASSWORD } };
  const cases = [
    { id: 'inside', url: '/stock' },
    { id: 'outside', url: '/stock', login: false, status: 302 },
  ];
  const folder = projectOf({ baseUrl: app.url, login, cases });
  await record(contextOf(folder), SHOP);
  expect(folder.read('golden/shop/inside.html')).toContain('$40');
  expect(folder.read('golden/shop/outside.html')).toContain('/login?next=%2Fstock');
});

test('a "baseUrl" may name a built folder', async () => {
  const manifest = { baseUrl: '../dist', cases: [{ id: 'about', url: '/about/' }] };
  const folder = projectOf(manifest, { 'dist/index.html': '<h1>Home</h1>', 'dist/about/index.html': '<h1>About</h1>' });
  await record(contextOf(folder), SHOP);
  expect(await verdicts(folder)).toEqual(['passed']);
  folder.write({ 'dist/about/index.html': '<h1>Abuot</h1>' });
  expect(await verdicts(folder)).toEqual(['failed']);
  folder.remove('dist');
  await expect(verdicts(folder)).rejects.toThrow(
    'its "baseUrl" names the folder dist, which is not there. Build the site.',
  );
});
