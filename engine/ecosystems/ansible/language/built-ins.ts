/** The types that core's filters, variables, facts and modules give. */

import { UNKNOWN, type Value } from './value.ts';

function typesOf(names: Partial<Record<Value['type'], string>>): ReadonlyMap<string, Value['type']> {
  return new Map(
    Object.entries(names).flatMap(([type, list]) => list.split(/\s+/).map((name) => [name, type as Value['type']])),
  );
}

export const FILTERS = typesOf({
  boolean: 'bool',
  number: 'abs count float human_to_bytes int length log pow root round wordcount',
  list: `batch combinations dict2items dictsort difference fileglob flatten groupby intersect list map permutations product
    regex_findall reject rejectattr select selectattr shuffle sort split splitext subelements symmetric_difference union
    unique zip zip_longest`,
  dict: 'combine items2dict rekey_on_member',
  string: `b64decode b64encode basename capitalize checksum comment dirname expanduser format hash indent join lower md5
    password_hash path_join quote realpath regex_escape regex_replace replace sha1 string title to_json to_nice_json
    to_nice_yaml to_uuid to_yaml tojson trim type_debug upper urlencode`,
  other: 'regex_search reverse sum',
});

export const METHODS = typesOf({
  boolean: 'endswith isalnum isalpha isdigit islower isnumeric isupper startswith',
  number: 'count find index rfind',
  list: 'items keys rsplit split splitlines values',
  string: 'format join lower lstrip replace rstrip strip upper',
});

export const LOOKUPS = typesOf({ string: 'env file password pipe template', other: 'fileglob first_found' });

export const MAGIC_VARIABLES = typesOf({
  boolean: 'ansible_check_mode ansible_diff_mode',
  number: 'ansible_verbosity',
  list: `ansible_play_batch ansible_play_hosts ansible_play_hosts_all ansible_run_tags ansible_skip_tags group_names
    play_hosts role_names`,
  string:
    'ansible_limit inventory_dir inventory_file inventory_hostname inventory_hostname_short playbook_dir role_name role_path',
  omit: 'omit',
});

/** As `ansible_facts` names them. `local` is not here, as `ansible_local` stays. */
const FACTS = typesOf({
  boolean: 'distribution_file_parsed fips is_chroot selinux_python_present',
  number: `effective_group_id effective_user_id memfree_mb memtotal_mb processor_cores processor_count processor_nproc
    processor_threads_per_core processor_vcpus real_group_id real_user_id swapfree_mb swaptotal_mb uptime_seconds user_gid
    user_uid`,
  list: `all_ipv4_addresses all_ipv6_addresses fibre_channel_wwn interfaces ip_addresses mounts processor
    virtualization_tech_guest virtualization_tech_host`,
  dict: `apparmor cmdline date_time default_ipv4 default_ipv6 device_links devices dns env loadavg locally_reachable_ips lsb
    memory_mb proc_cmdline python selinux systemd`,
  string: `architecture bios_date bios_vendor bios_version board_asset_tag board_name board_serial board_vendor board_version
    chassis_asset_tag chassis_serial chassis_vendor chassis_version distribution distribution_file_path
    distribution_file_variety distribution_major_version distribution_minor_version distribution_release distribution_version
    domain form_factor fqdn hostname hostnqn iscsi_iqn kernel kernel_version machine machine_id nodename os_family
    os_installation_type os_name os_product_type pkg_mgr product_name product_serial product_uuid product_version
    python_version service_mgr system system_capabilities_enforced system_vendor user_dir user_gecos user_id user_shell
    userspace_architecture userspace_bits virtualization_role virtualization_type`,
  other: 'flags lvm system_capabilities',
});
/** Host keys, network interfaces, and what network devices report. */
const NUMBERED_FACT =
  /^(?:ssh_host_key_\w+_public(?:_keytype)?|lo|(?:eth|en[ops]|em|wlan|wlp|bond|br|docker|virbr|tun|wg)\d\w{0,8}|net_(?:hostname|model|version|serialnum|image|interfaces|config|system))$/;

export function factType(name: string): Value['type'] | undefined {
  return FACTS.get(name) ?? (NUMBERED_FACT.test(name) ? 'other' : undefined);
}

const COMMAND = typesOf({ string: 'stdout stderr', list: 'stdout_lines stderr_lines', number: 'rc' });
const COMMON = typesOf({ boolean: 'changed failed skipped unreachable', list: 'results' });
const RESULTS = new Map([
  ['find', typesOf({ list: 'files', number: 'matched examined' })],
  ['slurp', typesOf({ string: 'content' })],
  ['uri', typesOf({ number: 'status', string: 'content' })],
]);
const STAT = typesOf({
  boolean: 'exists isdir islnk isreg issock executable readable writeable',
  number: 'size uid gid mtime',
  string: 'checksum path mode pw_name gr_name lnk_source lnk_target mimetype',
});

/** What a value of unknown make holds under a name that commands return. */
export function commandField(key: string): Value['type'] | undefined {
  return COMMAND.get(key);
}

/** What `register` keeps of one run of a module. */
export function resultOf(module: string): Value {
  const field = (type: Value['type'] | undefined): Value[] => [{ type: type ?? 'unknown', origin: 'result' }];
  function member(key: string = ''): Value[] {
    if (module === 'stat' && key === 'stat')
      return [{ type: 'dict', truthy: true, origin: 'result', member: (inner = '') => field(STAT.get(inner)) }];
    if (module === 'stat' && STAT.has(key)) return [{ type: 'undefined', origin: 'result' }];
    return key === 'item' ? UNKNOWN : field(RESULTS.get(module)?.get(key) ?? COMMAND.get(key) ?? COMMON.get(key));
  }
  return { type: 'dict', truthy: true, origin: 'result', member };
}
