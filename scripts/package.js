// Usage: npm run package -- [where to write the .vsix]
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';

await createVSIX({
  cwd: join(import.meta.dirname, '..'),
  packagePath: process.argv[2],
  // Everything is bundled into dist/.
  dependencies: false,
  allowMissingRepository: true,
  // The Extensions view cannot follow the README's relative links, or show its picture.
  readmePath: 'media/extension-page.md',
});
