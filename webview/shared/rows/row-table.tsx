import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatCount } from '../../../src/core/numbers';
import { isWrong } from '../../../src/core/selection/outcome';
import { plural } from '../../../src/core/words';
import type { RowPage } from '../../../src/jobs/data/rows';
import { Icon } from '../components';
import { placeInWords, placeWord } from '../file-rows';
import { actualInWords, predictedInWords, ROLE_NAMES } from './words';

interface RowTableProps {
  page: RowPage;
  classes: string[];
  /** Counted from the page's first row. */
  current: number;
  onPick: (index: number) => void;
}

export function RowTable({ page: { columns, moreColumns, rows }, classes, current, onPick }: RowTableProps) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [current, rows]);
  return (
    <div ref={box} class="row-table" role="group" aria-label="Selected rows" tabIndex={0}>
      <table class="table">
        <thead>
          <tr>
            {[placeWord(rows.at(0)?.place.inTestFile), 'Set', 'Actual', 'Predicted', ...columns].map((name) => (
              <th scope="col" title={name}>
                {name}
              </th>
            ))}
            {moreColumns > 0 && <th scope="col">and {plural(moreColumns, 'more column')}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ place, role, outcome, cells }, index) => (
            <tr aria-current={index === current} onClick={() => onPick(index)}>
              <th scope="row" title={placeInWords(place)}>
                {formatCount(place.line)}
              </th>
              <td class="muted">{place.inTestFile ? 'test file' : ROLE_NAMES[role]}</td>
              <td>{outcome && actualInWords(outcome, classes)}</td>
              <td class={isWrong(outcome) ? 'row-wrong' : undefined}>
                {isWrong(outcome) && <Icon name="close" />}
                {outcome && predictedInWords(outcome, classes)}
              </td>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
