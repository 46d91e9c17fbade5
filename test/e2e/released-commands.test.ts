// The commands, flags, JSON keys and relay routes of each release still work.
import { describe, expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import {
  RELEASES,
  commitFolder,
  missingKeys,
  relayWithTab,
  servePages,
  startCli,
  storedFiles,
  storedImages,
  storedJson,
  withNewPrice,
} from '../support/releases.ts';

describe.for(RELEASES)('the command line of %s', (release) => {
  const newProject = () => new Folder({ ...storedFiles(release, 'project'), ...storedImages(release) });

  test('every command is still described with its flags', async () => {
    const { actions } = JSON.parse((await new Folder().cli(['capabilities', '-f', 'json'])).stdout);
    const flags = Object.fromEntries(actions.map(({ name, required, optional }) => [name, [...required, ...optional]]));
    for (const [name, released] of Object.entries(storedJson(release, 'interface.json').commands)) {
      expect.soft(flags[name], name).toEqual(expect.arrayContaining(released.split(' ')));
    }
  });

  test.for(Object.entries(storedJson(release, 'commands.json')))(
    '%s: each step exits and answers as it did',
    async ([, steps]) => {
      const folder = newProject();
      await commitFolder(folder);
      const variables = {
        APP_URL: await servePages(release),
        EDITED_URL: await servePages(release, withNewPrice),
        RELAY_URL: steps.some(({ run }) => run.includes('$RELAY_URL')) ? await relayWithTab(folder) : '',
        LAST_ID: '',
        GROUP_ID: '',
      };
      const fill = (text) => text.replace(/\$([A-Z_]+)/g, (_, name) => variables[name]);

      for (const step of steps) {
        const { run, input, suiteUrl = '$APP_URL', keepsRunning, code = 0, prints, values, keys = [] } = step;
        folder.write(step.write ?? {});
        for (const name of step.remove ?? []) folder.remove(name);
        const args = fill(run).split(' ');
        const options = { input, env: { APP_URL: fill(suiteUrl) } };
        const result = keepsRunning ? null : await folder.cli(args, options);
        if (result) expect(result.code, `${run}\n${result.output}`).toBe(code);
        if (prints !== undefined) {
          expect.soft(result.stdout, run).toMatch(new RegExp(prints));
          continue;
        }
        const json = result ? JSON.parse(result.stdout) : await startCli(folder, args, options);
        expect.soft(missingKeys(json, keys), run).toEqual([]);
        if (values) expect.soft(json, run).toMatchObject(withNarrowerMasks(values));
        variables.LAST_ID = json.id ?? variables.LAST_ID;
        variables.GROUP_ID = json.groups?.[0]?.id ?? variables.GROUP_ID;
      }
    },
  );

  test('the relay answers each request as it did', async () => {
    const route = `${await relayWithTab(newProject())}/api/dev-screenshot`;
    for (const { query, post, status, type, keys = [] } of storedJson(release, 'routes.json')) {
      const upload = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(post) };
      const response = await fetch(route + query, post && upload);
      const label = `${query} ${JSON.stringify(post) ?? ''}`;
      expect.soft([response.status, response.headers.get('content-type').split(';')[0]], label).toEqual([status, type]);
      if (type === 'application/json') expect.soft(missingKeys(await response.json(), keys), label).toEqual([]);
      else await response.body.cancel();
    }
  });
});

/** Calibration now hides only the number in a text, which corrects a result and breaks no program. */
function withNarrowerMasks(values) {
  return JSON.parse(JSON.stringify(values).replaceAll('::text"', String.raw`::text(\"{number}\")"`));
}
