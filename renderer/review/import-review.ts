import { importWords } from '../../parsers/wording.ts';
import { readText } from '../add/files.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_WITH_MARKS, reload } from '../client/queries.ts';
import { showToast } from '../controls/toast.ts';
import { useVisit } from '../navigation/visit.ts';

/** Marks on findings go to the project that is open. */
export async function importReview(file: File): Promise<void> {
  const { route } = useVisit.getState();
  const project = route.view === 'impact' ? route.request.project : undefined;
  const result = await trackedCall('importReview', { text: await readText(file), project });
  await reload(CALLS_WITH_MARKS);
  showToast({ message: importWords(result) });
}
