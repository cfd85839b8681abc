export function countClasses(y: Float64Array, classCount: number, weights?: Float64Array): number[] {
  const counts = new Array<number>(classCount).fill(0);
  for (let row = 0; row < y.length; row++) counts[y[row]] += weights ? weights[row] : 1;
  return counts;
}
