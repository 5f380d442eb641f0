# xgettext does not read JSON, so the examples' words are handed to it as C.
example_words = configure_file(
  output: 'example-words.h',
  command: [files('../build-aux/example-words'), meson.project_source_root() / 'data/examples'],
  capture: true,
)
translations = i18n.gettext(meson.project_name(), preset: 'glib', args: ['--copyright-holder=The Stillpoint project', '--no-location', meson.current_build_dir() / 'example-words.h'])
