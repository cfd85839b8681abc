import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import '../media/styles/base.css';
import type { ComparisonMessage } from '../src/extension/models/comparison';
import { Comparison } from './compare/page';
import { showHintsOnTab } from './focus-hints';
import { setState } from './shared/host';

showHintsOnTab();

// The host answers the `ready` that host.ts sends.
window.addEventListener('message', ({ data }: MessageEvent<ComparisonMessage>) => {
  const { contenders, beside } = data;
  setState('comparison', { contenders, beside });
  render(<Comparison contenders={contenders} />, document.getElementById('root') as HTMLElement);
});
