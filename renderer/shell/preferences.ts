import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Preferences {
  sidebar: boolean;
  /** Off for people whose speech input or screen reader would set such shortcuts off by accident. */
  singleKeys: boolean;
  [guideProject: `guideProject:${string}`]: string | undefined;
  [declinedMarks: `declinedMarks:${string}`]: boolean | undefined;
}

export const usePreferences = create(
  persist((): Preferences => ({ sidebar: true, singleKeys: true }), { name: 'relnotes-preferences' }),
);
