import { Cancelled } from '../../core/errors';
import { explainFailure } from '../failures';
import type { FileSession } from '../session/file-session';
import type { JobReply, PanelMessage } from '../protocol';

/** Runs a page's requests in the session, and ends each with exactly one reply. */
export class JobRelay {
  private readonly running = new Map<number, AbortController>();

  constructor(
    private readonly session: Pick<FileSession, 'run'>,
    private readonly send: (reply: JobReply) => void,
    private readonly explain: (error: unknown) => string | Promise<string> = explainFailure,
  ) {}

  /** Handles the messages about jobs, and ignores the others. */
  receive(message: PanelMessage): void {
    if (message.type === 'run') void this.run(message);
    else if (message.type === 'cancel') this.running.get(message.id)?.abort();
    else if (message.type === 'ready') this.dropAll();
  }

  private async run({ id, job, input }: Extract<PanelMessage, { type: 'run' }>): Promise<void> {
    const controller = new AbortController();
    this.running.set(id, controller);
    const isOpen = () => this.running.get(id) === controller;
    const reply = (message: JobReply) => isOpen() && this.send(message);
    try {
      const result = await this.session.run(job, input, {
        signal: controller.signal,
        onProgress: (progress) => reply({ type: 'progress', id, progress }),
        onPartial: (result) => reply({ type: 'partial', id, result }),
      });
      reply({ type: 'result', id, result });
    } catch (error) {
      reply(
        error instanceof Cancelled
          ? { type: 'cancelled', id }
          : { type: 'error', id, message: await this.explain(error) },
      );
    }
    if (isOpen()) this.running.delete(id);
  }

  /** A reloaded page restarts its request ids, so it must not get replies to the previous page's requests. */
  private dropAll(): void {
    for (const controller of this.running.values()) controller.abort();
    this.running.clear();
  }
}
