import { seriesColors } from '../colors';

/** The held-out loss against the rounds that have been boosted so far. */
export function LossCurve({ losses }: { losses: number[] }) {
  const [low, high] = [Math.min(...losses), Math.max(...losses)];
  const points = losses.map(
    (loss, round) => `${round / (losses.length - 1 || 1)},${(high - loss) / (high - low || 1)}`,
  );
  return (
    <figure class="loss-curve">
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="Held-out loss against rounds">
        <polyline points={points.join(' ')} stroke={seriesColors.cv} />
      </svg>
      <figcaption class="muted">Held-out loss against rounds</figcaption>
    </figure>
  );
}
