requires_ansible: '>=2.17.0'
plugin_routing:
  modules:
    edge_facts:
      tombstone:
        removal_version: 3.0.0
        warning_text: Use lantern.edge.edge_info instead.
    edge_purge:
      redirect: lantern.edge.edge_cache
      deprecation:
        removal_version: 4.0.0
        warning_text: Use lantern.edge.edge_cache instead.
    edge_geo_rule:
      deprecation:
        removal_version: 4.0.0
        warning_text: Use lantern.edge.edge_firewall instead.
