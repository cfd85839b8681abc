import { type Verdict, verdictTitle } from '../../src/core/evaluate/verdict';
import { Icon } from './components';

export function VerdictLine({ verdict }: { verdict: Verdict }) {
  const isFine = verdict.code === 'fine';
  return (
    <div class={`evaluate-verdict message ${isFine ? 'message-info' : 'message-warning'}`}>
      <Icon name={isFine ? 'pass' : 'warning'} />
      <p>
        <strong>{verdictTitle(verdict)}.</strong> {verdict.message}
      </p>
    </div>
  );
}
