sources = files(
  'sp-encoder.c',
  'sp-export.c',
  'sp-look.c',
  'sp-movie.c',
  'sp-overlay-divergence.c',
  'sp-overlay-file.c',
  'sp-plot-table.c',
  'sp-report.c',
  'sp-reproduce.c',
  'sp-search.c',
  'sp-thumbnail.c',
)
uses = [layers['engine'], layers['io'], layers['plot'], layers['figures']]
