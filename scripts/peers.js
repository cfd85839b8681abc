import { ensureCondaEnv, programIn } from './conda.js';

const program = (name, packages, file) => () => programIn(ensureCondaEnv(name, packages), file);

// Each export returns the path of a peer's interpreter, and installs its environment on first use.
export const scikitLearnPython = program('sklearn', ['scikit-learn', 'pandas', 'openpyxl', 'pyarrow'], 'python');
/** scikit-learn-intelex patches one release of scikit-learn only, hence a second environment. */
export const oneDalPython = program('onedal', ['scikit-learn-intelex=2025.11', 'scikit-learn=1.7', 'pandas'], 'python');
export const rscript = program('r', ['r-ranger', 'r-jsonlite', 'r-yardstick', 'r-data.table'], 'Rscript');
/** shap needs numba, which restricts the release of numpy, hence an environment of its own. */
export const shapPython = program('shap', ['shap', 'scikit-learn'], 'python');
export const tidymodelsRscript = program(
  'tidymodels',
  ['r-tidymodels', 'r-ranger', 'r-rpart', 'r-readr', 'r-readxl', 'r-arrow', 'r-xgboost=*=cpu*'],
  'Rscript',
);
export const sparkPython = program('spark', ['pyspark', 'openjdk=17', 'openpyxl'], 'python');
export const formatsPython = program('formats', ['pandas', 'pyarrow', 'openpyxl'], 'python');
/** CatBoost is not built for every release of Python. */
export const boostingPython = program(
  'boosting',
  ['python=3.11', 'lightgbm', 'py-xgboost', 'catboost', 'scikit-learn', 'pandas'],
  'python',
);
