executable('drawing', 'drawing.c', dependencies: layers['jobs'])
if get_option('gui')
  shared_module('probe', 'probe.c', dependencies: dependency('gtk4'), name_prefix: '')
endif
