import assert from 'node:assert/strict';
import { tmpdir } from 'node:os';
import { coppice, fruitCsv, scratchFile } from './run-cli';

function assertRefused({ status, stdout, stderr }, cause) {
  assert.match(stderr, cause);
  assert.match(stderr, /^[A-Z"].*[.?]\n$/, 'one line');
  assert.doesNotMatch(stderr, /\. [A-Z]/, 'one sentence');
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
}

describe('the coppice command refuses', () => {
  const badFiles = [
    ['an empty file', '', /empty/],
    ['a header alone', 'a,y\n', /no .*rows/],
    ['one class', `a,y\n${'1,x\n2,x\n'.repeat(10)}`, /one (class|value)/],
  ];
  for (const [title, content, cause] of badFiles) {
    it(title, () => assertRefused(coppice('train', scratchFile('bad.csv', content), '--target y'), cause));
  }

  it('a missing file', () => assertRefused(coppice('inspect', 'absent.csv'), /absent\.csv/));
  it('a folder', () => assertRefused(coppice('inspect', tmpdir()), /folder/));
  it('no file', () => assertRefused(coppice('train'), /argument 'data'; see coppice train --help/));
  it('an unknown command', () => assertRefused(coppice('trian'), /'trian'; did you mean train\?/));

  const badFlags = [
    ['train', '', /such as --target "ripe"/],
    ['train', '--target', /--target.* missing/],
    ['train', '--target rype', /no column "rype".*"ripe"/],
    ['train', '--target ripe --exclude size', /no column "size"/],
    ['train', '--target ripe --positive maybe', /"maybe"/],
    ['train', '--target ripe --task regression', /"ripe"/],
    ['train', '--target ripe --max-depth 0', /max-depth cannot be 0/],
    ['train', '--target ripe --trees many', /trees cannot be "many"/],
    ['train', '--target ripe --seed=', /seed cannot be ""/],
    ['train', '--target ripe --test-size 1', /test-size cannot be 1/],
    ['train', '--target ripe --test-size 0.999', /none of the 80 rows/],
    ['train', '--target ripe --model bush', /one of tree, forest/],
    ['train', '--target ripe --threads 0', /threads cannot be 0/],
    ['train', '--target ripe --rename yes', /--rename old=new/],
    ['train', '--target ripe --max-dept 2', /did you mean --max-depth\?/],
    ['train', '--target ripe other.csv', /Too many arguments/],
    ['inspect', '--type weight=heavy', /"heavy".*number, category/],
    ['inspect', '--encoding klingon', /"klingon"/],
    ['sweep', '--target ripe --depths 5-2', /depths cannot be "5-2"/],
    ['sweep', '--target ripe --depths 0-3', /depths cannot be 0/],
    ['sweep', '--target ripe --depths 1-99999999999', /from 1 to 1000/],
    ['sweep', '--target ripe --metric rmse', /no metric "rmse" for classification/],
  ];
  for (const [command, flags, cause] of badFlags) {
    it(`${command} ${flags || 'without a target'}`, () => {
      assertRefused(coppice(command, scratchFile('fruit.csv', fruitCsv()), flags), cause);
    });
  }

  it('no command, and lists them', () => {
    const { status, stderr } = coppice();
    assert.equal(status, 2);
    assert.match(stderr, /inspect[^]*train[^]*sweep/);
  });
});
