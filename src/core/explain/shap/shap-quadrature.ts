/** Points between 0 and 1, with weights. The weighted sum of a polynomial's values at the points is its integral. */
interface Quadrature {
  points: Float64Array;
  weights: Float64Array;
}

/** Each Newton step about doubles the correct digits of the first guess, so six reach full precision. */
const NEWTON_STEPS = 6;

const known = new Map<number, Quadrature>();

function legendre(degree: number, x: number): { value: number; slope: number } {
  let [lower, value] = [1, x];
  for (let k = 2; k <= degree; k++) [lower, value] = [value, ((2 * k - 1) * x * value - (k - 1) * lower) / k];
  return { value, slope: (degree * (x * value - lower)) / (x * x - 1) };
}

/** The Gauss-Legendre rule, exact for polynomials of a degree below twice `count`. */
export function gaussLegendre(count: number): Quadrature {
  let rule = known.get(count);
  if (rule) return rule;
  rule = { points: new Float64Array(count), weights: new Float64Array(count) };
  for (let index = 0; index < count; index++) {
    let root = Math.cos((Math.PI * (index + 0.75)) / (count + 0.5));
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const { value, slope } = legendre(count, root);
      root -= value / slope;
    }
    rule.points[index] = (1 - root) / 2;
    rule.weights[index] = 1 / ((1 - root * root) * legendre(count, root).slope ** 2);
  }
  known.set(count, rule);
  return rule;
}
