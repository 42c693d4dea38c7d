requires_ansible: '>=2.15.0'
plugin_routing:
  modules:
    edge_facts:
      deprecation:
        removal_version: 3.0.0
        warning_text: Use lantern.edge.edge_info instead.
