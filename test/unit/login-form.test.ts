import { expect, test } from 'vitest';
import { Session } from '../../src/capture/http/session.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const context = contextOf(new Folder());
const FIELDS = '<input name="user"><input name="pass" type="password">';
const welcome = (_, response) => void response.setHeader('set-cookie', 'sid=1').end('<p>Welcome</p>');

/** Logs in at /account/login, and answers the request that sent the form. */
async function logIn(markup, answer = welcome) {
  const { url, requests } = await serve((request, response) =>
    requests.length === 1 ? markup : answer(request, response),
  );
  const login = { url: `${url}/account/login`, label: '/account/login', fields: { user: 'ada', pass: 'SECRET' } };
  await new Session(context).logIn(login, {});
  return `${requests[1].method} ${requests[1].url} ${requests[1].body}`.replace('user=ada&pass=SECRET', '…').trim();
}

test.for([
  ['a base', `<base href="/app/"><form method="post" action="session">${FIELDS}</form>`, 'POST /app/session …'],
  [
    'the first base with an href',
    `<base target="x"><base href="../v2/"><base href="/no/"><form method="post" action="in">${FIELDS}</form>`,
    'POST /v2/in …',
  ],
  ['no action under a base', `<base href="/app/"><form method="post">${FIELDS}</form>`, 'POST /account/login …'],
  [
    'a base that is no URL',
    `<base href="http://"><form method="post" action="in">${FIELDS}</form>`,
    'POST /account/in …',
  ],
  [
    'controls outside their form',
    `<input type="hidden" name="token" value="t" form="f"><form id="f" method="post"></form>
    <input name="user" form="f"><input name="pass" form="f"><button form="f" name="go" value="1">In</button>`,
    'POST /account/login token=t&go=1&…',
  ],
  [
    'controls of another form inside',
    `<form id="f" method="post">${FIELDS}<button form="sso" name="sso">SSO</button><input name="q" form=""><button name="go">In</button></form>`,
    'POST /account/login go=&…',
  ],
  [
    'a button with its own action',
    `<form action="/no">${FIELDS}<button formaction="/in" formmethod="post">In</button></form>`,
    'POST /in …',
  ],
  [
    'an image button',
    `<form method="post">${FIELDS}<input type="image" name="go"></form>`,
    'POST /account/login go.x=0&go.y=0&…',
  ],
  [
    'a disabled fieldset',
    `<form method="post">${FIELDS}<fieldset disabled><input name="code" value="1"></fieldset></form>`,
    'POST /account/login …',
  ],
])('a form with %s is sent as a browser sends it', async ([, markup, sent]) => {
  expect(await logIn(markup)).toBe(sent);
});

test('a base on a host that is not allowed gets no password', async () => {
  const markup = `<base href="http://shop.test/"><form method="post" action="in">${FIELDS}</form>`;
  await expect(logIn(markup)).rejects.toMatchObject({ code: 'URL_REFUSED' });
});

test("a server's fault is not blamed on the password", async () => {
  const form = `<form action="/in">${FIELDS}</form>`;
  const fault = 'answered with HTTP status 500. That is a fault of the server: look at its log.';
  const landing = ({ url }, response) => {
    if (url.startsWith('/in'))
      response.writeHead(302, { location: '/home;jsessionid=SECRET?a=SECRET', 'set-cookie': 'sid=1' }).end();
    else response.writeHead(500).end('Oops');
  };
  await expect(logIn(form, landing)).rejects.toMatchObject({
    code: 'LOGIN',
    message: `Login failed at /account/login: the form led on to /home, which ${fault}`,
  });
  await expect(logIn(form, (_, response) => void response.writeHead(500).end(form))).rejects.toMatchObject({
    message: `Login failed at /account/login: /in ${fault}`,
  });
  const { url } = await serve((_, response) => void response.writeHead(500).end());
  await expect(new Session(context).logIn({ url, label: '/', fields: { user: 'a' } }, {})).rejects.toThrow(
    `that page ${fault}`,
  );
});
