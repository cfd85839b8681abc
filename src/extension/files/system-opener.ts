import { win32 } from 'node:path';

interface Opener {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/**
 * The system's own way to open a file, where VS Code's `openExternal` would not find it. That makes a URL of the path,
 * in which it escapes # and ? twice, and Windows does not decode escaped letters outside ASCII.
 */
export function systemOpener(path: string, platform: NodeJS.Platform): Opener | undefined {
  if (platform !== 'win32') {
    return /[#?]/.test(path) ? { command: platform === 'darwin' ? 'open' : 'xdg-open', args: [path] } : undefined;
  }
  if (!/[^ -~]|#/.test(path)) return undefined;
  return {
    command: win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe'),
    // In a variable, no part of a name can be taken for code.
    args: ['-NoProfile', '-NonInteractive', '-Command', 'Invoke-Item -LiteralPath $env:COPPICE_OPEN'],
    env: { COPPICE_OPEN: path },
  };
}
