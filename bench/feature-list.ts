import type { ExperimentInput } from '../src/core/experiment';
import { FORMAT_NAMES } from '../src/core/export/formats';
import type { JobInput, JobName } from '../src/jobs/job-table';
import { flagsOf } from './processes';

export interface Subject {
  csv: string;
  experiment: ExperimentInput;
  /** Two number columns to draw. */
  columns: string[];
  /** Where the model is saved, and where any other output goes. */
  model: string;
  out: string;
}

/** With a `source`, the job runs in a new session on that file. */
type Request = { [Name in JobName]: [name: Name, input: JobInput<Name>, source?: string] }[JobName];

export interface Feature {
  name: string;
  job: (subject: Subject) => Request;
  command?: (subject: Subject) => string[];
}

const CANDIDATES = 4;
const EXPLAINED_ROWS = 10;

const onData = (name: string, { csv, experiment }: Subject) => [name, csv, ...flagsOf(experiment)];
const toFile = ({ out }: Subject) => ['--out', out, '--force'];

export const features: Feature[] = [
  { name: 'read and inspect', job: () => ['inspect', { reading: {} }], command: ({ csv }) => ['inspect', csv] },
  { name: 'audit', job: ({ experiment }) => ['notices', { experiment }] },
  { name: 'train', job: ({ experiment }) => ['train', { experiment }], command: (subject) => onData('train', subject) },
  { name: 'evaluate', job: ({ experiment }) => ['evaluate', { experiment }] },
  {
    name: 'depth sweep',
    job: ({ experiment }) => ['sweep', { experiment, everyMetric: true }],
    command: (subject) => onData('sweep', subject),
  },
  {
    name: `tuning, ${CANDIDATES} candidates`,
    job: ({ experiment }) => ['tune', { experiment, candidates: CANDIDATES }],
    command: (subject) => [...onData('tune', subject), `--candidates=${CANDIDATES}`],
  },
  { name: 'permutation importance', job: ({ experiment }) => ['importance', { experiment }] },
  { name: 'impurity importance', job: ({ experiment }) => ['importance', { experiment, method: 'impurity' }] },
  { name: 'SHAP, one row', job: ({ experiment }) => ['reasons', { experiment }] },
  { name: 'SHAP summary, first rows', job: ({ experiment }) => ['shapSummary', { experiment, output: 0, seconds: 0 }] },
  {
    name: 'partial dependence',
    job: ({ experiment, columns: [column] }) => ['dependence', { experiment, column, output: 0 }],
  },
  {
    name: 'regions',
    job: ({ experiment, columns: [across, up] }) => ['regions', { experiment, across, up, tree: null, holds: [] }],
  },
  {
    name: 'save',
    job: ({ experiment, model }) => ['save', { experiment, path: model }],
    command: (subject) => [...onData('train', subject), '--out', subject.model],
  },
  { name: 'open', job: ({ model }) => ['form', { experiment: null }, model] },
  {
    name: 'predict every row',
    job: ({ model, out }) => ['predictFile', { modelPath: model, dialect: {}, out: { path: out, force: true } }],
    command: (subject) => ['predict', subject.model, subject.csv, ...toFile(subject)],
  },
  {
    name: `SHAP, ${EXPLAINED_ROWS} rows of a file`,
    job: ({ model }) => ['explainFile', { modelPath: model, dialect: {}, rows: EXPLAINED_ROWS }],
    command: (subject) => ['explain', subject.model, subject.csv, `--rows=${EXPLAINED_ROWS}`, ...toFile(subject)],
  },
  ...FORMAT_NAMES.map((format): Feature => ({
    name: `export ${format}`,
    job: ({ experiment }) => ['export', { experiment, format }],
    command: (subject) => ['export', subject.model, `--format=${format}`, ...toFile(subject)],
  })),
];
