sources = files(
  'sp-fixed-points.c',
  'sp-mdp-draft.c',
  'sp-mdp-edits.c',
  'sp-mdp-faults.c',
  'sp-mdp-generators.c',
  'sp-mdp-grid.c',
  'sp-mdp-layout.c',
  'sp-mdp-optimum.c',
  'sp-mdp-patch.c',
  'sp-mdp-tuning.c',
  'sp-mdp-words.c',
  'sp-mdp.c',
  'sp-names.c',
  'sp-td-forecast.c',
  'sp-td-proof.c',
  'sp-td-theory.c',
  'sp-td.c',
)
kernels = files('sp-td-expected.c', 'sp-td-kernel.c', 'sp-td-metrics.c')
uses = [layers['core'], layers['chain'], gio_dep]
