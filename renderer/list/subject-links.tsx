/** An entry's subjects lead to their own history from where they stand in its text. */

import type { ReactNode } from 'react';
import { subjectHistory } from '../navigation/places.ts';
import { hrefOf } from '../navigation/route.ts';

/** A name, which may be qualified with dots or be a glob. */
const NAME = /([\w*]+(?:[.-][\w*]+)*)/;

interface SubjectLinkProps {
  source: string;
  subject: string;
  tabIndex: number;
  children?: ReactNode;
}

export function SubjectLink({ source, subject, tabIndex, children = subject }: SubjectLinkProps): ReactNode {
  return (
    <a
      className="subject"
      href={hrefOf(subjectHistory(source, subject))}
      title={`History of ${subject}`}
      tabIndex={tabIndex}
    >
      {children}
    </a>
  );
}

/** Renders the runs of one entry's text. */
export function subjectLinker(
  source: string,
  subjects: readonly string[],
  tabIndex: number,
): (text: string) => ReactNode {
  return (text) => {
    if (!subjects.some((subject) => text.includes(subject))) return text;
    return text.split(NAME).map((part, index) => {
      const subject = subjects.find((each) => isNamedBy(part, each));
      return subject ? (
        <SubjectLink key={index} source={source} subject={subject} tabIndex={tabIndex}>
          {part}
        </SubjectLink>
      ) : (
        part
      );
    });
  };
}

/** Those that the text does not name, such as the resource of a guide's topic. */
export function unnamedSubjects(text: string, subjects: readonly string[]): string[] {
  return subjects.filter((subject) => !text.includes(subject));
}

function isNamedBy(name: string, subject: string): boolean {
  return name === subject || name.endsWith(`.${subject}`) || name.startsWith(`${subject}.`);
}
