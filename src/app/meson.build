app_uses = [
  layers['jobs'],
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

app_library = static_library(
  'sp-app',
  'sp-application.c',
  'sp-dashboard.c',
  'sp-file-chooser.c',
  'sp-index-list.c',
  'sp-mdp-editor.c',
  'sp-model-panel.c',
  'sp-model-tables.c',
  'sp-playback.c',
  'sp-plot-view.c',
  'sp-session.c',
  'sp-setting-entry.c',
  'sp-setting-row.c',
  'sp-simulation.c',
  'sp-slider.c',
  'sp-table-cell.c',
  'sp-table-view.c',
  'sp-tile.c',
  'sp-transport.c',
  'sp-tune-panel.c',
  'sp-typing.c',
  'sp-viewport.c',
  'sp-window-actions.c',
  'sp-window-open.c',
  'sp-window-save.c',
  'sp-window.c',
  c_args: source_flags,
  dependencies: app_uses,
)
layers += {'app': declare_dependency(link_with: app_library, dependencies: app_uses)}

app = executable(
  'stillpoint',
  'main.c',
  ui_resource,
  c_args: source_flags,
  dependencies: layers['app'],
  install: true,
)
