import '../../media/styles/best.css';
import { kindTitle, MODEL_KINDS, type ModelKind } from '../../src/core/kinds';
import { type KindComparison, scoreCell, sizeCell, timeCell } from '../../src/core/report/kind-comparison';
import { Button } from '../shared/components';

interface KindTableProps {
  comparison: KindComparison | null;
  /** The kind that the panel shows. */
  shown?: ModelKind;
  open: (kind: ModelKind) => void;
}

export function KindTable({ comparison, shown, open }: KindTableProps) {
  return (
    <table class="table kind-table" aria-label="Models compared">
      <thead>
        <tr>
          {['Model', 'Score ± std. error', 'Size', 'Time'].map((title) => (
            <th scope="col">{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {MODEL_KINDS.map((kind) => {
          const row = comparison?.kinds.find((finished) => finished.kind === kind);
          if (!row) return <PlainRow name={kindTitle(kind)} score="…" />;
          return (
            // The button's click reaches the row, so the keyboard opens it too.
            <tr aria-current={kind === shown} onClick={() => open(kind)}>
              <th scope="row">
                <Button kind="link">{kindTitle(kind)}</Button>
                {kind === comparison?.best && ' (best)'}
              </th>
              <td>{scoreCell(row)}</td>
              <td>{sizeCell(row)}</td>
              <td>{timeCell(row)}</td>
            </tr>
          );
        })}
        <PlainRow name="Baseline" score="0" />
      </tbody>
    </table>
  );
}

const PlainRow = ({ name, score }: { name: string; score: string }) => (
  <tr class="muted">
    <th scope="row">{name}</th>
    <td>{score}</td>
    <td colSpan={2} />
  </tr>
);
