import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { isClosedPipe, refusal } from '../../runtime/files/write-whole';

export type StandardStream = NodeJS.WriteStream & { fd: number };

/** The exit status for input that cannot be used, and for output that cannot be written. */
export const REFUSED = 2;

let isUnread = false;

/** Whether a reader such as head has closed standard output. */
export const isOutputUnread = (): boolean => isUnread;

/** Everything that the command prints goes through here. Throws if standard output does not take all of it. */
export function writeTo(stream: StandardStream, content: string | Uint8Array): void {
  // Pipes and terminals are sockets, which report failures later. Node's stream for a file ignores a partial write, so
  // a file is written directly.
  const { fd } = stream;
  if (stream instanceof Socket) return void stream.write(content);
  try {
    writeFileSync(fd, content);
  } catch (error) {
    if (fd === process.stdout.fd) throw refusal(undefined, error);
    // A failure of standard error cannot be reported anywhere.
    process.exitCode = REFUSED;
  }
}

/** Listens for the failures of pipes and terminals. */
export function watchStreams(onFailure: (error: Error) => void): void {
  process.stdout.on('error', (error: Error) => {
    if (!isUnread && !isClosedPipe(error)) onFailure(refusal(undefined, error));
    isUnread = true;
  });
  process.stderr.on('error', (error: Error) => {
    if (!isClosedPipe(error)) process.exitCode = REFUSED;
  });
}
