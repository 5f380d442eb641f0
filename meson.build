project(
  'stillpoint',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['buildtype=release', 'warning_level=2'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

# Clang is for the fuzzers.
if not cc.version().version_compare(cc.get_id() == 'clang' ? '>= 22' : '>= 16')
  error('Stillpoint needs GCC 16, but this is', cc.get_id(), cc.version() + '. Name another compiler in CC.')
endif

application_id = 'app.stillpoint.Stillpoint'

config = configuration_data()
config.set('_GNU_SOURCE', true)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('G_LOG_DOMAIN', 'Stillpoint')
config.set_quoted('SP_APPLICATION_ID', application_id)
config.set_quoted('SP_DATA_DIR', get_option('datadir') / meson.project_name())
config.set_quoted('SP_LOCALE_DIR', get_option('localedir'))
config.set_quoted('SP_RESOURCE_PATH', '/' + application_id.replace('.', '/'))
config.set_quoted('SP_VERSION', meson.project_version())
foreach library, version : {'GLIB': '2_74', 'GDK': '4_8', 'ADW': '1_2'}
  config.set(library + '_VERSION_MIN_REQUIRED', library + '_VERSION_' + version)
  config.set(library + '_VERSION_MAX_ALLOWED', library + '_VERSION_' + version)
endforeach
sleef_dep = dependency('sleef', include_type: 'system')
config.set('HAVE_SLEEF_CINZ', cc.has_header_symbol('sleef.h', 'Sleef_cinz_expd1_u10purec', dependencies: sleef_dep))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  # Meson's c_std has this name only from version 1.4.
  '-std=gnu23',
  '-include' + meson.project_build_root() / 'config.h',
  # Without fused multiply-adds, every build of a kernel rounds alike.
  '-ffp-contract=off',
  '-fno-math-errno',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

glib_dep = dependency('glib-2.0', version: '>= 2.74')
gio_dep = dependency('gio-2.0', version: '>= 2.74')

subdir('data')
if get_option('gui')
  subdir('ui')
endif
subdir('src')
subdir('po')
if get_option('tests')
  subdir('tests')
endif

manual = get_option('datadir') / 'doc' / meson.project_name()
install_data('README.md', 'CHANGELOG.md', install_dir: manual)
install_subdir('docs', install_dir: manual)
