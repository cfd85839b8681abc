// Opens an editor with the extension installed and the sample file showing. Nothing is kept afterwards.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findEditor, hasDisplay } from './editor/find-editor.js';
import { createProfile, packagedCheckout } from './editor/profile.js';

const editor = await findEditor();
const sample = readFileSync(new URL('../media/sample/penguins.csv', import.meta.url));
const profile = createProfile({ files: { 'penguins.csv': sample } });
const file = join(profile.workspace, 'penguins.csv');

console.log('Building and installing the extension…');
editor.install(profile, packagedCheckout());

const interrupted = new Promise((resolve) =>
  ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((name) => process.on(name, resolve)),
);
const hint =
  'Right-click penguins.csv and choose "Train Decision Tree…". Ctrl+C ends the editor and removes its files.';
if (hasDisplay || !editor.serve) {
  const { page, close } = await editor.open(profile, { file, headless: false });
  console.log(hint);
  await Promise.race([interrupted, new Promise((resolve) => page.once('close', resolve))]);
  await close();
} else {
  const { url, password, stop } = await editor.serve(profile, { file });
  console.log(
    `There is no display, so open this address in a browser:\n\n  ${url}\n  Password: ${password}\n\n${hint}`,
  );
  await interrupted;
  await stop();
}
