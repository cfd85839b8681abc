import { posix } from 'node:path';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import { closeEditors } from './workspace';

const { window } = vscode;

/** What passes between a real page and its host. */
function listenTo(view) {
  const [asked, told] = [[], []];
  const { webview } = view;
  const post = webview.postMessage.bind(webview);
  webview.onDidReceiveMessage((message) => asked.push(message));
  webview.postMessage = (message) => told.push(message) && post(message);
  const replies = (job) =>
    asked.filter((message) => message.job === job).map(({ id }) => told.findLast((reply) => reply.id === id));
  return {
    view,
    told,
    /** The last word so far on each request for the job. */
    replies,
    growing: () => eventually(() => replies('train').at(-1).progress.label === 'Growing trees'),
    /** Waits until the newest request for the job has a reply of this type. */
    async ends(type, job = 'train') {
      const explain = () => `No ${type} for ${job}: ${JSON.stringify(replies(job)).slice(0, 500)}`;
      await eventually(() => replies(job).at(-1).type === type, explain);
      return replies(job).at(-1);
    },
  };
}

/**
 * For each test of a suite, gathers the extension's pages, live threads and notifications. Save dialogs take the name
 * that they suggest. The suite shares its `vscode` object with the extension, which is how it can listen in.
 */
export function observe() {
  const seen = { pages: [], threads: new Set(), errors: [], news: [] };
  const onWorker = (worker) => seen.threads.add(worker.once('exit', () => seen.threads.delete(worker)));

  beforeEach(() => {
    Object.assign(seen, { pages: [], threads: new Set(), errors: [], news: [] });
    process.on('worker', onWorker);
    const { createWebviewPanel } = window;
    mock.method(window, 'createWebviewPanel', (...options) => {
      seen.pages.push(listenTo(createWebviewPanel(...options)));
      return seen.pages.at(-1).view;
    });
    mock.method(window, 'showErrorMessage', async (message, action) => seen.errors.push(message) && action);
    mock.method(window, 'showInformationMessage', async (message) => void seen.news.push(message));
    mock.method(window, 'showSaveDialog', async ({ defaultUri }) => defaultUri);
  });

  afterEach(async () => {
    process.off('worker', onWorker);
    mock.reset();
    await closeEditors();
  });
  return seen;
}

/** Opens a panel by way of an experiment's file beside the data, which `write` creates. Gives its page. */
export async function openPanel(seen, data, experiment, write) {
  const text = JSON.stringify({ data: posix.basename(data.path), ...experiment });
  await vscode.commands.executeCommand('coppice.runExperiment', write(`${data.path}.coppice.json`, text));
  return seen.pages.at(-1);
}

/** Answers the next quick pick with the item of this label. */
export const pick = (label) =>
  mock.method(window, 'showQuickPick', async (items) => (await items).find((item) => item.label === label), {
    times: 1,
  });
