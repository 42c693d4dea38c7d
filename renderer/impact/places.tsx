import { useState, type ReactNode } from 'react';
import type { Place } from '../../engine/api.ts';
import { placeWords, shortened } from '../../parsers/impact-wording.ts';
import { useEngine } from '../client/queries.ts';
import { EditorIcon } from '../lines/editor.tsx';
import { showProjectFile } from '../lines/project-file.tsx';

interface PlacesProps {
  places: readonly Place[];
  project: string;
  tabIndex: number;
}

const PLACES_AT_FIRST = 4;
const LONGEST_LINE = 200;

export function Places({ places, project, tabIndex }: PlacesProps): ReactNode {
  const [showAll, setShowAll] = useState(false);
  const shown = showAll || places.length <= PLACES_AT_FIRST + 1 ? places : places.slice(0, PLACES_AT_FIRST);
  return (
    <>
      {shown.map((place) => (
        <PlaceLine key={placeWords(place)} place={place} project={project} tabIndex={tabIndex} />
      ))}
      {shown.length < places.length && (
        <button type="button" className="place-file" tabIndex={tabIndex} onClick={() => setShowAll(true)}>
          Show all {places.length} places
        </button>
      )}
    </>
  );
}

/** A result holds only names. The real line, which may hold a secret, comes from a call that no export makes. */
function PlaceLine({ place, project, tabIndex }: Omit<PlacesProps, 'places'> & { place: Place }): ReactNode {
  const { data: file } = useEngine('projectFile', { project, file: place.file });
  const text = file?.lines[place.line - file.line]?.trim() ?? place.code;
  return (
    <div className="place">
      <button type="button" title="Show the file" tabIndex={tabIndex} onClick={() => showProjectFile(project, place)}>
        <span className="place-file">{placeWords(place)}</span>{' '}
        <code className="ellipsis">{shortened(text, LONGEST_LINE)}</code>
      </button>
      {file && <EditorIcon path={file.path} line={place.line} tabIndex={tabIndex} />}
    </div>
  );
}
