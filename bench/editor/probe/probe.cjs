/* eslint-disable @typescript-eslint/no-require-imports -- An extension's entry is CommonJS. */
// Shares Coppice's extension host, so its timer is late by as long as that thread stalls. See ../host-log.ts.
const { createWriteStream } = require('node:fs');
const { join } = require('node:path');
const { workspace } = require('vscode');

const SAMPLE_MS = 5;
const SAMPLES_PER_WRITE = 20;

exports.activate = () => {
  const log = createWriteStream(join(workspace.workspaceFolders[0].uri.fsPath, '../host.log'));
  const lines = [];
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    lines.push(`${Date.now()} ${(user + system) / 1000} ${process.memoryUsage.rss()}\n`);
    if (lines.length === SAMPLES_PER_WRITE) log.write(lines.splice(0).join(''));
  }, SAMPLE_MS);
};
