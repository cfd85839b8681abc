import { type Verdict, VERDICT_TITLES } from '../../src/core/evaluate/verdict';
import { Icon } from './components';

export function VerdictLine({ verdict }: { verdict: Verdict }) {
  const isFine = verdict.code === 'fine';
  return (
    <div class={`evaluate-verdict message ${isFine ? 'message-info' : 'message-warning'}`}>
      <Icon name={isFine ? 'pass' : 'warning'} />
      <p>
        <strong>{VERDICT_TITLES[verdict.code]}.</strong> {verdict.message}
      </p>
    </div>
  );
}
