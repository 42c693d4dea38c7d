import { importWords } from '../../parsers/wording.ts';
import { readText } from '../add/files.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_WITH_MARKS, reload } from '../client/queries.ts';
import { showToast } from '../controls/toast.ts';
import { isSourceRoute, sourceOf } from '../navigation/route.ts';
import { useVisit } from '../navigation/visit.ts';

/** Marks go to the project or source that is open. */
export async function importReview(file: File): Promise<void> {
  const { route } = useVisit.getState();
  const project = route.view === 'impact' ? route.request.project : undefined;
  const source = isSourceRoute(route) ? sourceOf(route) : undefined;
  const result = await trackedCall('importReview', { text: await readText(file), project, source });
  await reload(CALLS_WITH_MARKS);
  showToast({ message: importWords(result) });
}
