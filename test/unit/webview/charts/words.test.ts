import assert from 'node:assert/strict';
import { evaluateClasses } from '../../../../src/core/evaluate/evaluation';
import { explainRecommendation } from '../../../../webview/tabs/depth/words';
import { describeConfusion, describeMissingCurves, describeRows } from '../../../../webview/tabs/evaluate/words';
import { scoredOf } from '../../../support/scored';

function evaluated(classes, y, predicted, positive) {
  const predictions = predicted.map((chosen) => classes.map((_, index) => +(index === chosen)));
  return evaluateClasses(scoredOf({ classes, y, predictions, positive }));
}

describe('the sentences beside the charts', () => {
  it('read a matrix of two classes from the side of the positive one', () => {
    const evaluation = evaluated(['ill', 'well'], [0, 0, 0, 1, 1, 1, 1, 1], [0, 1, 1, 0, 0, 0, 0, 1], 0);
    assert.match(describeConfusion(evaluation), /finds 1 of 3 rows of "ill", and wrongly picks 4 of the other 5\./);
  });

  it('name the most common mistake, and a class without rows', () => {
    const evaluation = evaluated(['a', 'b', 'c'], [0, 0, 1], [2, 2, 0]);
    assert.match(describeConfusion(evaluation), /the most common mistake is "a" taken for "c" \(2 rows\)/);
    assert.match(describeMissingCurves(evaluation), /no curve for "c"/);
  });

  it('warn where only training rows can be scored', () => {
    const sentence = describeRows({ rowSet: 'train', rowSets: ['train'], metrics: { rows: 1200 } });
    assert.match(sentence, /1,200 rows .* too optimistic\. Hold out test rows/);
  });

  it('say what a recommended depth rests on', () => {
    const folds = { done: 3, total: 10 };
    assert.match(explainRecommendation({ loss: 'brier', basis: 'cv', folds }), /Brier score .* 3 of 10 folds/);
    assert.match(explainRecommendation({ loss: 'mse', basis: 'outOfBag', folds }), /the MSE on out-of-bag rows/);
    assert.match(explainRecommendation({ loss: 'mae', basis: 'outOfBag', folds }), /the MAE on out-of-bag rows/);
  });
});
