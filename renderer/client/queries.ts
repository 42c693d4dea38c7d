/** The cache of what the engine has answered. An answer stays good until `reload` says otherwise. */

import {
  keepPreviousData,
  notifyManager,
  QueryClient,
  useQuery,
  type Query,
  type QueryFunctionContext,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useState } from 'react';
import type { CallName, Input, LibraryState, Output } from '../../engine/api.ts';
import { trackedCall } from './activity.ts';

// By default each answer would wait for a timer before it is rendered.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  defaultOptions: {
    // The engine is on this machine, so it is there whether or not the browser is online.
    queries: { networkMode: 'always', staleTime: Infinity, gcTime: 60_000, retry: false },
  },
});

interface EngineQuery<Name extends CallName> {
  queryKey: [Name, Input<Name>];
  queryFn: (context: QueryFunctionContext) => Promise<Output<Name>>;
}

export function engineQuery<Name extends CallName>(name: Name, input: Input<Name>): EngineQuery<Name> {
  return { queryKey: [name, input], queryFn: ({ signal }) => trackedCall(name, input, signal) };
}

/** While the answer to a new input is on its way, `data` is the last one and `isPlaceholderData` is set. */
export function useEngine<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  enabled: boolean = true,
): UseQueryResult<Output<Name>> {
  return useQuery<Output<Name>>({ ...engineQuery(name, input), enabled, placeholderData: keepPreviousData as never });
}

/** What `value` was when `answer` was last up to date: the question that the data on screen belongs to. */
export function useAnswered<Value>(value: Value, answer: { isPlaceholderData: boolean }): Value {
  const [answered, setAnswered] = useState(value);
  if (answer.isPlaceholderData) return answered;
  if (answered !== value) setAnswered(value);
  return value;
}

export function useLibrary(): LibraryState | undefined {
  return useQuery(engineQuery('library', {})).data;
}

export const CALLS_WITH_MARKS: readonly CallName[] = ['list', 'orphanedMarks', 'markOffers', 'impact'];
export const CALLS_ON_PROJECTS: readonly CallName[] = ['list', 'impact', 'projectFile'];
export const CALLS_ON_SOURCES: readonly CallName[] = [
  'source',
  'subjects',
  'list',
  'sourceLines',
  'orphanedMarks',
  'markOffers',
  'impact',
];

/** Asks again for what is on screen, and forgets the other answers to these calls. */
export async function reload(names: readonly CallName[]): Promise<void> {
  const predicate = ({ queryKey }: Query): boolean => names.includes(queryKey[0] as CallName);
  queryClient.removeQueries({ predicate, type: 'inactive' });
  await queryClient.invalidateQueries({ predicate });
  // The engine cuts pages from the list as it last built it, so they must follow.
  if (names.includes('list')) await reload(['rows']);
}
