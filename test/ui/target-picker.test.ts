import { useEditor } from './editor';
import { scores, shows } from './reading';

const claimsOf = (row) => (row < 160 ? 0 : row < 188 ? 1 : row < 196 ? 2 : 3);
const ROWS = Array.from({ length: 200 }, (_, row) => [(row * 37) % 61, ['yes', 'no', 'NA'][row % 3], claimsOf(row)]);

describe('the list of targets', () => {
  const editor = useEditor(() => ({ 'claims.csv': ['age,renewed,claims', ...ROWS].join('\n') }));

  it('says what each column would be, and makes classes of a count in one click', async () => {
    await editor.rightClick('claims.csv', 'tree');
    const options = editor.quickInput.getByRole('option');
    await shows(options.filter({ hasText: 'renewed' }), /2 classes/);
    const claims = options.filter({ hasText: 'claims' });
    await shows(claims, /4 values · regression/);
    await claims.hover();
    await claims.getByLabel('Predict as classes instead').click();
    await shows(scores(editor.panel), /baseline 80\.0%/);
  });
});
