import { win32 } from 'node:path';

interface Opener {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/**
 * The system command that opens a file, or undefined if VS Code's `openExternal` will do. `openExternal` turns the path
 * into a URL and escapes # and ? twice, and Windows does not decode escaped letters outside ASCII.
 */
export function systemOpener(path: string, platform: NodeJS.Platform): Opener | undefined {
  if (platform !== 'win32') {
    return /[#?]/.test(path) ? { command: platform === 'darwin' ? 'open' : 'xdg-open', args: [path] } : undefined;
  }
  if (!/[^ -~]|#/.test(path)) return undefined;
  return {
    command: win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe'),
    // The path goes in an environment variable, so that PowerShell cannot run any part of it as code.
    args: ['-NoProfile', '-NonInteractive', '-Command', 'Invoke-Item -LiteralPath $env:COPPICE_OPEN'],
    env: { COPPICE_OPEN: path },
  };
}
