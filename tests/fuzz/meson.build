foreach name : ['cassandra', 'experiment', 'formula', 'libsvm', 'matrix_market', 'table', 'transition_list']
  executable(
    'fuzz-' + name,
    'fuzz.c',
    c_args: name == 'formula' ? [] : [f'-DIMPORTER=sp_@name@_importer'],
    link_args: '-fsanitize=fuzzer',
    dependencies: layers['io'],
    build_by_default: false,
  )
endforeach
