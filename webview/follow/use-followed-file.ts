import { useLayoutEffect } from 'preact/hooks';
import type { Notice } from '../../src/core/notice';
import { type OpenDocument, useSavedState } from '../shared/host';
import { useJob } from '../shared/use-job';
import { readingOf } from '../shared/view';
import { lackingNotices, newsNotices } from './column-notices';
import { type ColumnNews, columnOf, followColumns, type KnownColumns } from './follow-columns';

export interface FollowedFile {
  notices: Notice[];
  /** The columns to choose a new target from, or null while the target exists. */
  targets: string[] | null;
}

/** Keeps the settings in step with the file's columns. Call it before the training hook, so that it answers first. */
export function useFollowedFile({
  experiment,
  version,
  change,
}: Pick<OpenDocument, 'experiment' | 'version' | 'change'>): FollowedFile {
  const job = useJob('fileColumns', { reading: readingOf(experiment) }, { keepPrevious: false });
  const columns = job.result;
  const [known, setKnown] = useSavedState<KnownColumns | null>('file.columns', null);
  const [latest, setLatest] = useSavedState<{ version: string; news: ColumnNews } | null>('file.news', null);

  useLayoutEffect(() => {
    const followed = columns && followColumns(experiment, known ?? { columns, barred: [] }, columns);
    if (!followed) return;
    setKnown(followed.known);
    if (JSON.stringify(followed.experiment) === JSON.stringify(experiment)) return;
    setLatest({ version, news: followed.news });
    change(followed.experiment);
  }, [columns, experiment.target]);

  if (!columns) return { notices: [], targets: null };
  if (!columnOf(columns, experiment.target)) return { notices: [], targets: columns.map(({ name }) => name) };
  const news = known && latest?.version === version ? newsNotices(latest.news, known.barred, experiment) : [];
  return { notices: [...lackingNotices(experiment, columns), ...news], targets: null };
}
