import { NoticedError } from '../../notice';
import { either, say } from '../../wording';
import { listOf, quoted } from '../../words';

export type SheetSetting = 'sheet' | 'testSheet';

/** An error with one notice, `choose-sheet`, which has a fix for each sheet, labelled with its name. */
export function chooseSheet(why: string, sheets: readonly string[], key: SheetSetting = 'sheet'): NoticedError {
  const flag = key === 'sheet' ? '--sheet' : '--test-sheet';
  const wording = say`${why}; choose ${listOf(sheets.map(quoted), 'or', 12)}${either({ terminal: ` with ${flag}`, editor: '' })}.`;
  const fixes = sheets.map((sheet) => ({ label: sheet, patch: { [key]: sheet } }));
  return new NoticedError(wording, [{ code: 'choose-sheet', severity: 'warning', column: null, ...wording, fixes }]);
}
