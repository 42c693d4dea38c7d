/** Providers name themselves in their links, their entries' prefixes and their examples. */
const MENTION =
  /(?<![\w-])terraform-provider-([a-z0-9]+)|(?:\b(?:resource|data[- ]?source)\/|(?:Resource|Data Source)\W{1,8}|\b(?:resource|data) ")([a-z][a-z0-9]*)\\?_/g;

/** A collection that drives Terraform mentions providers too, but its subjects are modules. */
const ANSIBLE = /ansible-co(?:re|llections)|Release Summary|Minor Changes|minor_changes/;

/** The opening of a document is enough to tell, and keeps the cost the same for any size. */
const SAMPLE_CHARACTERS = 20_000;

/** The prefix of the Terraform types that a document is about (`aws` for `aws_s3_bucket`), if it is about any. */
export function terraformProviderOf(document: string): string | undefined {
  const sample = document.slice(0, SAMPLE_CHARACTERS);
  if (ANSIBLE.test(sample)) return undefined;
  const votes = new Map<string, number>();
  for (const [, repository, prefix] of sample.matchAll(MENTION)) {
    const name = repository ?? prefix ?? '';
    votes.set(name, (votes.get(name) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}
