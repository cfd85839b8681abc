import { readFileSync } from 'node:fs';
import { formatCount } from '../../src/core/numbers';
import { launchEditor } from '../../test/ui/editor';
import { cases } from '../cases';
import { csvOf, publicFile } from '../data';
import { packageProbe } from '../editor/host-log';
import { cancelDiamonds, type Note, PAUSE_MS, visitDiamonds, visitLarge, visitTitanic } from '../editor/visit';
import { markdownTable, median } from '../report';
import type { Suite } from '../suite';

export const editor: Suite = async ({ runs, files: wanted }) => {
  const isWanted = (file: string) => file.includes(wanted);
  const [large] = cases.filter(({ name }) => name === 'million' && isWanted('large.csv')).map(csvOf);
  const files = {
    'titanic.csv': readFileSync(publicFile('course/titanic.csv')),
    'diamonds.csv': readFileSync(publicFile('course/diamonds.csv')),
    'large.csv': large ? readFileSync(large) : '',
  };
  const measured = new Map<string, { figures: number[]; target?: number }>();
  const note: Note = (action, figure, target) => {
    console.error(`${action}: ${figure.toFixed(0)}`);
    measured.set(action, { figures: [...(measured.get(action)?.figures ?? []), figure], target });
  };

  const probe = await packageProbe();
  for (let run = 0; run < runs; run++) {
    const opened = await launchEditor({ files, others: [probe] });
    try {
      if (isWanted('titanic.csv')) await visitTitanic(opened, note);
      if (isWanted('diamonds.csv')) {
        await visitDiamonds(opened, 'tree', note);
        await visitDiamonds(opened, 'forest', note);
        await visitDiamonds(opened, 'boosted', note);
        await cancelDiamonds(opened, note);
      }
      if (large) await visitLarge(opened, `${Math.round(files['large.csv'].length / 1e6)} MB`, note);
    } finally {
      await opened.close();
    }
  }

  const rows = [...measured].map(([action, { figures, target }]) => {
    const figure = Math.round(median(figures));
    if (figures.some(Number.isNaN)) return [action, 'unknown', formatCount(target ?? 0), ''];
    const verdict = target === undefined ? ['', ''] : [formatCount(target), figure <= target ? 'yes' : 'no'];
    return [action, formatCount(figure), ...verdict];
  });
  return [
    '## In the editor',
    markdownTable(['action'], ['ms or MB', 'target', 'met'], rows),
    'Each run installs the package in a fresh editor and uses the default settings, with every core. The editor and ' +
      `its window share those cores. Actions are ${PAUSE_MS} ms apart, and each target is the suggested one. ` +
      'Times are taken inside the page, after the frame is painted; a new model first shows ' +
      'on the Overview tab, and the slider is moved on the Tree tab. A second extension samples the extension host ' +
      "every 5 ms for its stalls, processor time and memory. Activation is the editor's own figure, and the run " +
      'fails if opening a CSV activates Coppice.',
  ].join('\n\n');
};
