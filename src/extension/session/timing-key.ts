import { KINDS, type ModelKind } from '../../core/kinds';

const NEED_NO_FIT = ['maxDepth', 'threshold', 'thresholdChoice'];

function withoutSliders(this: { model?: ModelKind }, key: string, value: unknown): unknown {
  const isRounds = key === 'trees' && this.model !== undefined && KINDS[this.model].hasRounds;
  return isRounds || NEED_NO_FIT.includes(key) ? undefined : value;
}

/**
 * Jobs with the same key share their work through the session's cache, so only the slowest shows what it costs. Every
 * `inspect` has one key, since the panel's own requests reuse the table that was read for the target picker.
 */
export const timingKey = (job: 'inspect' | 'train', input: unknown): string =>
  job === 'inspect' ? '' : JSON.stringify(input, withoutSliders);
