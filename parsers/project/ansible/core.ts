/** The words that belong to ansible-core. A short name among them is never a collection's, unless `collections:` says so. */

function words(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

export const TASK_KEYWORDS = words(`
  action always always_run any_errors_fatal args async become become_exe become_flags become_method become_user block
  changed_when check_mode collections connection debugger delay delegate_facts delegate_to diff environment failed_when
  ignore_errors ignore_unreachable listen local_action loop loop_control module_defaults name no_log notify poll port
  register remote_user rescue retries run_once static sudo sudo_user tags throttle timeout until vars when`);

export const PLAY_KEYWORDS = words(`
  any_errors_fatal become become_exe become_flags become_method become_user check_mode collections connection debugger
  diff environment fact_path force_handlers gather_facts gather_subset gather_timeout handlers hosts ignore_errors
  ignore_unreachable max_fail_percentage module_defaults name no_log order port post_tasks pre_tasks remote_user roles
  run_once serial strategy sudo sudo_user tags tasks throttle timeout user validate_argspec vars vars_files vars_prompt`);

/** In the line of `command`, `shell` and their like, every other `key=value` is part of the command. */
export const COMMAND_OPTIONS = words('chdir creates executable removes stdin stdin_add_newline strip_empty_ends warn');

/** Their values are expressions without braces. */
export const CONDITION_KEYS = words('when until changed_when failed_when that var');

const BUILT_IN: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries({
    modules: words(`
      add_host apt apt_key apt_repository assemble assert async_status blockinfile command copy cron deb822_repository
      debconf debug dnf dnf5 dpkg_selections expect fail fetch file find gather_facts get_url getent git group group_by
      hostname import_playbook import_role import_tasks include include_role include_tasks include_vars iptables
      known_hosts lineinfile meta mount_facts package package_facts pause ping pip raw reboot replace rpm_key script
      service service_facts set_fact set_stats setup shell slurp stat subversion systemd systemd_service sysvinit tempfile
      template unarchive uri user validate_argument_spec wait_for wait_for_connection yum yum_repository`),
    lookup: words(`
      config csvfile dict env file fileglob first_found indexed_items ini inventory_hostnames items lines list nested
      password pipe random_choice sequence subelements template together unvault url varnames vars`),
    filter: words(`
      abs attr b64decode b64encode basename batch bool capitalize center checksum combinations combine comment commonpath
      count d default dict2items dictsort difference dirname e escape expanduser expandvars extract fileglob
      filesizeformat first flatten float forceescape format from_json from_yaml from_yaml_all groupby hash human_readable
      human_to_bytes indent int intersect items items2dict join last length list log lower mandatory map max md5 min
      normpath password_hash path_join permutations pow pprint product quote random realpath regex_escape regex_findall
      regex_replace regex_search reject rejectattr rekey_on_member relpath replace reverse root round safe select
      selectattr sha1 shuffle slice sort split splitext strftime string striptags subelements sum symmetric_difference
      ternary title to_datetime to_json to_nice_json to_nice_yaml to_uuid to_yaml tojson trim truncate type_debug union
      unique unvault upper urldecode urlencode urlize urlsplit vault win_basename win_dirname win_splitdrive wordcount
      wordwrap xmlattr zip zip_longest`),
    callback: words('default junit minimal oneline tree'),
    connection: words('local paramiko paramiko_ssh psrp smart ssh winrm'),
    become: words('runas su sudo'),
    cache: words('jsonfile memory'),
    strategy: words('debug free host_pinned linear'),
    vars: words('host_group_vars'),
    inventory: words('advanced_host_list auto constructed generator host_list ini script toml yaml'),
  }),
);

export function isBuiltIn(type: string, name: string): boolean {
  // Core sends no short test name on to a collection.
  if (type === 'test') return !withoutCorePrefix(name).includes('.');
  return BUILT_IN.get(type)?.has(withoutCorePrefix(name)) ?? false;
}

export function withoutCorePrefix(name: string): string {
  return name.replace(/^ansible\.(?:builtin|legacy)\./, '');
}

/** The keywords, variables and `ansible.cfg` settings whose values name plugins, with the type of plugin. */
export const PLUGIN_KEYWORDS: ReadonlyMap<string, string> = new Map([
  ['connection', 'connection'],
  ['become_method', 'become'],
  ['strategy', 'strategy'],
]);

export const PLUGIN_VARIABLES: ReadonlyMap<string, string> = new Map([
  ['ansible_connection', 'connection'],
  ['ansible_become_method', 'become'],
  ['ansible_network_os', 'cliconf'],
]);

export const PLUGIN_SETTINGS: ReadonlyMap<string, string> = new Map([
  ['defaults.stdout_callback', 'callback'],
  ['defaults.callbacks_enabled', 'callback'],
  ['defaults.callback_whitelist', 'callback'],
  ['defaults.transport', 'connection'],
  ['defaults.strategy', 'strategy'],
  ['defaults.fact_caching', 'cache'],
  ['defaults.vars_plugins_enabled', 'vars'],
  ['inventory.enable_plugins', 'inventory'],
  ['inventory.cache_plugin', 'cache'],
  ['privilege_escalation.become_method', 'become'],
]);
