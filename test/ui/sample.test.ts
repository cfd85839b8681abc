import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { openNotices } from './actions';
import { useEditor } from './editor';
import { scores, shows } from './reading';

const BLOCK = Array.from({ length: 1000 }, (_, row) => `${row % 97},${'x'.repeat(250)},${row % 97 > 40}\n`).join('');

describe('a large file', () => {
  const editor = useEditor(() => ({ 'large.csv': `age,filler,old\n${BLOCK.repeat(1050)}` }));

  it('is offered a sample before it is read, and again where every row is refused', async () => {
    const { panel } = editor;
    const offer = 'Use a random sample of 100,000 rows';
    await editor.rightClick('large.csv', 'tree');
    await editor.quickInput.getByRole('option').filter({ hasText: offer }).waitFor();
    await editor.quickInput.getByRole('option').filter({ hasText: offer }).click();
    await editor.pickTarget('old');
    await shows(scores(panel), /100\.0%/);
    await openNotices(panel);
    await panel.getByText("sample of 100,000 of the file's 1,050,000 rows").waitFor();

    await panel.getByRole('button', { name: 'Settings' }).click();
    // A hole takes the file past the limit, and no room on the disk.
    truncateSync(join(editor.workspace, 'large.csv'), 2 ** 31);
    const field = panel.getByLabel('Sample of rows');
    await field.fill('');
    await field.press('Enter');
    await shows(panel.getByRole('alert'), /the limit is 2 GB/);
    await panel.getByText('A sample can be drawn').getByRole('button', { name: offer }).click();
    await eventually(async () => (await field.inputValue()) === '100000');
  });
});
