sources = files(
  'sp-axis.c',
  'sp-contours.c',
  'sp-cursor.c',
  'sp-frame.c',
  'sp-layers.c',
  'sp-path.c',
  'sp-plot.c',
  'sp-sheet.c',
  'sp-surface.c',
  'sp-theme.c',
  'sp-type.c',
)
uses = [
  glib_dep,
  cc.find_library('m'),
  dependency('cairo', version: '>= 1.16'),
  dependency('cairo-svg'),
  dependency('pangocairo'),
]
