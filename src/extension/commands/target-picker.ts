import * as vscode from 'vscode';
import { Cancelled } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import { formatPercent } from '../../core/numbers';
import type { Progress } from '../../core/parallel';
import { plural } from '../../core/words';
import type { JobResult } from '../../jobs/job-table';
import { plainText } from '../plain-text';

type Inspection = JobResult<'inspect'>;
type Column = Inspection['columns'][number];

interface TargetItem extends vscode.QuickPickItem {
  column?: string;
  /** The task that the item's button switches to. */
  otherTask?: Choice['task'];
}

type Choice = Pick<Experiment, 'target' | 'task'>;

/** A numeric column with more distinct values than this is unlikely to hold class codes. */
const MOST_CODES = 30;

const SWITCHES = {
  classification: { iconPath: new vscode.ThemeIcon('symbol-enum'), tooltip: 'Predict as classes instead' },
  regression: { iconPath: new vscode.ThemeIcon('symbol-numeric'), tooltip: 'Predict as a number instead' },
};

const TYPE_ICONS = { number: 'symbol-numeric', category: 'symbol-enum', date: 'calendar', text: 'symbol-string' };

function columnItem({ name, type, task, distinct, missing, unknownLabels: unknownClasses = 0 }: Column): TargetItem {
  const canSwitch = type === 'number' && task !== null && distinct !== null && distinct <= MOST_CODES;
  const otherTask = task === 'regression' ? 'classification' : 'regression';
  const facts = [
    type,
    distinct !== null &&
      (task === 'classification' ? plural(distinct - unknownClasses, 'class', 'classes') : plural(distinct, 'value')),
    task === 'regression' && 'regression',
    missing > 0 && plural(missing, 'missing', 'missing'),
  ];
  return {
    column: name,
    label: plainText(name),
    description: facts.filter(Boolean).join(' · '),
    iconPath: new vscode.ThemeIcon(TYPE_ICONS[type]),
    ...(canSwitch && { otherTask, buttons: [SWITCHES[otherTask]] }),
  };
}

function targetItems({ columns, suggestedTarget }: Inspection): TargetItem[] {
  const others = columns.filter(({ name }) => name !== suggestedTarget);
  const group = (label: string, members: Column[]) =>
    members.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...members.map(columnItem)] : [];
  return [
    ...group(
      'suggested',
      columns.filter(({ name }) => name === suggestedTarget),
    ),
    ...group(
      'other columns',
      others.filter(({ task }) => task !== null),
    ),
    ...group(
      'unlikely targets',
      others.filter(({ task }) => task === null),
    ),
  ];
}

/** Asks for the target. It shows at once, busy while the file is read, and Escape cancels the reading. */
export class TargetPicker implements vscode.Disposable {
  private readonly picker = vscode.window.createQuickPick<TargetItem>();
  private readonly dismissal = new AbortController();
  readonly dismissed = this.dismissal.signal;

  constructor(title: string) {
    const { picker } = this;
    picker.title = plainText(title);
    picker.placeholder = 'Reading the file…';
    picker.busy = true;
    // The file and the panel open behind the list, and must not close it.
    picker.ignoreFocusOut = true;
    picker.onDidHide(() => this.dismissal.abort());
    picker.show();
  }

  showProgress({ label, share }: Progress): void {
    this.picker.placeholder = `${label}… ${formatPercent(share, 0)}`;
  }

  /** Rejects with Cancelled when the list is dismissed. */
  choose(inspection: Inspection): Promise<Choice> {
    const { picker } = this;
    picker.items = targetItems(inspection);
    picker.placeholder = `Which column should be predicted? (${plural(inspection.rows, 'row')})`;
    picker.busy = false;
    return new Promise((resolve, reject) => {
      if (this.dismissed.aborted) reject(new Cancelled());
      this.dismissed.addEventListener('abort', () => reject(new Cancelled()));
      picker.onDidAccept(() => {
        const column = picker.selectedItems.at(0)?.column;
        if (column !== undefined) resolve({ target: column });
      });
      picker.onDidTriggerItemButton(({ item: { column, otherTask } }) => {
        if (column !== undefined) resolve({ target: column, task: otherTask });
      });
    });
  }

  dispose(): void {
    this.dismissal.abort();
    this.picker.dispose();
  }
}
