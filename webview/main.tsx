import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import '../media/styles/base.css';
import { App } from './app';

render(<App />, document.getElementById('root') as HTMLElement);
