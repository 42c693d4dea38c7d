/** What the user has set in the app. It is kept in the data folder, since a page's own storage goes with its port. */

export interface PreferenceApi {
  /** Only those that were set. */
  preferences(input: Record<string, never>): Promise<Record<string, PreferenceValue>>;
  /** `null` unsets it. */
  setPreference(input: { name: string; value: PreferenceValue | null }): Promise<null>;
}

export type PreferenceValue = string | boolean;
