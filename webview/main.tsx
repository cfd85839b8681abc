import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import '../media/styles/base.css';
import { App } from './app';
import { warmUpCharts } from './shared/charts/warm-up';
import { showHintsOnTab } from './focus-hints';

showHintsOnTab();
render(<App />, document.getElementById('root') as HTMLElement);
requestIdleCallback(() => void warmUpCharts());
