sources = files(
  'sp-caption.c',
  'sp-decomposition-figures.c',
  'sp-descent-figures.c',
  'sp-figure.c',
  'sp-landscape-drag.c',
  'sp-landscape-figure.c',
  'sp-landscape.c',
  'sp-mdp-graph.c',
  'sp-orbits.c',
  'sp-projection-figures.c',
  'sp-series.c',
  'sp-td-error-figures.c',
  'sp-td-graph-figure.c',
  'sp-td-offset-figures.c',
  'sp-td-parts.c',
  'sp-td-value-figures.c',
)
uses = [layers['mdp'], layers['descent'], layers['engine'], layers['io'], layers['plot']]
