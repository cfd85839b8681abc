import assert from 'node:assert/strict';
import { systemOpener } from '../../../src/extension/files/system-opener';

describe('opening a report in the browser', () => {
  it('is left to VS Code where its URL leads to the file', () => {
    assert.equal(systemOpener('c:\\Users\\Ann Lee\\report.html', 'win32'), undefined);
    assert.equal(systemOpener('/Users/josé/report.html', 'darwin'), undefined);
  });

  it('gives Windows any other path as data, never as code', () => {
    for (const path of ['c:\\Users\\José\\r.html', '\\\\nas\\数据\\r.html', "d:\\C#\\$(1) & it's [a].html"]) {
      const { command, args, env } = systemOpener(path, 'win32');
      assert.match(command, /^[a-z]:\\.*\\powershell\.exe$/i);
      const [, variable] = /^Invoke-Item -LiteralPath \$env:(\w+)$/.exec(args.at(-1));
      assert.equal(env[variable], path);
    }
  });

  it('gives macOS and Linux a path with # or ?', () => {
    assert.deepEqual(systemOpener('/lab #2/r.html', 'darwin'), { command: 'open', args: ['/lab #2/r.html'] });
    assert.deepEqual(systemOpener('/why?/r.html', 'linux'), { command: 'xdg-open', args: ['/why?/r.html'] });
  });
});
