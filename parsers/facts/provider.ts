/** Providers name themselves in their links, their entries' prefixes and their examples. */
const MENTION =
  /(?<![\w-])terraform-provider-([a-z0-9]+)|(?:\b(?:resource|data[- ]?source)\/|(?:Resource|Data Source)\W{1,8}|\b(?:resource|data) ")([a-z][a-z0-9]*)\\?_/g;

/** A collection that drives Terraform mentions providers too, but its subjects are modules. */
const ANSIBLE = /ansible-co(?:re|llections)|Release Summary|Minor Changes|minor_changes/;

/** More mentions than this change nothing. */
const ENOUGH_VOTES = 30;

/** The prefix of the Terraform types that a document is about (`aws_` for `aws_s3_bucket`), if it is about any. */
export function terraformProviderOf(opening: string): string | undefined {
  if (ANSIBLE.test(opening)) return undefined;
  const votes = new Map<string, number>();
  for (const [, repository, prefix] of opening.matchAll(MENTION)) {
    const name = repository ?? prefix ?? '';
    const count = (votes.get(name) ?? 0) + 1;
    votes.set(name, count);
    if (count === ENOUGH_VOTES) break;
  }
  const provider = [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
  return provider && `${provider}_`;
}
