import { rampColor } from '../colors';

const background = `linear-gradient(to right, ${[0, 0.5, 1].map(rampColor).join(', ')})`;

/** The colours of predicted numbers, for a legend. */
export const Ramp = () => <span class="ramp" style={{ background }} />;
