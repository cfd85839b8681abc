export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;

/** The impurity of some targets times their weight, straight from the definitions. */
function risk(criterion, targets, weightOf) {
  if (criterion === 'squared-error') return sum(targets.map((y) => (y - mean(targets)) ** 2));
  const total = sum(targets.map(weightOf));
  const shares = [...new Set(targets)].map((y) => sum(targets.filter((other) => other === y).map(weightOf)) / total);
  if (criterion === 'gini') return total * (1 - sum(shares.map((share) => share ** 2)));
  if (criterion === 'entropy') return -total * sum(shares.map((share) => share * Math.log2(share)));
  return total * (1 - Math.max(...shares));
}

/** Every threshold of a number cell of the rows, whose last cell is the target, with missing cells on the better side. */
export function naiveCurve(rows, cell, criterion, weightOf = () => 1) {
  const values = [...new Set(rows.map((row) => row[cell]))].filter((value) => value !== null).sort((a, b) => a - b);
  return values.slice(1).map((above, index) => {
    const threshold = (values[index] + above) / 2;
    const after = (missingLeft) =>
      naiveImpurity(rows, (row) => (row[cell] === null ? missingLeft : row[cell] <= threshold), criterion, weightOf);
    return { threshold, impurity: Math.min(after(true), after(false)) };
  });
}

export function naiveImpurity(rows, goesLeft, criterion, weightOf = () => 1) {
  const sides = [true, false].map((left) => rows.filter((row) => goesLeft(row) === left).map((row) => row.at(-1)));
  return sum(sides.map((side) => risk(criterion, side, weightOf))) / sum(rows.map((row) => weightOf(row.at(-1))));
}

/** Whether a row meets a clause of a rule, read as a person would. `names` are its cells' columns. */
export function meets(row, names, clause) {
  const [, name, values, orMissing] = /^(\w+) is (.*?)(, or is missing)?$/.exec(clause);
  const cell = row[names.indexOf(name)];
  if (cell === null) return values === 'missing' || Boolean(orMissing);
  if (values.endsWith('missing')) return values === 'not missing';
  if (typeof cell === 'string') return values.split(/\W+/).includes(cell) !== /^(not|none of) /.test(values);
  return values.split(' and ').every((bound) => {
    const [, relation, text] = /^(.*) (\S+)$/.exec(bound);
    const limit = Number(text);
    return { above: cell > limit, 'at least': cell >= limit, below: cell < limit, 'at most': cell <= limit }[relation];
  });
}
